import { NO_SEAT } from '../../../shared/netcode/seats.ts';
import { Activity } from '../../../shared/rules/units.ts';
import type { Frame } from '../frame.ts';
import { Gear } from '../models/kit.ts';
import type { BakedLight } from '../scene/baked-light.ts';
import type { Batch } from '../scene/batch.ts';
import { FLINCH_SECONDS, type Animator } from './animator.ts';

/** A unit shorter than this on screen only walks, and is animated by the GPU. */
const CROWD_PIXELS = 20;
const FLASH = 0.45;

/** Draws the distant units of a large register, in one loop that allocates nothing. */
export class Crowd {
  /** By kind: the squared distance from which it is drawn here, and the phase of its walk. */
  private readonly fromSquared: Float32Array;
  private readonly phases: Float32Array;
  /** By seat: its kilt's colour and pattern. */
  private readonly tints = new Float32Array(4 * (NO_SEAT + 1));
  private readonly near: Uint16Array;

  /** `batches` is by kind, from `crowdBatch`. */
  constructor(
    private readonly batches: readonly (Batch | null)[],
    private readonly animator: Animator,
    private readonly bakedLight: BakedLight,
    slots: number,
  ) {
    [this.fromSquared, this.phases] = [new Float32Array(batches.length), new Float32Array(batches.length)];
    this.near = new Uint16Array(slots);
  }

  /** Returns the units in view that are too near for it. */
  draw(frame: Frame): Uint16Array {
    this.prepare(frame);
    const { batches, bakedLight, fromSquared, phases, tints, near } = this;
    const { inView, interpolated } = frame;
    const { x, y, z, yaw, speed } = interpolated;
    const { kind, seat, activity } = interpolated.snapshot.units;
    const { x: eyeX, y: eyeY, z: eyeZ } = frame.camera.perspective.position;
    const { hurtAt, seconds } = this.animator;
    const flashRate = frame.isMotionReduced ? 0 : FLASH / FLINCH_SECONDS;
    let count = 0;
    for (let index = 0; index < inView.length; index++) {
      const slot = inView[index];
      const batch = batches[kind[slot]];
      const dx = x[slot] - eyeX;
      const dy = y[slot] - eyeY;
      const dz = z[slot] - eyeZ;
      if (batch === null || dx * dx + dy * dy + dz * dz <= fromSquared[kind[slot]]) near[count++] = slot;
      else if (activity[slot] !== Activity.burrowing) {
        const { cells } = batch;
        const first = batch.add();
        const tint = 4 * seat[slot];
        const flinchLeft = hurtAt[slot] + FLINCH_SECONDS - seconds;
        cells[first] = x[slot];
        cells[first + 1] = y[slot];
        cells[first + 2] = z[slot];
        cells[first + 3] = yaw[slot];
        cells[first + 4] = tints[tint];
        cells[first + 5] = tints[tint + 1];
        cells[first + 6] = tints[tint + 2];
        cells[first + 7] = tints[tint + 3];
        cells[first + 8] = phases[kind[slot]] + slot;
        cells[first + 9] = speed[slot];
        cells[first + 10] = flinchLeft > 0 ? flinchLeft * flashRate : 0;
        cells[first + 11] = bakedLight.at(x[slot], z[slot]);
      }
    }
    return near.subarray(0, count);
  }

  private prepare(frame: Frame): void {
    frame.rules.units.forEach(({ heightMetres }, kind) => {
      this.fromSquared[kind] = ((heightMetres * frame.camera.focalPixels) / CROWD_PIXELS) ** 2;
      this.phases[kind] = ((this.animator.seconds % 1000) * 18) / heightMetres;
    });
    for (let seat = 0; seat <= NO_SEAT; seat++) {
      const { colour, pattern } = frame.kiltOf(seat);
      this.tints.set(colour, 4 * seat);
      this.tints[4 * seat + 3] = pattern + (Gear.weapon | Gear.load) * 16;
    }
  }
}
