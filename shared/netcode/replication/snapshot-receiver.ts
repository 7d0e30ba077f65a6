import type { SnapshotMessage } from '../../protocol/messages.ts';
import type { MatchSettings } from '../../rules/settings.ts';
import { decodeDelta, noBaseline, type Baseline, type Delta } from './delta.ts';
import type { SourceSnapshot } from './position-delta.ts';

/** More than a master sends before it gives up on a baseline. */
const MAX_KEPT = 256;

export type SnapshotError = 'late' | 'malformed' | 'noBaseline' | 'wrongChecksum';

/** The mirrored register. A snapshot is applied whole or not at all, so the mirror cannot drift. */
export class SnapshotReceiver {
  /** Applied snapshots that the master may still use as a baseline, oldest first. */
  private kept: Baseline[] = [];
  private readonly nothing: Baseline & SourceSnapshot;

  constructor(settings: MatchSettings) {
    this.nothing = noBaseline(settings);
  }

  get newest(): Baseline | null {
    return this.kept.at(-1) ?? null;
  }

  apply({ tick, baselineAge, delta: bytes }: SnapshotMessage): Delta | SnapshotError {
    if (this.newest && tick <= this.newest.tick) return 'late';
    const baseTick = tick - baselineAge;
    const base = baselineAge === 0 ? this.nothing : this.kept.find((snapshot) => snapshot.tick === baseTick);
    if (base === undefined) return 'noBaseline';
    const delta = decodeDelta(base, this.nothing, tick, bytes);
    if (!delta) return 'malformed';
    if (!delta.isValid) return 'wrongChecksum';
    // The master's baseline only ever moves forward, so whatever is older than this one is done with.
    this.kept = [...this.kept.filter((snapshot) => snapshot.tick >= baseTick), delta.result].slice(-MAX_KEPT);
    return delta;
  }
}
