import { Camera } from '../../game/view/camera.ts';
import { remote, type ReceiverProfile } from '../../shared/master/receiver-profile.ts';
import type { SourceSnapshot } from '../../shared/netcode/replication/snapshot.ts';
import type { NetworkConditions } from '../../shared/netcode/transport/network-simulator.ts';
import { length, STEPS_PER_METRE, TICK_HZ, ticks } from '../../shared/rules/scale.ts';
import { capture } from '../../shared/sim/capture.ts';
import { navigationOf, type World } from '../../shared/sim/world.ts';
import type { Snapshot } from '../../shared/state/snapshot.ts';
import { HeadlessMatch, type HeadlessPlayer } from '../../shared/testing/headless-match.ts';
import { assertTraceIsBattle, createBattle, TRACE_RATE } from '../harness/battle.ts';
import { sum } from '../harness/statistics.ts';
import { assertWorkload } from '../harness/workload.ts';
import { Accuracy, History } from './accuracy.ts';
import { IpCounter, type Route } from './ip-counter.ts';

/** Guests join after this. Until then the log stands in for checkpoints, and the traffic is lower than in steady state. */
const OPENING_SECONDS = 20;
const SETTLING_SECONDS = 10;

export interface Guest {
  conditions: Partial<NetworkConditions>;
  profile?: Partial<ReceiverProfile>;
  /** Whether to interpolate every frame, and compare the result with the master's World. */
  draws?: boolean;
  /** Its camera's distance from the front, at 1080p. Without a camera, the whole map is held to 4 cm. */
  cameraMetres?: number;
}

/**
 * Half of a 100 ms round trip. With exactly 50, an ack would come at the very moment of the next snapshot, and rounding
 * would decide whether it is in time for it. On a real network it never is.
 */
export const ONE_WAY_MS = 50.01;
/** A round trip of 100 ms; and of 150 ms, with 5% loss and up to 30 ms of jitter each way. */
export const FAIR: Guest = { conditions: { delayMs: ONE_WAY_MS } };
export const ROUGH: Guest = { conditions: { delayMs: 60, jitterMs: 30, loss: 0.05 } };

export interface Received {
  /** Whole IP packets that arrive at the guest. */
  kbits: Record<Route, number>;
  /** Of that, by purpose. The rest is headers and acks. */
  parts: Record<'positions' | 'launches' | 'health' | 'checkpoints', number>;
  positionBytes: number;
  snapshotsPerSecond: number;
  /** From joining until it had a checkpoint, and so could take the match over. */
  successorSeconds: number;
  resyncs: number;
  accuracy: Accuracy;
}

export interface Run {
  /** The master's own snapshots, ten a second. */
  trace: SourceSnapshot<Snapshot>[];
  /** Averages: units alive, units that move over 0.5 m in a second, projectiles in flight. */
  alive: number;
  moving: number;
  projectiles: number;
  /** Units whose position differs from the snapshot before, summed over the trace. */
  moves: number;
  guests: Received[];
}

function countMoved({ units: from }: Snapshot, { units: to }: Snapshot, steps: number): number {
  const isSame = (slot: number): boolean =>
    from.alive[slot] > 0 && from.generation[slot] === to.generation[slot];
  const hasMoved = (slot: number): boolean =>
    length(to.x[slot] - from.x[slot], to.z[slot] - from.z[slot]) > steps;
  return to.alive.filter((alive, slot) => alive && isSame(slot) && hasMoved(slot)).length;
}

const totalsOf = ({ replica }: HeadlessPlayer): Record<string, number> => ({
  ...replica.connection.counts,
  ...replica.bytes,
  ...replica.counts,
});

/** A 1080p camera on the middle of the front. */
export function cameraOnFront(world: World, metres: number): Camera {
  const camera = new Camera(navigationOf(world).terrain);
  camera.resize(1920, 1080);
  camera.metres = metres;
  camera.update(Infinity);
  return camera;
}

/** One Great Battle in steady state, as up to six guests receive it at once. */
export function runBattle(units: number, seconds: number, guests: Guest[]): Run {
  const world = createBattle(units);
  const match = new HeadlessMatch(world);
  const history = new History(world);
  const cameras = guests.map(({ cameraMetres }) =>
    cameraMetres ? cameraOnFront(world, cameraMetres) : null,
  );
  const accuracies = cameras.map((camera) => new Accuracy(history, camera));
  let isMeasuring = false;
  const tick = (): void => {
    match.tick();
    history.record();
  };
  for (let left = ticks(OPENING_SECONDS); left > 0; left--) tick();
  const players = guests.map(({ conditions, profile }, seat) =>
    match.join(
      seat,
      conditions,
      { onSnapshot: (it) => isMeasuring && accuracies[seat].recordDecoded(it) },
      { ...remote(world.settings), ...profile },
    ),
  );
  players.forEach(({ replica }, seat) => cameras[seat] && replica.reportCamera(cameras[seat].report));
  // Beside slices a checkpoint is sent once, and beside whole snapshots over and over.
  const isSteady = ({ replica: { successor, connection } }: HeadlessPlayer, seat: number): boolean =>
    guests[seat].profile?.isSuccessor === false ||
    (guests[seat].profile?.exact ? connection.counts.trickledIn > 0 : successor.state !== null);
  const joinedTick = world.match.tick;
  const readyTicks = players.map(() => 0);
  while (!players.every(isSteady)) {
    tick();
    players.forEach(
      ({ replica }, seat) => (readyTicks[seat] ||= replica.successor.state ? world.match.tick : 0),
    );
  }
  for (let left = ticks(SETTLING_SECONDS); left > 0; left--) {
    tick();
    players.forEach(({ replica }, seat) => guests[seat].draws && replica.draw());
  }

  isMeasuring = true;
  const before = players.map(totalsOf);
  const counters = players.map(({ masterLink }) => new IpCounter(masterLink, () => match.nowMs));
  const trace: SourceSnapshot<Snapshot>[] = [];
  let projectiles = 0;
  for (let left = ticks(seconds); left > 0; left--) {
    tick();
    projectiles += sum(world.projectiles.alive) / ticks(seconds);
    if (world.match.tick % ticks(1 / TRACE_RATE) === 0) trace.push(capture(world));
    players.forEach(({ replica }, seat) => {
      if (guests[seat].draws) accuracies[seat].recordDrawn(replica);
    });
  }

  assertTraceIsBattle(units, trace);
  assertWorkload(projectiles > Math.min(800, units * 0.75), 'projectiles in flight', projectiles);
  players.forEach(({ replica }, seat) => {
    const perSecond = (replica.counts.snapshots - before[seat].snapshots) / seconds;
    assertWorkload(perSecond >= TRACE_RATE / 4, 'snapshots to reach every guest', perSecond);
  });

  const moved = (back: number, steps: number): number[] =>
    trace.slice(back).map((snapshot, index) => countMoved(trace[index], snapshot, steps));
  return {
    trace,
    alive: sum(trace.map((snapshot) => sum(snapshot.units.alive))) / trace.length,
    moving: sum(moved(TRACE_RATE, STEPS_PER_METRE / 2)) / (trace.length - TRACE_RATE),
    projectiles,
    moves: sum(moved(1, 0)),
    guests: players.map((player, seat) => {
      const increase = (name: string): number => totalsOf(player)[name] - before[seat][name];
      const rate = (bytes: number): number => (bytes * 8) / seconds / 1000;
      const [positions, launches, health, checkpoints] = [
        'positions',
        'launches',
        'health',
        'trickledIn',
      ].map((name) => rate(increase(name)));
      return {
        kbits: counters[seat].kbits(seconds),
        parts: { positions, launches, health, checkpoints },
        positionBytes: increase('positions'),
        snapshotsPerSecond: increase('snapshots') / seconds,
        successorSeconds: (readyTicks[seat] - joinedTick) / TICK_HZ,
        resyncs: player.replica.counts.resyncs,
        accuracy: accuracies[seat],
      };
    }),
  };
}
