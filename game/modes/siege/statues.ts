import { Team } from '../../../shared/rules/scale.ts';
import { UnitKind } from '../../../shared/rules/units.ts';
import type { Frame } from '../../view/frame.ts';
import { largestOf } from '../../view/models/bake.ts';
import { FIGURES } from '../../view/models/figures.ts';
import { redcap } from '../../view/models/horde.ts';
import { Model } from '../../view/models/kit.ts';
import { InstancedModel } from '../../view/scene/instanced-model.ts';
import { poseAt } from '../../view/scene/pose.ts';
import type { SceneContext } from '../../view/scene/scene-context.ts';

const STATUES_PER_SPLAT = 10;
/** Bluer than a dyke, so that the fort stands out among them. */
const GREYS = [0x8d9cab, 0x66748a, 0x7b8a96];

/** The creatures that the dawn has turned to stone. Only those in view at the time are kept. */
export class Statues {
  private readonly model: InstancedModel;
  private readonly capacity: number;
  private statues: Record<'x' | 'y' | 'z' | 'yaw' | 'size', number>[] = [];

  constructor(sceneContext: SceneContext) {
    const { pieces } = largestOf(redcap(), FIGURES.redcap.farPieces);
    const stone = new Model(
      pieces.map((piece, index) => ({ ...piece, colour: GREYS[index % GREYS.length] })),
    );
    this.capacity = sceneContext.shading.preset.splats * STATUES_PER_SPLAT;
    this.model = new InstancedModel(sceneContext, stone, this.capacity, { distance: 'far' });
  }

  record({ events, rules, camera, interpolated }: Frame): void {
    for (const { type, kind, slot, x, y, z } of events) {
      const isKept = type === 'unitDied' && rules.units[kind].team === Team.horde && camera.sees(x, y, z, 12);
      if (!isKept || this.statues.length === this.capacity) continue;
      const size = rules.units[kind].heightMetres / rules.units[UnitKind.redcap].heightMetres;
      this.statues.push({ x, y, z, yaw: interpolated.yaw[slot], size });
    }
  }

  clear(): void {
    this.statues = [];
  }

  /** They sink as `share` falls from 1, and are forgotten at 0. */
  draw(share: number): void {
    if (share === 0) this.clear();
    for (const { x, y, z, yaw, size } of this.statues) {
      const pose = poseAt(x, y - (1 - share) * 2 * size, z, yaw);
      pose.width = pose.height = size;
      this.model.add(pose);
    }
  }
}
