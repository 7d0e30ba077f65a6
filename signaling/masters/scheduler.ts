import { createContext, Script } from 'node:vm';
import { parentPort, receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import type { Clock } from '../../shared/netcode/clock.ts';
import { TICK_MS } from '../../shared/rules/scale.ts';
import { createDedicatedMaster, type Update } from './dedicated-master.ts';
import { reasonOf, type StartMessage, type Failure } from './thread-messages.ts';

/**
 * A vm timeout is expensive to set, so one covers a whole batch of updates. An update that overruns its batch by
 * `HUNG_MS` has hung.
 */
const [BATCH_MS, HUNG_MS] = [500, 2000];

export interface Time {
  now: Clock;
  sleep(ms: number): unknown;
}

interface Task {
  start: StartMessage;
  /** Null until the task first runs. */
  update: Update | null;
  dueAt: number;
}

/**
 * A worker thread's main loop. It updates each master when due, and removes one that throws or hangs while the rest
 * go on.
 */
export function runScheduler(time: Time, create = createDedicatedMaster, hungMs = HUNG_MS): never {
  const tasks = new Set<Task>();
  let current: Task | null = null;

  function remove(task: Task, failure: string | null): void {
    tasks.delete(task);
    if (failure !== null) task.start.port.postMessage({ failure } satisfies Failure);
  }

  function acceptNewTasks(): void {
    for (let next; (next = receiveMessageOnPort(parentPort as MessagePort));)
      tasks.add({ start: next.message as StartMessage, update: null, dueAt: -Infinity });
  }

  function runBatch(): void {
    for (const endsAt = performance.now() + BATCH_MS; performance.now() < endsAt;) {
      const next = [...tasks].sort((a, b) => a.dueAt - b.dueAt).at(0);
      if (!next || next.dueAt > time.now()) {
        time.sleep(next ? next.dueAt - time.now() : TICK_MS);
        const before = tasks.size;
        acceptNewTasks();
        if (before < 2 && tasks.size >= 2) return;
        continue;
      }
      current = next;
      const dueAt = (next.update ??= create(next.start, time.now))();
      current = null;
      if (dueAt === null) remove(next, null);
      else next.dueAt = dueAt;
    }
  }

  const [script, context] = [new Script('runBatch()'), createContext({ runBatch })];
  for (;;) {
    acceptNewTasks();
    try {
      // A lone master needs no timeout: the main thread terminates a silent worker, and allows for a slow start.
      if (tasks.size < 2) runBatch();
      else script.runInContext(context, { timeout: BATCH_MS + hungMs, displayErrors: false });
    } catch (error) {
      const hasHung = (error as NodeJS.ErrnoException | null)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      if (current) remove(current, hasHung ? 'The master stopped responding.' : reasonOf(error));
      else if (!hasHung) throw error;
      current = null;
    }
  }
}
