import { mapValues } from '../../../shared/netcode/codec/columns.ts';
import { FIELD_METRES } from '../../../shared/rules/economy.ts';
import { length, MAP_MIDDLE, TICK_HZ } from '../../../shared/rules/scale.ts';
import { metresFromRoads } from '../../../shared/terrain/maps/generator.ts';
import { cellAt, heightAt, WATER_LEVEL, type Point, type Terrain } from '../../../shared/terrain/mesh.ts';
import { BURSTS, DUST, STEAM } from '../effects/bursts.ts';
import type { Effects } from '../effects/effects.ts';
import type { Frame } from '../frame.ts';
import { COMMON_KILT } from '../kilts.ts';
import type { LandLook } from '../land-look.ts';
import { coo, sheep } from '../models/animals.ts';
import { largestOf } from '../models/bake.ts';
import { VILLAGE_MODELS } from './models.ts';
import { InstancedModel } from '../scene/instanced-model.ts';
import { poseAt } from '../scene/pose.ts';
import type { SceneContext } from '../scene/scene-context.ts';

const MODELS = { ...VILLAGE_MODELS, sheep, coo };
type Piece = Point & { name: keyof typeof MODELS | 'croft'; yaw: number };

/** Where each would stand, in metres from the middle of the map. */
// prettier-ignore
const GREEN: [name: Piece['name'], dx: number, dz: number, yaw: number][] = [
  ['well', -7, -7, 0.4], ['kailyard', -15, -7, 0], ['kailyard', -21, -6, 0.1], ['peatStack', -19, 2, 1.5], ['washing', -16, 9, 0.2],
  ['stores', -8, 5, 0], ['skeps', -12, -12, 0.1], ['cart', 11, -6, 2.3], ['fire', 12, 6, 0.5], ['stores', 15, -9, 2],
  ['kailyard', 19, 12, 1.3], ['peatStack', 8, -13, 0.3], ['washing', 19, -3, 1.2], ['cart', -20, 15, 0.8], ['skeps', 6, 21, 0],
  ['sheep', 13, -17, 1], ['sheep', 16, -15, 3], ['sheep', 17, -19, 5], ['sheep', 20, -15, 2], ['coo', -9, 20, 1], ['coo', -14, 22, 4],
];
/** A piece gives way to a building that is this near. */
const CLEARED_METRES = 3;
const CROFTS = { count: 7, apartMetres: 17, insetMetres: 4 };

const isClear = (isTaken: (cell: number) => boolean, { x, z }: Point, metres: number): boolean =>
  [-metres, 0, metres].every((dx) => [-metres, 0, metres].every((dz) => !isTaken(cellAt(x + dx, z + dz))));

/** The gentle slopes nearest to the middle on which nobody can walk. */
function croftSites(terrain: Terrain): Piece[] {
  const sites: Piece[] = [];
  for (let index = 150; index < 3000 && sites.length < CROFTS.count; index++) {
    const [metres, yaw] = [Math.sqrt(index) * 1.7, index * 2.4];
    const [x, z] = [MAP_MIDDLE - Math.sin(yaw) * metres, MAP_MIDDLE - Math.cos(yaw) * metres];
    const y = heightAt(terrain, x, z);
    const isLevel =
      Math.abs(heightAt(terrain, x + 2, z) - y) + Math.abs(heightAt(terrain, x, z + 2) - y) < 1.7;
    const isApart = sites.every((site) => length(site.x - x, site.z - z) > CROFTS.apartMetres);
    if (
      isLevel &&
      isApart &&
      y > WATER_LEVEL + 1 &&
      isClear((cell) => terrain.open[cell] === 1, { x, z }, CROFTS.insetMetres)
    )
      sites.push({ name: 'croft', x, z, yaw });
  }
  return sites;
}

/** The village that the clans start in. It is only a picture, and is cleared wherever they build. */
export class Village {
  private readonly instances: Record<string, InstancedModel>;
  private readonly pieces: Piece[];

  constructor(sceneContext: SceneContext, look: LandLook, terrain: Terrain) {
    const { isLowDetail } = sceneContext.shading.preset;
    this.instances = mapValues({ ...MODELS, croft: look.house }, (model) =>
      isLowDetail
        ? new InstancedModel(sceneContext, largestOf(model(), 12), GREEN.length, { distance: 'far' })
        : new InstancedModel(sceneContext, model(), GREEN.length, { isOutlined: false }),
    );
    const isSpare = (at: Point): boolean =>
      terrain.open[cellAt(at.x, at.z)] === 1 &&
      terrain.ice[cellAt(at.x, at.z)] === 0 &&
      metresFromRoads([...terrain.roads, ...terrain.tracks], at.x, at.z, 0) > 3 &&
      terrain.fields.every(({ x, z }) => length(x - at.x, z - at.z) > FIELD_METRES + 3);
    const green = GREEN.map(([name, dx, dz, yaw]) => ({ name, x: MAP_MIDDLE + dx, z: MAP_MIDDLE + dz, yaw }));
    this.pieces = [...green.filter(isSpare), ...croftSites(terrain)];
  }

  draw({ interpolated, camera, deltaSeconds, isMotionReduced }: Frame, effects: Effects): void {
    const { terrain, footprints, playTick } = interpolated;
    for (const piece of this.pieces) {
      const { name, x, z, yaw } = piece;
      const y = heightAt(terrain, x, z);
      if (!camera.sees(x, y, z, 6) || !isClear((cell) => footprints[cell] >= 0, piece, CLEARED_METRES))
        continue;
      const pose = poseAt(x, y, z, yaw).setKilt(COMMON_KILT);
      // An animal grazes.
      pose.right = isMotionReduced ? 0 : 0.6 + 0.3 * Math.sin(playTick / TICK_HZ + x);
      this.instances[name].add(pose);
      if (name === 'fire' && Math.random() < deltaSeconds * 9)
        effects.emit(BURSTS.flame, x, y + 0.2, z, DUST, 0.7);
      if (name === 'croft' && Math.random() < deltaSeconds * 1.5)
        effects.emit(BURSTS.smoke, x + Math.cos(yaw) * 2.4, y + 4.8, z - Math.sin(yaw) * 2.4, STEAM, 0.5);
    }
  }
}
