import { createContext, Script } from 'node:vm';
import { parentPort, receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import type { Clock } from '../../shared/netcode/transport/link.ts';
import { TICK_MS } from '../../shared/rules/scale.ts';
import { openMaster, type Turn } from './dedicated-master.ts';
import { reasonOf, type Commission, type Failure } from './thread-messages.ts';

/** A watchdog is dear, so one guards a whole shift of turns. A turn that outlasts its shift by so long has hung. */
const [SHIFT_MS, HUNG_MS] = [500, 2000];

export interface Time {
  now: Clock;
  sleep(ms: number): unknown;
}

interface Tenant {
  commission: Commission;
  /** Null until its first. */
  turn: Turn | null;
  dueAt: number;
}

/** The whole life of a thread. Its masters take turns, and one that throws or hangs is put out while the rest go on. */
export function runThread(time: Time, open = openMaster): never {
  const tenants = new Set<Tenant>();
  let acting: Tenant | null = null;

  function evict(tenant: Tenant, failure: string | null): void {
    tenants.delete(tenant);
    if (failure !== null) tenant.commission.port.postMessage({ failure } satisfies Failure);
  }

  function admit(): void {
    for (let next; (next = receiveMessageOnPort(parentPort as MessagePort));)
      tenants.add({ commission: next.message as Commission, turn: null, dueAt: -Infinity });
  }

  function shift(): void {
    for (const endsAt = performance.now() + SHIFT_MS; performance.now() < endsAt;) {
      const next = [...tenants].sort((a, b) => a.dueAt - b.dueAt).at(0);
      if (!next || next.dueAt > time.now()) {
        time.sleep(next ? next.dueAt - time.now() : TICK_MS);
        const before = tenants.size;
        admit();
        if (before < 2 && tenants.size >= 2) return;
        continue;
      }
      acting = next;
      const dueAt = (next.turn ??= open(next.commission, time.now))();
      acting = null;
      if (dueAt === null) evict(next, null);
      else next.dueAt = dueAt;
    }
  }

  const [watched, context] = [new Script('shift()'), createContext({ shift })];
  for (;;) {
    admit();
    try {
      // One that is alone is left to the server, which ends a silent thread, and is not misled by a slow start.
      if (tenants.size < 2) shift();
      else watched.runInContext(context, { timeout: SHIFT_MS + HUNG_MS, displayErrors: false });
    } catch (error) {
      const hasHung = (error as NodeJS.ErrnoException | null)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      if (acting) evict(acting, hasHung ? 'It has hung.' : reasonOf(error));
      else if (!hasHung) throw error;
      acting = null;
    }
  }
}
