import { setTimeout as sleep } from 'node:timers/promises';
import { io } from 'socket.io-client';
import { saveCheckpoint } from '../../shared/master/checkpoint.ts';
import { seededRandom } from '../../shared/netcode/random.ts';
import type { JoinReply } from '../../shared/protocol/room-events.ts';
import { socketParser } from '../../shared/protocol/socket-parser.ts';
import { TICK_MS } from '../../shared/rules/scale.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import { BuiltServer } from '../dedicated/built-server.ts';
import { SocketPlayer, TerrainCache } from '../dedicated/socket-player.ts';
import { readOptions } from '../harness/options.ts';
import { progress, report } from '../harness/report.ts';
import { quantile, round } from '../harness/statistics.ts';
import { against, TARGET_HEADING } from '../harness/table.ts';
import { assertWorkload } from '../harness/workload.ts';
import { CASES, type Case } from './cases.ts';

// Filled in by the build; see vite.config.ts.
declare const WIRE_VERSION: string;

const [WARM_UP_MS, COUNT_MS] = readOptions().quick ? [3000, 3000] : [5000, 15_000];
const now = (): number => performance.now();
const terrains = new TerrainCache();

type Result = Record<'ticksPerSecond' | 'p99LateMs' | 'ownTicksPerSecond' | 'cpuPercent', number>;

async function startMatch(
  url: string,
  settings: MatchSettings,
  seats: number,
  ended: AbortSignal,
): Promise<SocketPlayer[]> {
  const players: SocketPlayer[] = [];
  const options = { transports: ['websocket'], parser: socketParser, auth: { version: WIRE_VERSION } };
  const sockets = Array.from({ length: seats }, () => io(url, { ...options, forceNew: true }));
  let code = '';
  for (const [page, socket] of sockets.entries()) {
    ended.addEventListener('abort', () => socket.disconnect());
    const request = { name: '', page, settings, isDedicated: true, code, seats: [], ticket: null };
    const player = new SocketPlayer(socket, page, now, terrains);
    const entry = (await socket.emitWithAck(code ? 'join' : 'host', request)) as JoinReply;
    if ('error' in entry) throw new Error(`The server said: ${entry.error}`);
    code = entry.room.code;
    players[entry.seat] = player;
    await socket.emitWithAck('ready', { ready: true });
  }
  await sockets[0].emitWithAck('start', {});
  return players;
}

/** Two rooms on one thread, from the same World. Every seat of one gives an order in every tick. */
async function measure({ title, world: makeWorld, seats, orders, refusal }: Case): Promise<Result> {
  progress(title);
  const world = makeWorld();
  const server = await BuiltServer.start(2, saveCheckpoint(world), ['--master-threads', '1']);
  const ended = new AbortController();
  const [neighbour] = await startMatch(server.url, world.settings, 1, ended.signal);
  const players = await startMatch(server.url, world.settings, seats, ended.signal);
  const random = seededRandom(1);
  let turn = 0;
  const timer = setInterval(() => {
    neighbour.replica?.poll();
    for (const [seat, { replica }] of players.entries()) {
      const snapshot = replica?.receiver.newest;
      const command = snapshot && orders(seat, turn, snapshot, random);
      if (command) replica.command(command, snapshot.tick);
      replica?.poll();
    }
    turn++;
  }, TICK_MS);
  try {
    await sleep(WARM_UP_MS);
    const arrivals = [neighbour, players[0]].map((player) => {
      const seen: { tick: number; atMs: number }[] = [];
      player.onSnapshot = ({ tick }) => seen.push({ tick, atMs: now() });
      return seen;
    });
    const before = await server.read();
    await sleep(COUNT_MS);
    const after = await server.read();
    const reasons = players[0].notices.flatMap((notice) => ('reason' in notice ? notice.reason : []));
    assertWorkload(!refusal || reasons.includes(refusal), `orders refused as ${refusal}`, reasons);
    assertWorkload(after.running === 2 && after.restarts === 0, 'both masters to run', after);
    const [ticksPerSecond, ownTicksPerSecond] = arrivals.map((seen) => {
      const [first, last] = [seen[0], seen[seen.length - 1]];
      return round((1000 * (last.tick - first.tick)) / (last.atMs - first.atMs));
    });
    const offsets = arrivals[0].map(({ tick, atMs }) => atMs - tick * TICK_MS);
    return {
      ticksPerSecond,
      ownTicksPerSecond,
      p99LateMs: round(quantile(offsets, 0.99) - Math.min(...offsets), 0),
      cpuPercent: round((100 * (after.cpuMs - before.cpuMs)) / (after.atMs - before.atMs), 0),
    };
  } finally {
    clearInterval(timer);
    ended.abort();
    await server.close();
  }
}

const results: Record<string, Result> = {};
for (const [name, each] of Object.entries(CASES)) results[name] = await measure(each);
await report('neighbour', {
  json: results,
  tables: [
    {
      caption:
        'Ticks a second in a quiet room, while every seat of another room on its thread gives 30 orders a second:',
      rows: [
        ['Orders', ...TARGET_HEADING, 'ms late, p99', 'Ticks a second in their own room', '% of a core'],
        ...Object.entries(results).map(([name, result]) => [
          CASES[name].title,
          ...against(result.ticksPerSecond, { atLeast: 29 }),
          result.p99LateMs,
          result.ownTicksPerSecond,
          result.cpuPercent,
        ]),
      ],
    },
  ],
});
