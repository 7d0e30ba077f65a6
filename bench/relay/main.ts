import { exitWith, readOptions } from '../harness/options.ts';
import { buildGame } from '../harness/processes.ts';
import { progress, report } from '../harness/report.ts';
import { median, ratioSpread, round, spread, type Spread } from '../harness/statistics.ts';
import { against, TARGET_HEADING, type Cell } from '../harness/table.ts';
import { findCapacity, MAX_P99_MS, type Capacity } from './capacity.ts';
import { bareWs, glenhold, plainSocketIo, tunedSocketIo } from './implementations.ts';
import { assertDelivered, runTrial } from './load.ts';
import { churn, footprint, footprintInPlay } from './memory.ts';
import { ServerProcess } from './server-process.ts';

const PLAN = readOptions().quick
  ? { runs: 1, warmUpSeconds: 0.5, trialSeconds: 0.5, searchSeconds: 1, churnedRooms: 1000 }
  : { runs: 3, warmUpSeconds: 2, trialSeconds: 2.5, searchSeconds: 40, churnedRooms: 10_000 };
/** A message costs less the busier a server is, so all are compared at one load, which each can carry. */
const COMPARED_ROOMS = 200;
const IMPLEMENTATIONS = { glenhold, plainSocketIo, tunedSocketIo, ws: bareWs };

type Name = keyof typeof IMPLEMENTATIONS;

interface Result extends Capacity {
  title: string;
  cpuMicrosPerMessage: number;
  roomsPerCore: number;
}

if (process.platform !== 'linux')
  exitWith('This benchmark needs Linux, where each player can have a loopback address of its own.');
buildGame();

// This server then idles through the rest of the run, so that its counts for each address can expire.
const memoryServer = await ServerProcess.start(glenhold);
const empty = await footprint(memoryServer);
const at100Rooms = await footprintInPlay(memoryServer, 100);
const at1000Rooms = await footprintInPlay(memoryServer, 1000);
await churn(memoryServer, PLAN.churnedRooms);
const afterChurn = await footprint(memoryServer);
const churnEndedAt = Date.now();

// Each run of each server is a new process. They alternate, so that a slow period on the machine affects all alike.
const names = Object.keys(IMPLEMENTATIONS) as Name[];
const costs: Record<Name, number[]> = { glenhold: [], plainSocketIo: [], tunedSocketIo: [], ws: [] };
const roomsHeld: Record<Name, number[]> = { glenhold: [], plainSocketIo: [], tunedSocketIo: [], ws: [] };
const relays = {} as Record<Name, Result>;
for (let run = 1; run <= PLAN.runs; run++) {
  for (const name of names) {
    const { title } = IMPLEMENTATIONS[name];
    progress(`${title}: CPU at ${COMPARED_ROOMS} rooms, run ${run} of ${PLAN.runs}`);
    const server = await ServerProcess.start(IMPLEMENTATIONS[name]);
    await runTrial(server, COMPARED_ROOMS, PLAN.warmUpSeconds);
    const trial = await runTrial(server, COMPARED_ROOMS, PLAN.trialSeconds);
    assertDelivered(title, trial);
    costs[name].push(trial.cpuMicrosPerMessage);
    if (run === PLAN.runs || name === 'glenhold' || name === 'ws') {
      const capacity = await findCapacity(server, PLAN.trialSeconds, PLAN.searchSeconds);
      const cpuMicrosPerMessage = round(median(costs[name]));
      roomsHeld[name].push(capacity.held?.rooms ?? 0);
      relays[name] = { title, cpuMicrosPerMessage, roomsPerCore: median(roomsHeld[name]), ...capacity };
    }
    await server.stop();
  }
}

const restSeconds = Math.round((Date.now() - churnEndedAt) / 1000);
const afterRest = await footprint(memoryServer);
await memoryServer.stop();

const cpuVs = (peer: Name): Spread => ratioSpread(costs.glenhold, costs[peer]);
const spreads = {
  cpuVsPlainSocketIo: cpuVs('plainSocketIo'),
  cpuVsTunedSocketIo: cpuVs('tunedSocketIo'),
  cpuVsWs: cpuVs('ws'),
  roomsVsWs: ratioSpread(roomsHeld.glenhold, roomsHeld.ws),
};
const megabytes = { empty, at100Rooms, at1000Rooms, afterChurn, afterRest };
const percent = (share: number): string => `${Math.round(share * 100)}%`;
const row = (title: string, cell: (result: Result) => Cell): Cell[] => [
  title,
  ...names.map((name) => cell(relays[name])),
];

await report('relay', {
  json: {
    cpuVsPlainSocketIo: spreads.cpuVsPlainSocketIo.median,
    cpuVsTunedSocketIo: spreads.cpuVsTunedSocketIo.median,
    cpuVsWs: spreads.cpuVsWs.median,
    roomsVsWs: spreads.roomsVsWs.median,
    spreads,
    roomsPerCore: relays.glenhold.roomsPerCore,
    limitedBy: relays.glenhold.limitedBy,
    megabytes,
    churnedRooms: PLAN.churnedRooms,
    restSeconds,
    relays,
  },
  tables: [
    {
      caption: `Over ${PLAN.runs} runs, of which only the last searches socket.io's capacity. The last four rows are from that one:`,
      rows: [
        row('Measure', ({ title }) => title),
        [`µs of CPU a message, at ${COMPARED_ROOMS} rooms`, ...names.map((name) => spread(costs[name], 0))],
        [
          `Rooms a core, with the p99 under ${MAX_P99_MS} ms`,
          ...names.map((name) => spread(roomsHeld[name], 0)),
        ],
        row('p99 there, ms', ({ held }) => (held ? round(held.p99Ms) : '')),
        row("The server's core there", ({ held }) => (held ? percent(held.serverLoad) : '')),
        row("The load generator's core there", ({ held }) => (held ? percent(held.generatorLoad) : '')),
        row('Limited by the', ({ limitedBy }) => limitedBy),
      ],
    },
    {
      caption: "Glenhold's figures, over each peer's:",
      rows: [
        ['Measure', ...TARGET_HEADING, 'The peer does not'],
        [
          `CPU a message: ${plainSocketIo.title}`,
          ...against(spreads.cpuVsPlainSocketIo, { atMost: 0.75 }),
          'Check seats, limit rates or count metrics',
        ],
        [`CPU a message: ${tunedSocketIo.title}`, ...against(spreads.cpuVsTunedSocketIo), 'The same'],
        [
          `CPU a message: ${bareWs.title} (aim 1)`,
          ...against(spreads.cpuVsWs),
          'The same; nor has it heartbeats, events or acknowledgements',
        ],
        [
          `Rooms a core: ${bareWs.title} (aim 1)`,
          ...against(spreads.roomsVsWs, { atLeast: 0.8 }),
          'The same',
        ],
      ],
    },
    {
      caption: "Glenhold's MB, after a garbage collection:",
      rows: [
        [
          '',
          'Empty',
          '100 rooms',
          '1000 rooms',
          `${PLAN.churnedRooms} have come and gone`,
          `${restSeconds} s later`,
        ],
        ['Heap', ...Object.values(megabytes).map(({ heap }) => heap)],
        ['Resident', ...Object.values(megabytes).map(({ rss }) => rss)],
      ],
    },
  ],
});
