import type { Clock } from '../clock.ts';

/** A player who is silent for this long during an outage is cut off by it. */
const SILENT_MS = 600;
/** An outage is noticed late, so a player who fell silent up to this long before it counts too. */
const NOTICED_WITHIN_MS = 5000;
/** After an outage, players have this long to reconnect: less after a short one, so that a master cannot be stalled. */
const GRACE = { maxMs: 15_000, perOutageMs: 3 };

/** Decides when a master pauses because the server, and not a player, is at fault. */
export class OutagePause {
  private outage = { from: -Infinity, to: -Infinity, isWaived: false };

  constructor(private readonly now: Clock) {}

  /** Whether the master can reach players through the server. */
  setOutage(isOutage: boolean): void {
    const { outage } = this;
    if (isOutage === (outage.to === Infinity)) return;
    if (!isOutage) outage.to = this.now();
    else if (this.isInEffect) outage.to = Infinity;
    else this.outage = { from: this.now(), to: Infinity, isWaived: false };
  }

  /** Plays on without those whom this outage has cut off. */
  waive(): void {
    this.outage.isWaived = true;
  }

  waitsFor(silentMs: number): boolean {
    const { from, isWaived } = this.outage;
    return (
      this.isInEffect && !isWaived && silentMs > SILENT_MS && this.now() - silentMs > from - NOTICED_WITHIN_MS
    );
  }

  private get isInEffect(): boolean {
    const { from, to } = this.outage;
    return this.now() < to + Math.min(GRACE.maxMs, GRACE.perOutageMs * (to - from));
  }
}
