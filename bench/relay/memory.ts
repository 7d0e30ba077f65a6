import { setTimeout as sleep } from 'node:timers/promises';
import { progress } from '../harness/report.ts';
import { round } from '../harness/statistics.ts';
import { assertWorkload } from '../harness/workload.ts';
import { leave } from './implementations.ts';
import { runTrial } from './load.ts';
import { repeat, type ServerProcess } from './server-process.ts';

/** In megabytes, after a garbage collection. The heap includes buffers. */
export interface Footprint {
  heap: number;
  rss: number;
}

export async function footprint(relay: ServerProcess): Promise<Footprint> {
  const { heapUsed, arrayBuffers, rss } = await relay.memory();
  return { heap: round((heapUsed + arrayBuffers) / 1e6), rss: round(rss / 1e6) };
}

async function assertOpenRooms({ port }: ServerProcess, expected: number): Promise<void> {
  const { rooms } = (await (await fetch(`http://127.0.0.1:${port}/healthz`)).json()) as { rooms: number };
  assertWorkload(rooms === expected, `${expected} open rooms`, rooms);
}

export async function footprintInPlay(relay: ServerProcess, rooms: number): Promise<Footprint> {
  progress(`Memory: ${rooms} rooms`);
  await runTrial(relay, rooms, 1);
  await assertOpenRooms(relay, rooms);
  return footprint(relay);
}

/** Closes Glenhold's open rooms, and then starts and leaves more, until `rooms` have been closed in all. */
export async function churn(relay: ServerProcess, rooms: number): Promise<void> {
  progress(`Memory: ${rooms} rooms come and go`);
  const open = relay.rooms.splice(0);
  await repeat(rooms, async () => leave(open.pop() ?? (await relay.openRoom())));
  await sleep(200);
  await assertOpenRooms(relay, 0);
}
