import { dedicated, remote } from '../../shared/master/receiver-profile.ts';
import { DEFAULT_SETTINGS } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import { addFollower } from '../../shared/modes/skirmish/bands.ts';
import { chieftainSlot, DEFAULT_SKIRMISH } from '../../shared/modes/skirmish/rules.ts';
import type { SkirmishWorld } from '../../shared/modes/skirmish/world.ts';
import { seededRandom } from '../../shared/netcode/random.ts';
import { living } from '../../shared/netcode/replication/snapshot.ts';
import type { Command } from '../../shared/protocol/commands.ts';
import { formatOf } from '../../shared/protocol/format.ts';
import type { Replica } from '../../shared/replica/replica.ts';
import { MAP_MIDDLE, MAX_SEATS, TICK_HZ, ticks } from '../../shared/rules/scale.ts';
import { capture } from '../../shared/sim/capture.ts';
import { inSteps } from '../../shared/terrain/mesh.ts';
import { HeadlessMatch } from '../../shared/testing/headless-match.ts';
import { unitsInWorld } from '../harness/battle.ts';
import { sum } from '../harness/statistics.ts';
import { activityBetween, assertFighting, meanActivity, type Activity } from '../harness/workload.ts';
import { sliced } from './codecs/glenhold.ts';
import { IpCounter, type Route } from './ip-counter.ts';
import { FAIR } from './workload.ts';

const CLICKS_PER_SECOND = 8;
const LONG_WAIT_MS = 150;
/** Long enough for the sides to meet. */
const MARCH_SECONDS = 22;
/** Six full bands. */
const MELEE_UNITS = MAX_SEATS * (DEFAULT_SKIRMISH.maxFollowers + 1);

export interface Melee {
  /** Averages. */
  alive: number;
  projectiles: number;
  /** For the player with the most traffic: whole IP packets, and the transport's acks of those that go the other way. */
  receivedKbits: Record<Route, number>;
  sentKbits: Record<Route, number>;
  /** For the player who receives fewest. */
  snapshotsPerSecond: number;
  /** For the player with the most: how often nothing was applied for over 150 ms. */
  longWaits: number;
  /** The first player's positions, and the same if each slice were coded against the one before, acknowledged or not. */
  positionKbits: Record<'sent' | 'chained', number>;
}

/** Replaces the dead at once, so that every slot stays in the fight. */
function keepBandsFull(world: SkirmishWorld): void {
  const { units, bands } = world;
  for (let seat = 0; seat < MAX_SEATS; seat++) {
    const slot = chieftainSlot(seat);
    bands.strength[seat] = DEFAULT_SKIRMISH.maxFollowers;
    bands.returnTick[seat] = Math.min(bands.returnTick[seat], world.match.tick);
    if (units.alive[slot]) addFollower(world, seat, 'scotsman', { x: units.x[slot], z: units.z[slot] });
  }
}

/** An order for a whole band, to a random point near the middle of the map. */
function click(replica: Replica, seat: number, random: () => number): Command[] {
  const list = replica.receiver.newest?.units;
  const units = list ? living(list).filter((slot) => list.seat[slot] === seat) : [];
  const [x, z] = [0, 1].map(() => MAP_MIDDLE + (random() - 0.5) * 40);
  return units.length > 0 ? [{ type: 'move', units, queue: false, ...inSteps({ x, z }) }] : [];
}

/** The busiest Skirmish: six full bands on the move and in one fight, with every player clicking fast. */
export function runMelee(
  seconds: number,
  isSuccessor: boolean,
  { conditions, profile: changes } = FAIR,
): Melee {
  const world = createWorld({ ...DEFAULT_SETTINGS, mode: 'skirmish', rate: 30 }) as SkirmishWorld;
  const match = new HeadlessMatch(world);
  const random = seededRandom(1);
  const arrivals = Array.from({ length: MAX_SEATS }, (): number[] => []);
  const profile = { ...(isSuccessor ? remote : dedicated)(world.settings), ...changes };
  const players = arrivals.map((times, seat) =>
    match.join(seat, conditions, { onSnapshot: () => times.push(match.nowMs) }, profile),
  );
  const replicas = players.map(({ replica }) => replica);
  const tick = (): void => {
    match.tick();
    keepBandsFull(world);
    replicas.forEach((replica, seat) => {
      if (((world.match.tick + seat) * CLICKS_PER_SECOND) % TICK_HZ >= CLICKS_PER_SECOND) return;
      for (const command of click(replica, seat, random))
        replica.command(command, replica.receiver.newest?.tick);
    });
  };
  for (let left = ticks(MARCH_SECONDS); left > 0; left--) tick();

  const before = replicas.map(({ counts }) => counts.snapshots);
  for (const times of arrivals) times.length = 0;
  const [down, up] = (['masterLink', 'link'] as const).map((end) =>
    players.map((player) => new IpCounter(player[end], () => match.nowMs)),
  );
  const positionsBefore = replicas[0].bytes.positions;
  const trace = [capture(world)];
  let [alive, projectiles] = [0, 0];
  let earlier = unitsInWorld(world);
  const activities: Activity[] = [];
  for (let left = ticks(seconds); left > 0; left--) {
    tick();
    trace.push(capture(world));
    if (left % TICK_HZ === 1) {
      const later = unitsInWorld(world);
      activities.push(activityBetween(earlier, later));
      earlier = later;
    }
    alive += sum(world.units.alive) / ticks(seconds);
    projectiles += sum(world.projectiles.alive) / ticks(seconds);
  }

  assertFighting(MELEE_UNITS, meanActivity(activities));

  const most = (counters: IpCounter[]): Record<Route, number> => {
    const on = (route: Route): number =>
      Math.max(...counters.map((counter) => counter.kbits(seconds)[route]));
    return { direct: on('direct'), turn: on('turn'), relay: on('relay') };
  };
  const chain = sliced(trace, formatOf(world));
  const chainedBits = sum(trace.map((_, index) => chain.transmit(index)).slice(1));
  return {
    positionKbits: {
      sent: ((replicas[0].bytes.positions - positionsBefore) * 8) / seconds / 1000,
      chained: chainedBits / seconds / 1000,
    },
    alive,
    projectiles,
    receivedKbits: most(down),
    sentKbits: most(up),
    snapshotsPerSecond:
      Math.min(...replicas.map(({ counts }, seat) => counts.snapshots - before[seat])) / seconds,
    longWaits: Math.max(
      ...arrivals.map((times) => times.filter((at, index) => at - times[index - 1] > LONG_WAIT_MS).length),
    ),
  };
}
