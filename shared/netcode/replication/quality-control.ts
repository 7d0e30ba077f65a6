import type { Throttle } from '../transport/congestion-control.ts';
import { evenFidelity, type Fidelity } from './tolerance.ts';
import { isWatcher, NO_SEAT, ticks } from '../../rules/scale.ts';

const REVIEW_TICKS = ticks(1);
/** A finer grain costs up to this much more, and is not tried until there is room for that. */
const FINER_COST = 1.6;
/** With `keepsOwn`, a player's own units count as near wherever they are. */
const STEPS = [
  { nearGrain: 1, farGrain: 2, keepsOwn: true },
  { nearGrain: 1, farGrain: 3, keepsOwn: true },
  { nearGrain: 1, farGrain: 4, keepsOwn: false },
  { nearGrain: 2, farGrain: 4, keepsOwn: false },
];

/**
 * What a Feed gives up on a link that is too thin. A snapshot that there is no room for is skipped, never
 * queued. If that goes on, the grain coarsens: first far from where the player looks, and last near it.
 */
export class Backoff {
  /** From 0, which is full quality. */
  steps = 0;
  focus = { focusX: 32, focusZ: 32 };
  private skipped = 0;
  private reviewedTick = 0;

  constructor(
    private readonly throttle: Throttle,
    private readonly seat: number,
    private readonly usualGrain: number,
  ) {}

  get fidelity(): Fidelity {
    const { usualGrain, steps, seat } = this;
    // The modes that are exact are small enough for fewer snapshots to do.
    if (steps === 0 || usualGrain === 0) return evenFidelity(usualGrain);
    const { nearGrain, farGrain, keepsOwn } = STEPS[steps - 1];
    return { nearGrain, farGrain, seat: keepsOwn && !isWatcher(seat) ? seat : NO_SEAT, ...this.focus };
  }

  /** Call when a snapshot is due. */
  admits(tick: number, nowMs: number): boolean {
    const { throttle } = this;
    if (tick - this.reviewedTick >= REVIEW_TICKS) {
      if (this.skipped > 1) this.steps = Math.min(STEPS.length, this.steps + 1);
      else if (throttle.usedPerSecond * FINER_COST < throttle.bytesPerSecond)
        this.steps = Math.max(0, this.steps - 1);
      this.reviewedTick = tick;
      this.skipped = 0;
    }
    if (!throttle.hasRoom(nowMs)) this.skipped++;
    return throttle.hasRoom(nowMs);
  }
}
