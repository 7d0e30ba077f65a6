import { setTimeout as sleep } from 'node:timers/promises';
import { quantile } from '../harness/statistics.ts';
import { assertWorkload } from '../harness/workload.ts';
import type { Client } from './client.ts';
import { MESSAGE_BYTES } from './implementations.ts';
import type { ServerProcess } from './server-process.ts';

const MESSAGES_PER_SECOND = 20;
const WARM_UP_MS = 400;
/** A message that has not come this long after the last was sent is lost. */
const DRAIN_MS = 1500;

export interface Trial {
  rooms: number;
  /** From when a message was due to be sent until it was read. A lost one counts as infinite. */
  p99Ms: number;
  lost: number;
  cpuMicrosPerMessage: number;
  /** Shares of one core. */
  serverLoad: number;
  generatorLoad: number;
}

const micros = (): number => Math.round(performance.now() * 1000);

const ownCpuMicros = (): number => process.cpuUsage().user + process.cpuUsage().system;

/**
 * Open-loop load: every player sends at a fixed rate, at evenly spread times, whether or not the server keeps
 * up. A message carries the time at which it was due, so a generator that falls behind makes a result worse.
 */
export async function runTrial(relay: ServerProcess, rooms: number, seconds: number): Promise<Trial> {
  const clients: Client[] = (await relay.ensureRooms(rooms)).flat();
  const gapMicros = 1e6 / (clients.length * MESSAGES_PER_SECOND);
  const unmeasured = Math.round((WARM_UP_MS * 1000) / gapMicros);
  const delays = new Float64Array(Math.round((seconds * 1e6) / gapMicros)).fill(Infinity);
  const total = unmeasured + delays.length;
  const began = micros();
  const dueAt = (index: number): number => Math.round(began + index * gapMicros);
  const measuredFrom = dueAt(unmeasured);
  let [sent, received, misdelivered] = [0, 0, 0];
  clients.forEach((client, index) => {
    client.onDatagram = (stamp, bytes) => {
      if (stamp < measuredFrom) return;
      // The stamp tells who sent it. The two players of a room are neighbours in `clients`.
      const sender = Math.round((stamp - began) / gapMicros) % clients.length;
      if (sender !== (index ^ 1) || bytes !== MESSAGE_BYTES) misdelivered++;
      else delays[received++] = (micros() - stamp) / 1000;
    };
  });

  async function sendUpTo(count: number): Promise<void> {
    for (; sent < count; await sleep(1)) {
      const due = Math.min(count, (micros() - began) / gapMicros);
      for (; sent < due; sent++) clients[sent % clients.length].sendDatagram(dueAt(sent));
    }
  }

  await sendUpTo(unmeasured);
  const [serverBefore, ownBefore] = [relay.cpuMicros(), ownCpuMicros()];
  await sendUpTo(total);
  const deadline = Date.now() + DRAIN_MS;
  while (received < delays.length && Date.now() < deadline) await sleep(2);
  const [elapsed, own] = [micros() - measuredFrom, ownCpuMicros() - ownBefore];
  const before = await serverBefore;
  const server = (await relay.cpuMicros()) - before;
  for (const client of clients) client.onDatagram = null;
  assertWorkload(misdelivered === 0, 'whole messages, for the other player in the room only', {
    misdelivered,
  });
  return {
    rooms,
    p99Ms: quantile([...delays], 0.99),
    lost: delays.length - received,
    cpuMicrosPerMessage: server / received,
    serverLoad: server / elapsed,
    generatorLoad: own / elapsed,
  };
}

export function assertDelivered(title: string, { rooms, lost }: Trial): void {
  assertWorkload(lost === 0, `${title} to deliver every message at ${rooms} rooms`, { lost });
}
