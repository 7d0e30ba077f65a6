import { modeOf } from '../../modes/registry.ts';
import { encodeLaunches } from '../../protocol/launches.ts';
import { TO_REPLICA } from '../../protocol/messages.ts';
import { TICK_HZ, ticks } from '../../rules/scale.ts';
import type { MatchSettings } from '../../rules/settings.ts';
import { LEAST_PROJECTILE_SLOTS } from '../../terrain/flight.ts';
import type { Launch } from '../../terrain/launch.ts';
import { encode } from '../codec/codec.ts';
import { encodeDelta, noBaseline, type Baseline } from './delta.ts';
import type { SourceSnapshot } from './position-delta.ts';
import { uniformTolerance } from './tolerance.ts';

/** Every listener pays for the full snapshot that lets another in, so there is at most one in this long. */
const FULL_EVERY_TICKS = ticks(5);

export const isDue = (tick: number, rate: number): boolean => (tick * rate) % TICK_HZ < rate;

export interface BroadcastSnapshot {
  message: Uint8Array;
  /** What its readers then hold. */
  result: Baseline;
}

/**
 * One run of snapshots for every replica whose Link loses nothing, as a WebSocket does. Each is coded once, against the
 * one before, with no wait for an ack. So no listener depends on another, and one that misses any goes back to its Feed.
 */
export class Broadcast {
  private latest: BroadcastSnapshot | null = null;
  /** Since the last snapshot was due. */
  private launches: Launch[] = [];
  private tick = -1;
  private fullTick = -Infinity;
  private isFullWanted = false;

  constructor(private readonly settings: MatchSettings) {}

  /** Call in every tick, before any Feed is served. */
  advance(tick: number, launches: readonly Launch[]): void {
    if (isDue(this.tick, this.settings.rate)) {
      this.launches = [];
      // With no listener left, the run has ended.
      if (this.latest?.result.tick !== this.tick) this.latest = null;
    }
    this.launches.push(...launches);
    this.tick = tick;
  }

  /** This tick's, for a listener. */
  bulletin(snapshot: () => SourceSnapshot): BroadcastSnapshot {
    const { latest, tick, settings } = this;
    if (latest?.result.tick === tick) return latest;
    const base = latest && !(this.isFullWanted && this.mayBeFull) ? latest.result : null;
    if (!base) [this.fullTick, this.isFullWanted] = [tick, false];
    const tolerances = uniformTolerance(base && !modeOf(settings).exact ? 1 : 0);
    const { result, bytes } = encodeDelta(base ?? noBaseline(settings), snapshot(), tolerances);
    const message = encode(TO_REPLICA, {
      type: 'snapshot',
      tick,
      baselineAge: base ? tick - base.tick : 0,
      log: [],
      delta: bytes,
      launches: encodeLaunches(result, this.launches.slice(-LEAST_PROJECTILE_SLOTS)),
    });
    return (this.latest = { message, result });
  }

  /** This tick's, if a newcomer can begin with it. Otherwise a later one will do. */
  opening(snapshot: () => SourceSnapshot): BroadcastSnapshot | null {
    if (this.fullTick !== this.tick) {
      this.isFullWanted = true;
      if (!this.mayBeFull) return null;
    }
    const bulletin = this.bulletin(snapshot);
    return this.fullTick === this.tick ? bulletin : null;
  }

  private get mayBeFull(): boolean {
    return this.tick - this.fullTick >= FULL_EVERY_TICKS;
  }
}
