import { PROJECTILES } from '../../../shared/rules/projectiles.ts';
import { TICK_HZ } from '../../../shared/rules/scale.ts';
import { FALL_PER_TICK } from '../../../shared/terrain/launch.ts';
import { heightAt } from '../../../shared/terrain/mesh.ts';
import type { Effects } from '../effects/effects.ts';
import type { Frame } from '../frame.ts';
import { rgb } from '../scene/lighting.ts';
import type { Marks } from '../effects/decals.ts';
import { MISSILES } from '../models/projectiles.ts';
import { poseAt } from '../scene/pose.ts';
import { DUST, SPRAYS } from '../effects/event-effects.ts';
import { Trails } from '../effects/trails.ts';
import { Troupe, type Studio } from '../scene/instanced-model.ts';

/** A projectile of this radius or more is an event: it has an outline, and always a shadow and a trail. */
const LARGE_METRES = 0.3;
/** A smaller one is not drawn once its radius on screen is less than this. */
const LEAST_PIXELS = 0.8;
const LOOKS = PROJECTILES.map(({ name, radiusMetres }) => ({
  ...MISSILES[name],
  colour: rgb(MISSILES[name].colour),
  isLarge: radiusMetres >= LARGE_METRES,
}));

/** Draws the mirrored projectiles, each with its trail, and over the shadow that shows how high it flies. */
export class ProjectilesView {
  private readonly troupes: Troupe[];
  private readonly trails: Trails;
  private readonly isPlain: boolean;

  constructor(studio: Studio, slots: number) {
    this.isPlain = studio.shading.detail.isPlain;
    this.troupes = LOOKS.map(
      ({ model, isLarge }) =>
        new Troupe(studio, model(), slots, {
          distance: this.isPlain ? 'far' : 'near',
          isOutlined: isLarge,
          castsShadow: false,
        }),
    );
    this.trails = new Trails(studio);
  }

  draw({ projectiles, interpolated, camera, elapsed }: Frame, marks: Marks, effects: Effects): void {
    const { flights, drawn } = projectiles;
    const { x, y, z } = drawn;
    for (let slot = 0; slot < flights.alive.length; slot++) {
      if (!flights.alive[slot] || !camera.sees(x[slot], y[slot], z[slot], 4)) continue;
      const kind = flights.kind[slot];
      const { radiusMetres } = PROJECTILES[kind];
      const { isSteady, isLarge, colour, trailMetres, trailSeconds } = LOOKS[kind];
      if (radiusMetres * camera.scaleAt(x[slot], y[slot], z[slot]) < LEAST_PIXELS && !isLarge) continue;
      const pose = poseAt(x[slot], y[slot], z[slot], Math.atan2(flights.vx[slot], flights.vz[slot]));
      if (!isSteady) pose.lean = (interpolated.playTick * 0.25 + slot) % (2 * Math.PI);
      this.troupes[kind].add(pose);
      if (!isLarge && this.isPlain) continue;

      const isGrounded = y[slot] - heightAt(interpolated.terrain, x[slot], z[slot]) < radiusMetres + 0.15;
      const seconds = Math.min(trailSeconds, (flights.age[slot] - 1) / TICK_HZ);
      this.trails.add(
        slot,
        drawn,
        flights,
        isGrounded ? 0 : FALL_PER_TICK * TICK_HZ,
        colour,
        trailMetres,
        seconds,
      );
      marks.addShadow(x[slot], z[slot], radiusMetres * 1.2, 0);
      if (isLarge && isGrounded && Math.random() < elapsed * 14)
        effects.spray(SPRAYS.wisp, x[slot], y[slot], z[slot], DUST, radiusMetres * 2.6);
    }
  }
}
