import { sideOf } from '../../../shared/rules/match.ts';
import { Team } from '../../../shared/rules/scale.ts';
import { heightAt } from '../../../shared/terrain/mesh.ts';
import { BURSTS, DUST } from '../../view/effects/bursts.ts';
import type { Decals } from '../../view/effects/decals.ts';
import type { Effects } from '../../view/effects/effects.ts';
import type { Frame } from '../../view/frame.ts';
import type { SceneLayer } from '../../view/mode-scene.ts';
import { pennant } from '../../view/models/fittings.ts';
import { InstancedModel } from '../../view/scene/instanced-model.ts';
import { rgb } from '../../view/scene/lighting.ts';
import { poseAt } from '../../view/scene/pose.ts';
import type { SceneContext } from '../../view/scene/scene-context.ts';

const [FRIEND, FOE] = [0xdff4ff, 0xff3b2a].map(rgb);
const BANNERS_PER_HOME = 12;

/** The Skirmish's 3D additions: team rings, the homes' banners and campfires. */
export class SkirmishLayer implements SceneLayer {
  private readonly banners: InstancedModel;

  constructor(sceneContext: SceneContext) {
    this.banners = new InstancedModel(sceneContext, pennant().scaled(1.4), 2 * BANNERS_PER_HOME);
  }

  draw(frame: Frame, decals: Decals, effects: Effects): void {
    const { interpolated, camera, deltaSeconds, rules } = frame;
    const { units } = interpolated.snapshot;
    // Both teams are clansmen in any of six tartans, so a ring shows the team: plain for friends, with ticks for foes.
    for (let slot = 0; slot < units.alive.length; slot++) {
      if (
        !units.alive[slot] ||
        units.team[slot] === Team.wild ||
        !camera.sees(interpolated.x[slot], interpolated.y[slot], interpolated.z[slot], 2)
      )
        continue;
      const isFoe = frame.isFoe(units.team[slot]);
      decals.addRing(
        interpolated.x[slot],
        interpolated.z[slot],
        rules.units[units.kind[slot]].radiusMetres * 1.55,
        isFoe ? FOE : FRIEND,
        isFoe ? 0.9 : 0.45,
        isFoe ? 0.74 : 0.9,
        isFoe,
      );
    }
    for (const { x, z } of interpolated.terrain.camps) {
      const y = heightAt(interpolated.terrain, x, z);
      if (camera.sees(x, y, z, 3) && Math.random() < deltaSeconds * 12)
        effects.emit(BURSTS.flame, x, y + 0.4, z, DUST, 0.8);
    }
    interpolated.terrain.homes.forEach((home, side) => {
      const seats = frame.seats.filter((seat) => sideOf(seat) === side);
      for (let banner = 0; banner < BANNERS_PER_HOME; banner++) {
        const angle = (banner / BANNERS_PER_HOME) * 2 * Math.PI;
        const [x, z] = [home.x + Math.sin(angle) * home.metres, home.z + Math.cos(angle) * home.metres];
        this.banners.add(
          poseAt(x, heightAt(interpolated.terrain, x, z), z, 0).setKilt(
            frame.kiltOf(seats[banner % seats.length]),
          ),
        );
      }
    });
  }
}
