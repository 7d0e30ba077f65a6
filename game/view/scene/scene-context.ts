import type { BakedLight } from './baked-light.ts';
import type { Batch } from './batch.ts';
import type { Shading } from './shading.ts';

/** What the batches of one scene share. */
export interface SceneContext {
  shading: Shading;
  bakedLight: BakedLight;
  /** Each Batch is added here, so that the scene clears and uploads it every frame. */
  batches: Batch[];
}
