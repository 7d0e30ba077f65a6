import { yawOf } from '../../../shared/replica/facing.ts';
import { FALL_PER_TICK } from '../../../shared/rules/derived.ts';
import { DEFAULT_PROJECTILES } from '../../../shared/rules/projectiles.ts';
import { TICK_HZ } from '../../../shared/rules/scale.ts';
import { heightAt } from '../../../shared/terrain/mesh.ts';
import { BURSTS, DUST } from '../effects/bursts.ts';
import type { Decals } from '../effects/decals.ts';
import type { Effects } from '../effects/effects.ts';
import { Trails } from '../effects/trails.ts';
import type { Frame } from '../frame.ts';
import { PROJECTILE_LOOKS } from '../models/projectiles.ts';
import { InstancedModel } from '../scene/instanced-model.ts';
import { rgb } from '../scene/lighting.ts';
import { poseAt } from '../scene/pose.ts';
import type { SceneContext } from '../scene/scene-context.ts';

/** A projectile of at least this radius has an outline, and has a shadow and a trail at every quality. */
const LARGE_METRES = 0.3;
/** A smaller projectile is skipped when its radius on screen is less than this. */
const MIN_PIXELS = 0.8;
const LOOKS = DEFAULT_PROJECTILES.map(({ name, radiusMetres }) => ({
  ...PROJECTILE_LOOKS[name],
  colour: rgb(PROJECTILE_LOOKS[name].colour),
  isLarge: radiusMetres >= LARGE_METRES,
}));

/** Draws the mirrored projectiles, each with a trail and a shadow that shows its height. */
export class ProjectilesView {
  private readonly instancesByKind: InstancedModel[];
  private readonly trails: Trails;
  private readonly isLowDetail: boolean;

  constructor(sceneContext: SceneContext, slots: number) {
    this.isLowDetail = sceneContext.shading.preset.isLowDetail;
    this.instancesByKind = LOOKS.map(
      ({ model, isLarge }) =>
        new InstancedModel(sceneContext, model(), slots, {
          distance: this.isLowDetail ? 'far' : 'near',
          isOutlined: isLarge,
          castsShadow: false,
        }),
    );
    this.trails = new Trails(sceneContext);
  }

  draw(
    { projectiles, interpolated, camera, deltaSeconds, rules }: Frame,
    decals: Decals,
    effects: Effects,
  ): void {
    const { flights, drawn } = projectiles;
    const { x, y, z } = drawn;
    const tumble = (interpolated.playTick * 0.25) % (2 * Math.PI);
    for (let slot = 0; slot < flights.alive.length; slot++) {
      if (!flights.alive[slot] || !camera.sees(x[slot], y[slot], z[slot], 4)) continue;
      const kind = flights.kind[slot];
      const { radiusMetres, auraMetres } = rules.projectiles[kind];
      const { isSteady, whirls, isLarge, colour, trailMetres, trailSeconds } = LOOKS[kind];
      if (radiusMetres * camera.scaleAt(x[slot], y[slot], z[slot]) < MIN_PIXELS && !isLarge) continue;
      const pose = poseAt(x[slot], y[slot], z[slot], yawOf(flights.vx[slot], flights.vz[slot]));
      if (!isSteady) pose.lean = tumble + slot;
      if (whirls) pose.yaw = interpolated.playTick * 0.6 + slot;
      this.instancesByKind[kind].add(pose);
      if (auraMetres > 0 && Math.random() < deltaSeconds * 6)
        effects.addSplat(x[slot], z[slot], colour, auraMetres * 0.6);
      if (!isLarge && this.isLowDetail) continue;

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
      decals.addShadow(x[slot], z[slot], radiusMetres * 1.2, 0);
      if (isLarge && isGrounded && Math.random() < deltaSeconds * 14)
        effects.emit(BURSTS.wisp, x[slot], y[slot], z[slot], DUST, radiusMetres * 2.6);
    }
  }
}
