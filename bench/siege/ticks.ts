import { measureCapacity } from '../../shared/master/speed-test.ts';
import { length, MAP_MIDDLE, ticks } from '../../shared/rules/scale.ts';
import { step } from '../../shared/sim/step.ts';
import type { World } from '../../shared/sim/world.ts';
import { mean, quantile } from '../harness/statistics.ts';
import { activityBetween, assertWorkload } from '../harness/workload.ts';
import { DetourCrowd, goalsOf } from '../sim/detour.ts';
import { createSiege, HEIGHT_TICK, SEATS, type Job } from './workload.ts';

export interface TickTimes {
  meanMs: number;
  p99Ms: number;
  /** What the lobby's measurement says of this machine. */
  capacity?: number;
}

const DETOUR_WARM_UP_TICKS = ticks(5);
/** DetourCrowd has no walls, so its agents are sent to places in the ring where the horde stands. */
const RING = { innerMetres: 33, depthMetres: 28 };

function timed(work: () => unknown): number {
  const began = performance.now();
  work();
  return performance.now() - began;
}

function playTo(units: number, tick: number): World {
  const world = createSiege(units);
  step(
    world,
    SEATS.map((seat) => ({ seat, seenTick: 0, command: { type: 'arrive' } })),
  );
  while (world.match.tick < tick) step(world);
  return world;
}

const summarise = (tickMs: number[]): TickTimes => ({ meanMs: mean(tickMs), p99Ms: quantile(tickMs, 0.99) });

/** The simulation alone. */
export function timeSteps({ units, seconds }: Job): TickTimes {
  const capacity = measureCapacity(() => performance.now());
  const world = playTo(units, HEIGHT_TICK);
  return { ...summarise(Array.from({ length: ticks(seconds) }, () => timed(() => step(world)))), capacity };
}

export async function timeDetour({ units, seconds }: Job): Promise<TickTimes> {
  const world = playTo(units, HEIGHT_TICK - DETOUR_WARM_UP_TICKS);
  const crowd = await DetourCrowd.create(world);
  const kept = { ...goalsOf(world), generation: new Int16Array(units).fill(-1) };
  function tick(): number {
    step(world);
    const now = goalsOf(world);
    for (let slot = 0; slot < units; slot++) {
      if (!now.alive[slot] || kept.generation[slot] === now.generation[slot]) continue;
      const [dx, dz] = [now.x[slot] - MAP_MIDDLE, now.z[slot] - MAP_MIDDLE];
      const scale = (RING.innerMetres + (slot % RING.depthMetres)) / (length(dx, dz) || 1);
      [kept.goalX[slot], kept.goalZ[slot]] = [MAP_MIDDLE + dx * scale, MAP_MIDDLE + dz * scale];
      kept.generation[slot] = now.generation[slot];
    }
    crowd.follow({ ...now, goalX: kept.goalX, goalZ: kept.goalZ });
    return timed(() => crowd.step());
  }
  for (let left = DETOUR_WARM_UP_TICKS; left > 0; left--) tick();
  const before = crowd.units();
  const tickMs = Array.from({ length: ticks(seconds) }, tick);
  const activity = activityBetween(before, crowd.units());
  assertWorkload(
    activity.alive > 0.9 * units && activity.moving > 0.1 * units,
    'as many agents, and some walking',
    activity,
  );
  return summarise(tickMs);
}
