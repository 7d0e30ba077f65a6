import { MAP_METRES, Team } from '../../../shared/rules/scale.ts';
import { regionAt } from '../../../shared/terrain/regions.ts';
import type { Frame } from '../../view/frame.ts';
import { box, gem, group } from '../../view/models/kit.ts';
import { PROJECTILE_LOOKS } from '../../view/models/projectiles.ts';
import { Mark, type GroundMap } from '../../view/scene/ground-map.ts';
import { InstancedModel } from '../../view/scene/instanced-model.ts';
import { poseAt } from '../../view/scene/pose.ts';
import type { SceneContext } from '../../view/scene/scene-context.ts';

/** How many bodies are kept for each splat that the quality allows. Beyond that, the oldest leave only their mud. */
const BODIES_PER_SPLAT = 12;
/** Each body in a square metre raises the next by this much, up to a heap that the living can still be seen on. */
const [LAYER_METRES, MAX_HEAP_METRES] = [0.16, 0.65];

type Body = Record<'x' | 'y' | 'z' | 'yaw' | 'size', number>;

const squareOf = ({ x, z }: Record<'x' | 'z', number>): number => Math.floor(z) * MAP_METRES + Math.floor(x);

/** The fallen of the horde, the mud and the porridge, which stay until the morning. Each browser keeps what it saw. */
export class Fallen {
  private readonly model: InstancedModel;
  private readonly capacity: number;
  private readonly heaps = new Uint16Array(MAP_METRES * MAP_METRES);
  private bodies: Body[] = [];
  private count = 0;
  private isClear = true;

  constructor(
    sceneContext: SceneContext,
    private readonly groundMap: GroundMap,
  ) {
    // Duller than the living, so that the two are never confused.
    const body = group(
      gem(0x56604a, 0.42, 0.26, 0.55).at(0, 0.12, 0),
      gem(0x7a3530, 0.26, 0.22, 0.46).at(0.05, 0.14, 0.68),
      box(0x3a3238, 0.5, 0.16, 0.34).turned(0, 0.3).at(0, 0.06, -0.6),
    );
    this.capacity = sceneContext.shading.preset.splats * BODIES_PER_SPLAT;
    this.model = new InstancedModel(sceneContext, body, this.capacity, {
      distance: 'far',
      castsShadow: false,
    });
  }

  record({ events, rules }: Frame): void {
    for (const { type, kind, slot, x, y, z } of events) {
      if (type === 'projectileLanded') {
        const { splatMetres } = PROJECTILE_LOOKS[rules.projectiles[kind].name];
        if (splatMetres > 0) this.groundMap.add(Mark.porridge, x, z, splatMetres + 0.6, 0.4);
      } else if (type === 'unitDied' && rules.units[kind].team === Team.horde) {
        this.groundMap.add(Mark.trampled, x, z, 2.2, 0.2);
        const rise = Math.min(MAX_HEAP_METRES, LAYER_METRES * this.heaps[squareOf({ x, z })]++);
        const oldest = this.bodies.at(this.count);
        if (oldest) this.heaps[squareOf(oldest)]--;
        this.bodies[this.count] = { x, y: y + rise, z, yaw: slot, size: 2 * rules.units[kind].radiusMetres };
        this.count = (this.count + 1) % this.capacity;
      }
      this.isClear = false;
    }
  }

  /** They shrink away as `share` falls from 1, and are forgotten at 0. */
  draw({ camera }: Frame, share: number): void {
    if (share === 0) return this.clear();
    const { seenRegions } = camera;
    for (const { x, y, z, yaw, size } of this.bodies) {
      if (!seenRegions[regionAt(x, z)]) continue;
      const pose = poseAt(x, y - (1 - share) * MAX_HEAP_METRES, z, yaw);
      pose.width = pose.height = size * share;
      pose.lean = ((yaw % 5) - 2) * 0.12;
      this.model.add(pose);
    }
  }

  clear(): void {
    if (this.isClear) return;
    [this.bodies, this.count, this.isClear] = [[], 0, true];
    this.heaps.fill(0);
    for (const mark of [Mark.porridge, Mark.trampled]) this.groundMap.clear(mark);
  }
}
