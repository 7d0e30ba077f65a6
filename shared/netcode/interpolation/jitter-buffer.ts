import { clamp } from '../clamp.ts';

const MAX_EXTRAPOLATION_MS = 250;
const MAX_DELAY_MS = 500;
const MARGIN_TICKS = 0.4;
const SAMPLES = 64;
/** The share of recent snapshots that must arrive before they are needed. */
const IN_TIME_SHARE = 0.97;
/** Farther behind than this, the drawn tick jumps to the present instead of catching up gradually. */
const JUMP_MS = 400;
const MAX_BUFFERED = 64;

const quantile = (values: readonly number[], share: number): number =>
  [...values].sort((a, b) => a - b)[Math.floor((values.length - 1) * share)];

/**
 * Chooses the tick to draw: slightly in the past, so that there is nearly always a later snapshot to interpolate
 * towards. Ticks come from the master. The local clock is used only to measure durations.
 */
export class JitterBuffer<Snapshot extends { tick: number }> {
  /** Fractional. It never decreases. */
  drawnTick = 0;
  /** The share of full speed at which the master ticks. */
  speed = 1;
  private buffer: Snapshot[] = [];
  /**
   * For each recent arrival, in ticks: the local time minus that snapshot's tick (`lateness`), and minus the previous
   * snapshot's tick (`waits`).
   */
  private lateness: number[] = [];
  private waits: number[] = [];
  private offset = 0;
  private advancedAt = 0;

  /** The local clock, in the master's ticks, when its speed last changed. */
  private changed = { ms: 0, ticks: 0 };
  private readonly tickMs: number;

  constructor(private readonly tickHz: number) {
    this.tickMs = 1000 / tickHz;
  }

  /** How far the drawn tick is behind a snapshot that has just arrived with the usual latency. */
  get delayMs(): number {
    return this.lateness.length > 0 ? (this.offset - quantile(this.lateness, 0.5)) * this.tickMs : 0;
  }

  setSpeed(speed: number, nowMs: number): void {
    this.changed = { ms: nowMs, ticks: this.localTicks(nowMs) };
    this.speed = speed;
  }

  /** A snapshot of the same tick as the last replaces it. */
  add(snapshot: Snapshot, nowMs: number): void {
    const local = this.localTicks(nowMs);
    const previous = this.buffer.at(-1);
    if (previous?.tick === snapshot.tick) return void this.buffer.splice(-1, 1, snapshot);
    if (!previous) {
      this.drawnTick = snapshot.tick;
      this.advancedAt = local;
    }
    this.buffer = [...this.buffer, snapshot].slice(-MAX_BUFFERED);
    this.lateness = [...this.lateness, local - snapshot.tick].slice(-5);
    // A wait includes the snapshot interval, jitter and loss. Long outages are excluded, so that they do not raise the
    // delay.
    const gap = snapshot.tick - (previous?.tick ?? snapshot.tick);
    if (gap <= this.ticksIn(MAX_DELAY_MS))
      this.waits = [...this.waits, local - snapshot.tick + gap].slice(-SAMPLES);
    const usual = quantile(this.lateness, 0.5);
    const wanted = quantile(this.waits, IN_TIME_SHARE) + MARGIN_TICKS;
    this.offset = clamp(wanted, usual + 1, usual + this.ticksIn(MAX_DELAY_MS));
  }

  /** Advances the drawn tick. Returns the snapshots on either side of it or, past the end, the last two. */
  advance(nowMs: number): [Snapshot, Snapshot] | null {
    const newest = this.buffer.at(-1);
    if (!newest) return null;
    const local = this.localTicks(nowMs);
    const elapsed = local - this.advancedAt;
    this.advancedAt = local;
    const behind = local - this.offset - (this.drawnTick + elapsed);
    const correction =
      behind > this.ticksIn(JUMP_MS) ? behind : clamp(behind, -0.25 * elapsed, 0.1 * elapsed);
    const latest = newest.tick + this.ticksIn(MAX_EXTRAPOLATION_MS);
    this.drawnTick = Math.max(this.drawnTick, Math.min(this.drawnTick + elapsed + correction, latest));

    while (this.buffer.length > 2 && this.buffer[1].tick <= this.drawnTick) this.buffer.shift();
    return [this.buffer[0], this.buffer[1] ?? this.buffer[0]];
  }

  private localTicks(nowMs: number): number {
    return this.changed.ticks + ((nowMs - this.changed.ms) * this.speed) / this.tickMs;
  }

  private ticksIn(ms: number): number {
    return (ms * this.tickHz) / 1000;
  }
}
