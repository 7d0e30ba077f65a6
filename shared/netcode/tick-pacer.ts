/** The ticks over which their cost is judged, and the share of the dearest that is left out as chance stalls. */
const WINDOW_TICKS = 45;
const IGNORED_SHARE = 0.1;
/** A machine that is very slow is judged on fewer ticks, after this long. */
const WINDOW_MS = 3000;
/** Ticks may take this share of the time. The pace rises again only once they would take less than `RECOVERED_SHARE`. */
const BUSY_SHARE = 0.85;
const RECOVERED_SHARE = 0.7;

/** A pace is a number of tenths of full speed, from 1. */
export const FULL_PACE = 10;

/**
 * Slows a fixed-step loop to what its machine can keep up. Without it, a loop that falls behind runs its ticks in
 * bursts, and reads no input between them.
 */
export class TickPacer {
  /** The pace to keep if the machine can. It may be above full. */
  wanted = FULL_PACE;
  private limit = Infinity;
  private costs: number[] = [];
  private totalMs = 0;

  constructor(private readonly tickMs: number) {}

  get pace(): number {
    return Math.min(this.wanted, this.limit);
  }

  /** The time from one tick to the next. */
  get intervalMs(): number {
    return (this.tickMs * FULL_PACE) / this.pace;
  }

  /** Call with the time that each tick took. */
  record(costMs: number): void {
    this.totalMs += costMs;
    const count = this.costs.push(costMs);
    if (count < WINDOW_TICKS && (this.totalMs < WINDOW_MS || count * IGNORED_SHARE < 1)) return;
    const usual = this.costs.sort((a, b) => a - b).slice(0, count - Math.floor(count * IGNORED_SHARE));
    const meanMs = usual.reduce((sum, each) => sum + each) / usual.length;
    const paceAt = (share: number): number =>
      Math.max(1, Math.floor((FULL_PACE * share * this.tickMs) / meanMs));
    this.limit = Math.min(paceAt(BUSY_SHARE), Math.max(this.limit, paceAt(RECOVERED_SHARE)));
    [this.costs, this.totalMs] = [[], 0];
  }
}
