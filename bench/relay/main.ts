import { execFileSync } from 'node:child_process';
import { median, progress, report, round } from '../harness/report.ts';
import { findCapacity, MAX_P99_MS, type Capacity } from './capacity.ts';
import { bareWs, glenhold, MESSAGE_BYTES, plainSocketIo } from './implementations.ts';
import { MESSAGES_PER_SECOND, runTrial } from './load.ts';
import { churn, footprint, footprintInPlay } from './memory.ts';
import { ServerProcess } from './server-process.ts';

const PLAN = process.argv.includes('--quick')
  ? { rounds: 1, trialSeconds: 1, searchSeconds: 10, churnedRooms: 2000 }
  : { rounds: 3, trialSeconds: 2.5, searchSeconds: 40, churnedRooms: 10_000 };
/** A message costs less the busier a server is, so all are compared at one load, which each can carry. */
const COMPARED_ROOMS = 200;

if (process.platform !== 'linux') {
  console.error('This benchmark needs Linux, where each player can have a loopback address of its own.');
  process.exit(1);
}
execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });

// This one then waits through the rest of the run, so that what it keeps about each address can expire.
const memoryServer = await ServerProcess.start(glenhold);
const empty = await footprint(memoryServer);
const at100Rooms = await footprintInPlay(memoryServer, 100);
const at1000Rooms = await footprintInPlay(memoryServer, 1000);
await churn(memoryServer, PLAN.churnedRooms);
const afterChurn = await footprint(memoryServer);
const churnEndedAt = Date.now();

const relays = await Promise.all([glenhold, plainSocketIo, bareWs].map((each) => ServerProcess.start(each)));
const costs = relays.map((): number[] => []);
// They take turns, so that a change in the machine's mood falls on all. The first turn is for the compiler.
for (let turn = 0; turn <= PLAN.rounds; turn++) {
  for (const [index, relay] of relays.entries()) {
    const { title } = relay.implementation;
    progress(`${title}: CPU at ${COMPARED_ROOMS} rooms`);
    const { cpuMicrosPerMessage, lost } = await runTrial(relay, COMPARED_ROOMS, turn ? PLAN.trialSeconds : 1);
    if (turn === 0) continue;
    if (lost > 0) throw new Error(`${title} lost ${lost} messages at only ${COMPARED_ROOMS} rooms.`);
    costs[index].push(cpuMicrosPerMessage);
  }
}

const capacities: Capacity[] = [];
for (const relay of relays) {
  capacities.push(await findCapacity(relay, PLAN.trialSeconds, PLAN.searchSeconds));
  await relay.stop();
}

const restSeconds = Math.round((Date.now() - churnEndedAt) / 1000);
const afterRest = await footprint(memoryServer);
await memoryServer.stop();

const results = relays.map(({ implementation }, index) => ({
  title: implementation.title,
  cpuMicrosPerMessage: round(median(costs[index])),
  roomsPerCore: capacities[index].held?.rooms ?? 0,
  ...capacities[index],
}));
const [ours, plain, ws] = results;
const costOver = (result: typeof ours, other: typeof ours): number =>
  round(result.cpuMicrosPerMessage / other.cpuMicrosPerMessage, 2);
const percent = (share: number): string => `${Math.round(share * 100)}%`;
const churned = `After ${PLAN.churnedRooms} came and went`;

report(
  {
    cpuVsPlainSocketIo: costOver(ours, plain),
    cpuVsWs: costOver(ours, ws),
    roomsPerCore: ours.roomsPerCore,
    limitedBy: ours.limitedBy,
    megabytes: { empty, at100Rooms, at1000Rooms, afterChurn, afterRest },
    churnedRooms: PLAN.churnedRooms,
    restSeconds,
    relays: { glenhold: ours, plainSocketIo: plain, ws },
  },
  [
    [`${MESSAGES_PER_SECOND} x ${MESSAGE_BYTES} B a second each way`, ...results.map(({ title }) => title)],
    [`CPU a message at ${COMPARED_ROOMS} rooms, µs`, ...results.map((each) => each.cpuMicrosPerMessage)],
    ['  against plain socket.io', ...results.map((each) => costOver(each, plain))],
    [`Rooms a core, p99 under ${MAX_P99_MS} ms`, ...results.map((each) => each.roomsPerCore)],
    ['  p99 there, ms', ...results.map(({ held }) => (held ? round(held.p99Ms) : '-'))],
    ['  CPU a message, µs', ...results.map(({ held }) => (held ? round(held.cpuMicrosPerMessage) : '-'))],
    ["  the server's core", ...results.map(({ held }) => (held ? percent(held.serverLoad) : '-'))],
    ["  the generator's core", ...results.map(({ held }) => (held ? percent(held.generatorLoad) : '-'))],
    ['  limited by the', ...results.map((each) => each.limitedBy)],
  ],
  [
    ["Glenhold's memory, MB", 'Heap', 'RSS'],
    ...Object.entries({
      Empty: empty,
      '100 rooms': at100Rooms,
      '1000 rooms': at1000Rooms,
      [churned]: afterChurn,
      [`  and ${restSeconds} s later`]: afterRest,
    }).map(([title, { heap, rss }]) => [title, heap, rss]),
  ],
);
