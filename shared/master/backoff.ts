import type { Throttle } from '../net/throttle.ts';
import { evenFidelity, MOST_GRAIN, type Fidelity } from '../protocol/fidelity.ts';
import { ticks } from '../rules/scale.ts';

const REVIEW_TICKS = ticks(1);
/** A finer grain costs up to this much more, and is not tried until there is room for that. */
const FINER_COST = 1.6;
const MOST_STEPS = 3;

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
    if (steps === 0) return evenFidelity(usualGrain);
    const farGrain = Math.min(MOST_GRAIN, 1 + steps);
    return { nearGrain: steps < MOST_STEPS ? usualGrain : usualGrain + 1, farGrain, seat, ...this.focus };
  }

  /** Call when a snapshot is due. */
  admits(tick: number, nowMs: number): boolean {
    const { throttle } = this;
    if (tick - this.reviewedTick >= REVIEW_TICKS) {
      if (this.skipped > 1) this.steps = Math.min(MOST_STEPS, this.steps + 1);
      else if (throttle.usedPerSecond * FINER_COST < throttle.bytesPerSecond)
        this.steps = Math.max(0, this.steps - 1);
      this.reviewedTick = tick;
      this.skipped = 0;
    }
    if (!throttle.hasRoom(nowMs)) this.skipped++;
    return throttle.hasRoom(nowMs);
  }
}
