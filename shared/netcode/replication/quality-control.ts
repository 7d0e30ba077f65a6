import type { CongestionControl } from '../transport/congestion-control.ts';
import { uniformTolerance, type Tolerances } from './tolerance.ts';
import { isSpectator, NO_SEAT, ticks } from '../../rules/scale.ts';

const REVIEW_TICKS = ticks(1);
/** A finer grain costs up to this much more, and is not tried until there is room for that. */
const FINER_COST = 1.6;
/** With `keepsOwn`, a player's own units count as near wherever they are. */
const STEPS = [
  { near: 1, far: 2, keepsOwn: true },
  { near: 1, far: 3, keepsOwn: true },
  { near: 1, far: 4, keepsOwn: false },
  { near: 2, far: 4, keepsOwn: false },
];

/**
 * What a Feed gives up on a link that is too thin. A snapshot that there is no room for is skipped, never
 * queued. If that goes on, the grain coarsens: first far from where the player looks, and last near it.
 */
export class QualityControl {
  /** From 0, which is full quality. */
  steps = 0;
  focus = { focusX: 32, focusZ: 32 };
  private skipped = 0;
  private reviewedTick = 0;

  constructor(
    private readonly congestion: CongestionControl,
    private readonly seat: number,
    private readonly usualTolerance: number,
  ) {}

  get tolerances(): Tolerances {
    const { usualTolerance, steps, seat } = this;
    // The modes that are exact are small enough for fewer snapshots to do.
    if (steps === 0 || usualTolerance === 0) return uniformTolerance(usualTolerance);
    const { near, far, keepsOwn } = STEPS[steps - 1];
    return { near, far, seat: keepsOwn && !isSpectator(seat) ? seat : NO_SEAT, ...this.focus };
  }

  /** Call when a snapshot is due. */
  admits(tick: number, nowMs: number): boolean {
    const { congestion } = this;
    if (tick - this.reviewedTick >= REVIEW_TICKS) {
      if (this.skipped > 1) this.steps = Math.min(STEPS.length, this.steps + 1);
      else if (congestion.usedPerSecond * FINER_COST < congestion.bytesPerSecond)
        this.steps = Math.max(0, this.steps - 1);
      this.reviewedTick = tick;
      this.skipped = 0;
    }
    if (!congestion.hasRoom(nowMs)) this.skipped++;
    return congestion.hasRoom(nowMs);
  }
}
