import { Mesh } from 'three';
import { bake } from '../models/bake.ts';
import type { Model } from '../models/kit.ts';
import { Batch } from './batch.ts';
import { CASTER_VERTEX, FAR_FRAGMENT, FAR_VERTEX } from './instanced-model.ts';
import type { SceneContext } from './scene-context.ts';
import { shadowCasterOf } from './shadow-map.ts';

/** `gait` is the phase of the walk, the speed in metres a second, the flash of a wound, and the sunlight. */
const WALK = /* glsl */ `
  #define CROWD
  attribute vec4 gait;
  vec4 limbs, body, size;
  void animate() {
    float pace = min(1.0, gait.y * 0.5);
    float stride = sin(gait.x) * 0.85 * pace;
    limbs = vec4(stride, -0.7 * stride, 0.7 * stride, 0.0);
    body = vec4(0.1 * pace, 0.0, gait.zw);
    size = vec4(1.0, 1.0 + cos(2.0 * gait.x) * 0.03 * pace, 100.0, 0.0);
  }
`;

/**
 * The instances of one figure that are only a few pixels high, in a large crowd. The vertex shader animates their walk.
 * A copy is its place and yaw, its kilt's colour and pattern, and its gait.
 */
export function crowdBatch({ shading, batches }: SceneContext, model: Model, capacity: number): Batch {
  const batch = new Batch(bake(model, 'far'), ['place', 'tint', 'gait'], capacity, shading.preset);
  batch.addMesh(new Mesh(batch.geometry, shading.material(WALK + FAR_VERTEX, FAR_FRAGMENT)));
  if (!shading.preset.isLowDetail)
    batch.addMesh(shadowCasterOf(shading, batch.geometry, WALK + CASTER_VERTEX));
  batches.push(batch);
  return batch;
}
