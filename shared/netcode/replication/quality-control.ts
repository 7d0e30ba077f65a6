import { NO_SEAT } from '../seats.ts';
import type { CongestionControl } from '../transport/congestion-control.ts';
import { MIDDLE_FOCUS, uniformTolerance, type Tolerances } from './tolerance.ts';

/** A tighter tolerance costs up to this much more, and is not tried until there is room for that. */
const TIGHTER_COST = 1.6;

/** With `keepsOwn`, a player's own units count as in focus wherever they are. */
const LEVELS = [
  { near: 1, far: 2, keepsOwn: true },
  { near: 1, far: 3, keepsOwn: true },
  { near: 1, far: 4, keepsOwn: false },
  { near: 2, far: 4, keepsOwn: false },
];

/**
 * Fits one replica's snapshots to a link that is too thin. A snapshot that there is no room for is skipped, never
 * queued. If that goes on, the tolerance is loosened: first far from where the player looks, and last near it.
 */
export class QualityControl {
  /** From 0, which is full quality. It is reviewed once a second. */
  level = 0;
  focus = MIDDLE_FOCUS;
  private skipped = 0;
  private reviewedTick = 0;

  constructor(
    private readonly congestion: CongestionControl,
    private readonly tickHz: number,
    private readonly seat: number,
    private readonly usualTolerance: number,
  ) {}

  get tolerances(): Tolerances {
    const { usualTolerance, level, seat } = this;
    // An exact stream stays exact, and only skips snapshots.
    if (level === 0 || usualTolerance === 0) return uniformTolerance(usualTolerance);
    const { near, far, keepsOwn } = LEVELS[level - 1];
    return { near, far, seat: keepsOwn ? seat : NO_SEAT, ...this.focus };
  }

  /** Call when a snapshot is due. False if it must be skipped. */
  mayQueue(tick: number, nowMs: number): boolean {
    const { congestion } = this;
    if (tick - this.reviewedTick >= this.tickHz) {
      if (this.skipped > 1) this.level = Math.min(LEVELS.length, this.level + 1);
      else if (congestion.usedPerSecond * TIGHTER_COST < congestion.bytesPerSecond)
        this.level = Math.max(0, this.level - 1);
      this.reviewedTick = tick;
      this.skipped = 0;
    }
    if (!congestion.hasRoom(nowMs)) this.skipped++;
    return congestion.hasRoom(nowMs);
  }
}
