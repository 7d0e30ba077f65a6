import { NO_SEAT } from '../seats.ts';
import type { CongestionControl } from '../transport/congestion-control.ts';
import { MIDDLE_FOCUS, uniformTolerance, type Tolerances } from './tolerance.ts';

/** A tighter tolerance costs up to this factor more bytes, and is not tried until the link has that capacity. */
const TIGHTER_COST = 1.6;

/** With `keepsOwn`, a player's own units count as in focus wherever they are. */
const LEVELS = [
  { near: 1, far: 2, keepsOwn: true },
  { near: 1, far: 3, keepsOwn: true },
  { near: 1, far: 4, keepsOwn: false },
  { near: 2, far: 4, keepsOwn: false },
];

/**
 * Adapts one replica's snapshots to a thin (low-bandwidth) link. A snapshot that does not fit is skipped, never queued.
 * If skipping continues, the tolerance is loosened: first far from where the player looks, and then near it.
 */
export class QualityControl {
  /** 0 is full quality, and higher is looser. It is updated once a second. */
  level = 0;
  focus = MIDDLE_FOCUS;
  private skipped = 0;
  private reviewedTick = 0;

  constructor(
    private readonly congestion: CongestionControl,
    private readonly tickHz: number,
    private readonly seat: number,
    private readonly defaultTolerance: number,
  ) {}

  get tolerances(): Tolerances {
    const { defaultTolerance, level, seat } = this;
    // An exact stream stays exact, and only skips snapshots.
    if (level === 0 || defaultTolerance === 0) return uniformTolerance(defaultTolerance);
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
