import type { Clock } from '../clock.ts';
import { resume, type MigrationState, type Resumable } from './migration-state.ts';

/** The longest that one call of `advance` runs for, and that a takeover spends on catching up. */
const [ADVANCE_MS, TAKEOVER_MS] = [2000, 5000];

const areEqual = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, index) => byte === b[index]);

/**
 * Replays a successor's log as it comes, a few seconds behind the master, and makes new checkpoints from it. So the master
 * sends only one, and a takeover has little left to replay. On a machine that cannot keep up, a takeover rewinds.
 */
export class Standby<State, Input> {
  /** The state that it last reached, and the checkpoints that lead to that: where it began, and what it made. */
  private last: { state: State; checkpoints: Uint8Array[] } | null = null;

  constructor(
    private readonly simulation: Resumable<State, Input> & { save(state: State): Uint8Array },
    private readonly now: Clock,
  ) {}

  /** Returns a later checkpoint, or null if the state is invalid. Its log must be complete up to its tick. */
  advance(from: MigrationState<Input>): { tick: number; state: Uint8Array } | null {
    const state = this.replay(from, ADVANCE_MS);
    if (!state) return null;
    const saved = this.simulation.save(state);
    this.last = { state, checkpoints: [from.checkpoint, saved] };
    return { tick: this.simulation.tickOf(state), state: saved };
  }

  /** The state for a new master, or null if it is invalid. */
  takeOver(from: MigrationState<Input>): State | null {
    return this.replay(from, TAKEOVER_MS);
  }

  private replay(from: MigrationState<Input>, maxMs: number): State | null {
    const { last, simulation, now } = this;
    const continues =
      last?.checkpoints.some((each) => areEqual(each, from.checkpoint)) &&
      simulation.tickOf(last.state) <= from.tick;
    // Loading does not count.
    let until: number | undefined;
    this.last = null;
    return resume(
      last && continues ? { ...simulation, load: () => last.state } : simulation,
      from,
      () => now() < (until ??= now() + maxMs),
    );
  }
}
