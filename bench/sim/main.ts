import { USUAL_SETTINGS } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import type { Input } from '../../shared/protocol/commands.ts';
import { seededRandom } from '../../shared/rules/random.ts';
import { ticks, toSteps } from '../../shared/rules/scale.ts';
import { step } from '../../shared/sim/step.ts';
import type { World } from '../../shared/sim/world.ts';
import { progress, quantile, report, round } from '../harness/report.ts';
import { DetourTwin, momentOf } from './detour.ts';

const SIZES = [256, 1024, 2048, 2560, 4096];
const WARM_UP_TICKS = ticks(10);
/** The sizes take turns of a second each, so that a busy moment on the machine falls on all alike. */
const TURNS = 30;

function timed(work: () => unknown): number {
  const began = performance.now();
  work();
  return performance.now() - began;
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function battleOf(units: number): World {
  const world = createWorld({ ...USUAL_SETTINGS, mode: 'battle', units });
  for (let left = WARM_UP_TICKS; left > 0; left--) step(world);
  return world;
}

/** Twice a second, 64 of an army are sent to the far side of the map, which takes a new flow field each time. */
function ordersFor({ match, units }: World, random: () => number): Input[] {
  if (match.tick % ticks(0.5) !== 0) return [];
  const first = 2 * Math.floor((random() * (units.alive.length - 128)) / 2);
  const slots = Array.from({ length: 64 }, (_, index) => first + 2 * index);
  const place = { x: toSteps(30 + random() * 196), z: toSteps(units.z[first] > 128 ? 30 : 226) };
  return [{ seat: 0, seenTick: match.tick, command: { type: 'move', units: slots, queue: false, ...place } }];
}

const worlds = SIZES.map(battleOf);
const ordered = battleOf(2048);
const twinned = battleOf(1024);
const twin = await DetourTwin.of(twinned);
const random = seededRandom(1);
const times = worlds.map((): number[] => []);
const [orderedTimes, detourTimes, walkingShares]: number[][] = [[], [], []];
for (let turn = 0; turn < TURNS; turn++) {
  progress(`Second ${turn + 1} of ${TURNS}`);
  for (let left = ticks(1); left > 0; left--)
    orderedTimes.push(timed(() => step(ordered, ordersFor(ordered, random))));
  worlds.forEach((world, index) => {
    for (let left = ticks(1); left > 0; left--) times[index].push(timed(() => step(world)));
  });
  // The same second of the same battle, played in one run as ours was, so that each has its own caches.
  const byTick = Array.from({ length: ticks(1) }, () => step(twinned) && momentOf(twinned));
  for (const moment of byTick) {
    twin.follow(moment);
    detourTimes.push(timed(() => twin.step()));
  }
  walkingShares.push(twin.walkingShare);
}

const meanAt = (units: number): number => mean(times[SIZES.indexOf(units)]);
const row = (samples: number[]): number[] =>
  [mean(samples), quantile(samples, 0.99)].map((ms) => round(ms, 2));
const figures = {
  timeVsDetour: round(meanAt(1024) / mean(detourTimes), 2),
  growthAtTenfold: round(meanAt(2560) / meanAt(256)),
  p99MsAt2048: row(orderedTimes)[1],
  meanMs: Object.fromEntries(SIZES.map((units) => [units, round(meanAt(units), 2)])),
  detourWalkingShare: round(mean(walkingShares), 2),
};
report(
  figures,
  [
    ['A whole tick of a Great Battle, ms', 'mean', 'p99'],
    ...SIZES.map((units, index) => [`${units} units`, ...row(times[index])]),
    ['2048, with two new flow fields a second', ...row(orderedTimes)],
    ['DetourCrowd, 1024, movement only', ...row(detourTimes)],
  ],
  [
    ['Also', ''],
    ["Our whole tick over DetourCrowd's", figures.timeVsDetour],
    ['2560 units over 256', figures.growthAtTenfold],
    ["Share of DetourCrowd's agents walking", figures.detourWalkingShare],
  ],
);
