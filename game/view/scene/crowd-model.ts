import { Mesh } from 'three';
import type { Kilt } from '../kilts.ts';
import { bake } from '../models/bake.ts';
import { Gear, type Model } from '../models/kit.ts';
import type { BakedLight } from './baked-light.ts';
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

/** The instances of one figure that are only a few pixels high, in a large crowd. The vertex shader animates their walk. */
export class CrowdModel {
  private readonly batch: Batch;
  private readonly bakedLight: BakedLight;

  constructor({ shading, bakedLight, batches }: SceneContext, model: Model, capacity: number) {
    this.batch = new Batch(bake(model, 'far'), ['place', 'tint', 'gait'], capacity, shading.preset);
    this.bakedLight = bakedLight;
    this.batch.addMesh(new Mesh(this.batch.geometry, shading.material(WALK + FAR_VERTEX, FAR_FRAGMENT)));
    if (!shading.preset.isLowDetail)
      this.batch.addMesh(shadowCasterOf(shading, this.batch.geometry, WALK + CASTER_VERTEX));
    batches.push(this.batch);
  }

  add(
    { x, y, z, yaw, speed }: Record<'x' | 'y' | 'z' | 'yaw' | 'speed', Float32Array>,
    slot: number,
    { colour, pattern }: Kilt,
    phase: number,
    flash: number,
  ): void {
    const { cells } = this.batch;
    const first = this.batch.add();
    cells[first] = x[slot];
    cells[first + 1] = y[slot];
    cells[first + 2] = z[slot];
    cells[first + 3] = yaw[slot];
    cells[first + 4] = colour[0];
    cells[first + 5] = colour[1];
    cells[first + 6] = colour[2];
    cells[first + 7] = pattern + (Gear.weapon | Gear.load) * 16;
    cells[first + 8] = phase;
    cells[first + 9] = speed[slot];
    cells[first + 10] = flash;
    cells[first + 11] = this.bakedLight.at(x[slot], z[slot]);
  }
}
