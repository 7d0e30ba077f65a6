import type { MatchSetup } from '../../modes/mode.ts';
import { hasLargeRegister } from '../../modes/registry.ts';
import { mapValues, tableIn } from '../../netcode/codec/columns.ts';
import type { Lineup } from '../../protocol/lineup.ts';
import { Outcome } from '../../rules/match.ts';
import { playTick, type Snapshot } from '../../state/snapshot.ts';
import type { Launch } from '../../terrain/launch.ts';
import type { Message } from './block-info.ts';

/** Between two frames: for a register of the usual size, and for a larger one. */
const [FRAME_TICKS, LARGE_FRAME_TICKS] = [3, 6];
/** A new master may begin a little earlier. By less than this, the recording waits for it to catch up. */
const REWIND_TICKS = 15;

/** One frame of a replay, with all that has come since the one before. Without a snapshot, it only adds to that. */
export interface Sample extends Lineup {
  tick: number;
  snapshot: Snapshot | null;
  launches: Launch[];
  messages: Message[];
}

type Unstamped<Of> = Of extends unknown ? Omit<Of, 'tick'> : never;

/** A received snapshot also holds its codec's state, which is not worth copying to a Worker. */
const partsOf = ({ schema }: MatchSetup, snapshot: Snapshot): Snapshot =>
  ({ ...mapValues(schema, (_, name) => tableIn(snapshot, name)), tick: snapshot.tick }) as Snapshot;

/** Picks the snapshots that become a replay's frames. This is all of the recording that runs beside the drawing. */
export class Sampler {
  private readonly frameTicks: number;
  /** More slices of its tick may yet come, so it waits for a later one. */
  private newest: Snapshot | null = null;
  private last = { tick: -Infinity, paused: 0, outcome: 0 };
  private launches: Launch[] = [];
  private messages: Unstamped<Message>[] = [];

  constructor(
    private readonly setup: MatchSetup,
    private readonly lineup: () => Lineup,
    private readonly onSample: (sample: Sample) => void,
  ) {
    this.frameTicks = hasLargeRegister(setup.settings) ? LARGE_FRAME_TICKS : FRAME_TICKS;
  }

  add(snapshot: Snapshot, launches: readonly Launch[]): void {
    if (snapshot.tick !== this.newest?.tick) this.sample(this.frameTicks);
    this.newest = snapshot;
    for (const launch of launches) this.launches.push(launch);
  }

  addMessage(message: Unstamped<Message>): void {
    this.messages.push(message);
  }

  /** Samples all that it has. */
  flush(): void {
    this.sample(1);
  }

  private sample(leastTicks: number): void {
    const { newest, last } = this;
    if (!newest) return;
    const { paused, outcome } = newest.match;
    const ticksOn = playTick(newest) - last.tick;
    const isRewound = ticksOn < -REWIND_TICKS;
    // While play has stopped, only the moment at which it did is a frame.
    const isDue =
      paused || outcome !== Outcome.open
        ? paused > last.paused || outcome !== last.outcome || last.tick < 0
        : ticksOn >= leastTicks;
    if (isDue || isRewound)
      this.last = { tick: Math.max(playTick(newest), isRewound ? 0 : last.tick + 1), paused, outcome };
    else if (this.messages.length === 0) return;
    const { tick } = this.last;
    const messages = this.messages.splice(0).map((message) => ({ ...message, tick }));
    const snapshot = this.last === last ? null : partsOf(this.setup, newest);
    this.onSample({ ...this.lineup(), tick, snapshot, launches: this.launches.splice(0), messages });
  }
}
