import { PROJECTILES } from '../../shared/rules/projectiles.ts';
import type { Effects } from './effects.ts';
import type { Frame } from './frame.ts';
import { rgb } from './light.ts';
import type { Marks } from './marks.ts';
import { MISSILES } from './models/missiles.ts';
import { poseAt, Troupe } from './troupe.ts';

/** Draws the mirrored projectiles, each over its shadow, which is what shows how high it flies. */
export class ProjectilesView {
  readonly troupes: Troupe[];

  constructor(slots: number) {
    this.troupes = PROJECTILES.map(({ name }) => new Troupe(MISSILES[name].model(), slots));
  }

  noteEnd(effects: Effects, kind: number, x: number, y: number, z: number): void {
    const { name, splashMetres } = PROJECTILES[kind];
    const { debris, splatMetres } = MISSILES[name];
    effects.burst(x, y, z, rgb(debris), splashMetres * 0.7);
    if (splatMetres > 0) effects.splat(x, z, rgb(debris), splatMetres);
  }

  draw({ volley, picture }: Frame, marks: Marks): void {
    const { alive, kind, vx, vz } = volley.flights;
    const { x, y, z } = volley.drawn;
    for (let slot = 0; slot < alive.length; slot++) {
      if (!alive[slot]) continue;
      const pose = poseAt(x[slot], y[slot], z[slot], Math.atan2(vx[slot], vz[slot]));
      if (!MISSILES[PROJECTILES[kind[slot]].name].isSteady) pose.lean = picture.playTick * 0.25 + slot;
      this.troupes[kind[slot]].add(pose);
      marks.addShadow(x[slot], z[slot], PROJECTILES[kind[slot]].radiusMetres * 1.1, 0);
    }
  }
}
