import { decodeDifference, noBaseline, type Baseline, type Difference } from './delta.ts';
import type { SnapshotMessage } from '../../protocol/messages.ts';
import type { Truth } from './position-delta.ts';
import type { MatchSettings } from '../../rules/match.ts';

/** More than a master sends before it gives up on a baseline. */
const MAX_KEPT = 256;

export type Mishap = 'late' | 'malformed' | 'noBaseline' | 'wrongChecksum';

/** The mirrored register. A snapshot is applied whole or not at all, so the mirror cannot drift. */
export class Mirror {
  /** Applied snapshots that the master may still use as a baseline, oldest first. */
  private kept: Baseline[] = [];
  private readonly nothing: Baseline & Truth;

  constructor(settings: MatchSettings) {
    this.nothing = noBaseline(settings);
  }

  get newest(): Baseline | null {
    return this.kept.at(-1) ?? null;
  }

  apply({ tick, baselineAge, difference: bytes }: SnapshotMessage): Difference | Mishap {
    if (this.newest && tick <= this.newest.tick) return 'late';
    const baseTick = tick - baselineAge;
    const base = baselineAge === 0 ? this.nothing : this.kept.find((snapshot) => snapshot.tick === baseTick);
    if (base === undefined) return 'noBaseline';
    const difference = decodeDifference(base, this.nothing, tick, bytes);
    if (!difference) return 'malformed';
    if (!difference.sound) return 'wrongChecksum';
    // The master's baseline only ever moves forward, so whatever is older than this one is done with.
    this.kept = [...this.kept.filter((snapshot) => snapshot.tick >= baseTick), difference.result].slice(
      -MAX_KEPT,
    );
    return difference;
  }
}
