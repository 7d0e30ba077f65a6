import type { Baseline } from './delta.ts';
import { decodeEvents } from './events.ts';
import type { AckMessage, SnapshotMessage } from './messages.ts';
import { Receiver, type Applied } from './receiver.ts';
import type { AnySnapshot } from './snapshot.ts';

/** More than the number of snapshots that a master sends before it abandons a baseline. */
const MAX_BASELINES = 256;

/** Applies whole snapshots. Each is applied whole or not at all, so the register cannot drift. */
export class SnapshotReceiver<Snapshot extends AnySnapshot, Input, Event> extends Receiver<
  Snapshot,
  Input,
  Event
> {
  /** Applied snapshots that the master may still use as a baseline, oldest first. */
  private baselines: Baseline<Snapshot>[] = [];
  private awaitsFull = false;

  get newest(): Baseline<Snapshot> | null {
    return this.baselines.at(-1) ?? null;
  }

  protected get progress(): number {
    return this.counts.snapshots;
  }

  /** Null if it is not applied: it is out of date, or it is invalid and a full snapshot has been requested. */
  apply(message: SnapshotMessage<Input>): Applied<Snapshot, Event> | null {
    const { tick, baselineAge } = message;
    const { deltas } = this.format;
    if (baselineAge === 0) this.awaitsFull = false;
    if (this.newest && tick <= this.newest.tick) return null;

    const baseTick = tick - baselineAge;
    const base = baselineAge === 0 ? deltas.empty : this.baselines.find((each) => each.tick === baseTick);
    if (!base) return this.fail('noBaseline');
    const delta = deltas.decode(base, tick, message.delta);
    if (!delta?.isValid) return this.fail(delta ? 'wrongChecksum' : 'malformed');

    // The master's baseline only moves forward, so anything older than this one will never be needed.
    this.baselines = [...this.baselines.filter((each) => each.tick >= baseTick), delta.result].slice(
      -MAX_BASELINES,
    );
    this.counts.snapshots++;
    const events = decodeEvents(this.format.events, delta.result, message.events);
    if (!events) this.connection.counts.malformed++;
    const positions = delta.positionBits / 8;
    const bytes = { positions, columns: message.delta.length - positions, events: message.events.length };
    return { snapshot: delta.result, events: events ?? [], bytes };
  }

  protected takeAck(): AckMessage | null {
    return this.newest && { type: 'applied', tick: this.newest.tick };
  }

  private fail(error: 'malformed' | 'noBaseline' | 'wrongChecksum'): null {
    if (error === 'malformed') this.connection.counts.malformed++;
    if (!this.awaitsFull) this.resync(error);
    this.awaitsFull = true;
    return null;
  }
}
