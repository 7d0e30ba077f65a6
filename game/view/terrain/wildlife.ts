import { seededRandom } from '../../../shared/netcode/random.ts';
import { length, MAP_METRES, MAP_MIDDLE, TICK_HZ } from '../../../shared/rules/scale.ts';
import { WATER_LEVEL, type Point } from '../../../shared/terrain/mesh.ts';
import type { Frame } from '../frame.ts';
import type { LandLook } from '../land-look.ts';
import { gull, monster } from '../models/animals.ts';
import { largestOf } from '../models/bake.ts';
import type { Model } from '../models/kit.ts';
import { InstancedModel } from '../scene/instanced-model.ts';
import { poseAt } from '../scene/pose.ts';
import type { SceneContext } from '../scene/scene-context.ts';
import type { Relief } from './relief.ts';

const FLOCKS = 26;
/** Below this many pixels a metre, grazing animals are too small to draw. */
const MIN_SCALE = 4.5;
const GULLS = 7;
/** How far a grazing animal strays from its position, and the loch's monster from the deep water. */
const STRAY_METRES = 1.6;
const CRUISE_METRES = 7;

/**
 * Grazing animals on the hills, and the loch's monster and gulls. They stay where no unit can go. Their positions
 * are a function of the match's clock, so every player sees the same.
 */
export class Wildlife {
  private readonly grazers: (Point & { instances: InstancedModel })[] = [];
  private readonly deep: Point | undefined;
  private readonly monster: InstancedModel;
  private readonly gulls: InstancedModel;

  constructor(
    sceneContext: SceneContext,
    look: LandLook,
    private readonly relief: Relief,
  ) {
    const isSimplified = sceneContext.shading.preset.isLowDetail;
    const instances = (model: Model, count: number): InstancedModel =>
      isSimplified
        ? new InstancedModel(sceneContext, largestOf(model, 4), count, { distance: 'far' })
        : new InstancedModel(sceneContext, model, count, { isOutlined: false });
    const [ewes, cattle] = look.animals.map((model) => instances(model(), FLOCKS * 5));
    this.monster = instances(monster(), 1);
    this.gulls = new InstancedModel(sceneContext, gull(), GULLS, { isOutlined: false, castsShadow: false });

    const random = seededRandom(6);
    const spots = Array.from({ length: 2500 }, () => ({
      x: random() * MAP_METRES,
      z: random() * MAP_METRES,
    }));
    const isPasture = ({ x, z }: Point): boolean =>
      relief.metresFromOpen(x, z) > 4 &&
      relief.heightAt(x, z) > WATER_LEVEL + 1.5 &&
      length(...relief.slopeAt(x, z)) < 0.5;
    const flocks = spots
      .filter((spot) => isPasture(spot) && relief.metresFromOpen(spot.x, spot.z) < 16)
      .slice(0, FLOCKS);
    flocks.forEach(({ x, z }, flock) => {
      for (let animal = 0; animal < (flock % 5 ? 5 : 2); animal++) {
        const spot = {
          x: x + Math.sin(animal * 2.4) * animal * 1.4,
          z: z + Math.cos(animal * 2.4) * animal * 1.4,
        };
        if (isPasture(spot)) this.grazers.push({ ...spot, instances: flock % 5 ? ewes : cattle });
      }
    });
    const isDeep = ({ x, z }: Point): boolean =>
      [0, 1, 2, 3, 4, 5].every(
        (angle) =>
          relief.heightAt(
            x + Math.sin(angle) * (CRUISE_METRES + 3),
            z + Math.cos(angle) * (CRUISE_METRES + 3),
          ) <
          WATER_LEVEL - 1,
      );
    const fromMiddle = ({ x, z }: Point): number => length(x - MAP_MIDDLE, z - MAP_MIDDLE);
    this.deep = spots
      .filter(isDeep)
      .sort((a, b) => fromMiddle(a) - fromMiddle(b))
      .at(0);
  }

  draw({ interpolated, camera, isMotionReduced }: Frame): void {
    const seconds = isMotionReduced ? 0 : interpolated.playTick / TICK_HZ;
    this.grazers.forEach(({ x, z, instances }, index) => {
      // Each walks around a small circle, and pauses to graze.
      const clock = seconds * 0.45 + index * 5.1;
      const [angle, pace] = [(clock + Math.sin(clock)) * 0.5, (1 + Math.cos(clock)) / 2];
      const [atX, atZ] = [x + Math.sin(angle) * STRAY_METRES, z + Math.cos(angle) * STRAY_METRES];
      const pose = poseAt(atX, this.relief.heightAt(atX, atZ), atZ, angle + Math.PI / 2);
      pose.stride = Math.sin(seconds * 7 + index) * 0.5 * pace * pace;
      pose.right = Math.min(0.9, 2 - pace * 2.2) + Math.sin(seconds * 5 + index) * 0.05;
      if (camera.sees(pose.x, pose.y, pose.z, 3) && camera.scaleAt(pose.x, pose.y, pose.z) > MIN_SCALE)
        instances.add(pose);
    });
    const { deep } = this;
    if (!deep || !camera.sees(deep.x, WATER_LEVEL, deep.z, 35)) return;
    const circling = (metres: number, y: number, angle: number): ReturnType<typeof poseAt> =>
      poseAt(deep.x + Math.sin(angle) * metres, y, deep.z + Math.cos(angle) * metres, angle + Math.PI / 2);
    const swimmer = circling(
      CRUISE_METRES,
      WATER_LEVEL + Math.min(0, 2 + Math.cos(seconds * 0.09) * 6),
      seconds * 0.12 - 1,
    );
    swimmer.right = Math.sin(seconds * 0.8) * 0.2;
    this.monster.add(swimmer);
    for (let bird = 0; bird < GULLS; bird++) {
      const flier = circling(9 + bird * 2.3, 11 + (bird % 3) * 2, seconds * (0.42 - bird * 0.025) + bird * 2);
      flier.left = Math.sin(seconds * 7 + bird) * 0.5;
      this.gulls.add(flier);
    }
  }
}
