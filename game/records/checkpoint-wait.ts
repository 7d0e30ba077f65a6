import type { Replica } from '../../shared/replica/replica.ts';

/** How long a save waits for a checkpoint of the present: if it could make do with an older one, and if not. */
const [SHORT_MS, LONG_MS] = [6000, 3 * 60_000];
const ASK_EVERY_MS = 2000;

interface Wait {
  tick: number;
  since: number;
  resolve: (checkpoint: Uint8Array | null) => void;
}

/** A guest has no World. To save, it waits for its replica to hold a checkpoint of the tick at which it was asked. */
export class CheckpointWait {
  private waits: Wait[] = [];
  private askedAt = -Infinity;

  get isWaiting(): boolean {
    return this.waits.length > 0;
  }

  add({ receiver }: Replica, nowMs: number): Promise<Uint8Array | null> {
    return new Promise((resolve) =>
      this.waits.push({ tick: receiver.newest?.tick ?? 0, since: nowMs, resolve }),
    );
  }

  /** A replica that is not sent the log cannot make one itself, so `asksMaster`. */
  poll(replica: Replica, asksMaster: boolean, nowMs: number): void {
    const { checkpoint } = replica.successor;
    const held = checkpoint?.state.length ? checkpoint : null;
    // A large match's checkpoint takes up to a minute to come, and the one that is held may be of any age.
    const isComing = asksMaster && replica.connection.silentMs < SHORT_MS;
    this.waits = this.waits.filter(({ tick, since, resolve }) => {
      const isDone =
        (!!held && held.tick >= tick) || nowMs - since >= (held && !isComing ? SHORT_MS : LONG_MS);
      if (isDone) resolve(held?.state ?? null);
      return !isDone;
    });
    if (!asksMaster || !this.isWaiting || nowMs - this.askedAt < ASK_EVERY_MS) return;
    this.askedAt = nowMs;
    replica.requestCheckpoint();
  }

  /** Ends every wait with whatever the replica holds. */
  end(replica: Replica): void {
    this.poll(replica, false, Infinity);
  }
}
