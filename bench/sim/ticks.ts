import { seededRandom } from '../../shared/netcode/random.ts';
import type { Input } from '../../shared/protocol/commands.ts';
import { Stage } from '../../shared/rules/match.ts';
import { ticks, toSteps } from '../../shared/rules/scale.ts';
import { step } from '../../shared/sim/step.ts';
import type { World } from '../../shared/sim/world.ts';
import { createBattle, unitsInWorld, WARM_UP_SECONDS } from '../harness/battle.ts';
import { mean, quantile } from '../harness/statistics.ts';
import { activityBetween, assertFighting, assertMoving, assertWorkload } from '../harness/workload.ts';
import { DetourCrowd, goalsOf } from './detour.ts';

export interface Case {
  units: number;
  /** `march` is the battle with combat off. `orders` is the battle with a player's orders added. */
  workload: 'battle' | 'march' | 'orders';
}

export interface Job {
  engine: 'glenhold' | 'detour';
  cases: Case[];
  seconds: number;
}

export interface TickTimes {
  meanMs: number;
  p99Ms: number;
  /** Of the units or agents, the share that moves over 0.5 m in a second. */
  movingShare: number;
}

/** Plays one second, and returns the milliseconds of each tick and the share of units that moved. */
type PlaySecond = () => { tickMs: number[]; movingShare: number };

function timed(work: () => unknown): number {
  const began = performance.now();
  work();
  return performance.now() - began;
}

function createCase({ units, workload }: Case): World {
  const world = createBattle(units);
  // Outside the fighting stage nobody picks a target, so nothing is thrown.
  if (workload === 'march') world.match.stage = Stage.interval;
  return world;
}

/** Twice a second, 64 units of one army are sent to the far side of the map, which needs a new flow field. */
function ordersFor({ match, units }: World, random: () => number): Input[] {
  if (match.tick % ticks(0.5) !== 0) return [];
  const first = 2 * Math.floor((random() * (units.alive.length - 128)) / 2);
  const slots = Array.from({ length: 64 }, (_, index) => first + 2 * index);
  const place = { x: toSteps(30 + random() * 196), z: toSteps(units.z[first] > 128 ? 30 : 226) };
  return [{ seat: 0, seenTick: match.tick, command: { type: 'move', units: slots, queue: false, ...place } }];
}

function glenholdPlayer(each: Case): PlaySecond {
  const { units, workload } = each;
  const world = createCase(each);
  const random = seededRandom(1);
  for (let left = ticks(WARM_UP_SECONDS); left > 0; left--) step(world);
  return () => {
    const before = unitsInWorld(world);
    const errors: unknown[] = [];
    const tickMs = Array.from({ length: ticks(1) }, () => {
      const inputs = workload === 'orders' ? ordersFor(world, random) : [];
      return timed(() => errors.push(...step(world, inputs).errors));
    });
    assertWorkload(!errors.some(Boolean), 'every order to be carried out', errors);
    const activity = activityBetween(before, unitsInWorld(world));
    (workload === 'march' ? assertMoving : assertFighting)(units, activity);
    assertWorkload(workload !== 'march' || activity.hurt === 0, 'no combat on the march', activity);
    return { tickMs, movingShare: activity.moving / activity.alive };
  };
}

async function detourPlayer(each: Case): Promise<PlaySecond> {
  const world = createCase(each);
  const crowd = await DetourCrowd.create(world);
  const play: PlaySecond = () => {
    const before = crowd.units();
    // The World runs a second ahead, so that its ticks do not evict DetourCrowd's data from the caches.
    const goals = Array.from({ length: ticks(1) }, () => step(world) && goalsOf(world));
    const tickMs = goals.map((tick) => {
      crowd.follow(tick);
      return timed(() => crowd.step());
    });
    const activity = activityBetween(before, crowd.units());
    if (world.match.tick > ticks(WARM_UP_SECONDS)) assertMoving(each.units, activity);
    return { tickMs, movingShare: activity.moving / activity.alive };
  };
  // The same warm-up as ours, in which WebAssembly is optimised and the first paths are found.
  for (let left = WARM_UP_SECONDS; left > 0; left--) play();
  return play;
}

/** Times each case. They alternate a second at a time, so that a slow period on the machine affects all alike. */
export async function timeTicks({ engine, cases, seconds }: Job): Promise<TickTimes[]> {
  const players: PlaySecond[] = [];
  for (const each of cases)
    players.push(engine === 'detour' ? await detourPlayer(each) : glenholdPlayer(each));
  const results = Array.from({ length: seconds }, () => players.map((play) => play()));
  return cases.map((_, index) => {
    const tickMs = results.flatMap((second) => second[index].tickMs);
    const movingShare = mean(results.map((second) => second[index].movingShare));
    return { meanMs: mean(tickMs), p99Ms: quantile(tickMs, 0.99), movingShare };
  });
}
