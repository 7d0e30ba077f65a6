import { living } from '../../../shared/netcode/replication/snapshot.ts';
import { BuildingKind } from '../../../shared/rules/buildings.ts';
import { heightAt } from '../../../shared/terrain/mesh.ts';
import type { Frame } from '../../view/frame.ts';
import { FLAME, IRON, LAMP, WOOD } from '../../view/models/colours.ts';
import { beam, drum, gem, group } from '../../view/models/kit.ts';
import { Mark, type GroundMap } from '../../view/scene/ground-map.ts';
import { InstancedModel } from '../../view/scene/instanced-model.ts';
import { poseAt } from '../../view/scene/pose.ts';
import type { SceneContext } from '../../view/scene/scene-context.ts';

const MAX_TORCHES = 400;
const POLE_METRES = 1.3;
/** The radius of the light from a torch on a wall. A larger building's reaches farther. */
const LIGHT_METRES = 8;
/** One dyke stone in so many has a torch. */
const STONES_APART = 6;
const RELIGHT_SECONDS = 0.5;

/** Torches on the walls and buildings, and their light on the ground. */
export class Torches {
  private readonly poles: InstancedModel;
  private readonly flames: InstancedModel;
  private places: Record<'x' | 'y' | 'z', number>[] = [];
  private lit = { key: '', at: -Infinity };

  constructor(
    sceneContext: SceneContext,
    private readonly groundMap: GroundMap,
  ) {
    const options = { isOutlined: false, castsShadow: false };
    const pole = group(
      beam(WOOD, [0, -0.6, 0], [0, POLE_METRES, 0], 0.08, 0.07, 4),
      drum(IRON, 0.1, 0.26, 0.3, 5).at(0, POLE_METRES - 0.25, 0),
    );
    const flame = group(
      gem(FLAME, 0.36, 0.72, 0.36).at(0, 0.42, 0),
      gem(LAMP, 0.34, 0.44, 0.34).turned(0, 0.8).at(0, 0.24, 0),
    );
    this.poles = new InstancedModel(sceneContext, pole, MAX_TORCHES, options);
    this.flames = new InstancedModel(sceneContext, flame.glowing(), MAX_TORCHES, options);
  }

  /** `strength` is from 0 to 1. */
  draw(frame: Frame, strength: number): void {
    if (strength === 0) return;
    if (frame.seconds - this.lit.at > RELIGHT_SECONDS) this.relight(frame);
    const seconds = frame.isMotionReduced ? 0 : frame.seconds;
    for (const { x, y, z } of this.places) {
      if (!frame.camera.sees(x, y, z, 3)) continue;
      this.poles.add(poseAt(x, y, z, 0));
      const flame = poseAt(x, y + POLE_METRES, z, (seconds * 3 + x) % (2 * Math.PI));
      flame.width = Math.min(1, strength * 2.5);
      flame.height =
        flame.width * (1 + 0.18 * Math.sin(seconds * 11 + x + z) + 0.1 * Math.sin(seconds * 17 + z));
      this.flames.add(flame);
    }
  }

  private relight({ interpolated: { snapshot, terrain }, rules, seconds }: Frame): void {
    const { kind, x, z, percentBuilt } = snapshot.buildings;
    const slots = living(snapshot.buildings).filter(
      (slot) =>
        percentBuilt[slot] === 100 &&
        (kind[slot] !== BuildingKind.dyke || ((x[slot] + z[slot]) / 2) % STONES_APART === 0),
    );
    const [was, key] = [this.lit.key, slots.map((slot) => [x[slot], z[slot]]).join()];
    this.lit = { key, at: seconds };
    if (key === was) return;
    this.groundMap.clear(Mark.torchlight);
    this.places = slots.map((slot) => {
      const { halfMetres, heightMetres, wall, weapon } = rules.buildings[kind[slot]];
      const corner = wall ? 0 : halfMetres - (weapon ? 0.3 : -0.4);
      this.groundMap.add(
        Mark.torchlight,
        x[slot],
        z[slot],
        LIGHT_METRES + 2 * (weapon ? -1 : halfMetres - 1),
        weapon ? 0.5 : 0.8,
      );
      const y = heightAt(terrain, x[slot], z[slot]) + (wall || weapon ? heightMetres : 0.6);
      return { x: x[slot] + corner, y, z: z[slot] + corner };
    });
  }
}
