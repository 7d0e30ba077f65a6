import { fullHealth } from '../../rules/building-stats.ts';
import type { CommandError } from '../../rules/command-errors.ts';
import { length, MAP_MIDDLE, Team } from '../../rules/scale.ts';
import { buildingTarget, isBuilding, slotOf } from '../../rules/targets.ts';
import { Order } from '../../state/orders.ts';
import { cellAt, cellX, cellZ, type Point } from '../../terrain/mesh.ts';
import { checkPlots, costOf, type Plot } from '../../terrain/placement.ts';
import { isFinished, placeBuildings } from '../lifecycle.ts';
import { giveOrder, type Task } from '../orders.ts';
import { resolve } from '../references.ts';
import { navigationOf, type World } from '../world.ts';

/** A mender would walk this much farther for a building that is all but destroyed, or to avoid each other mender. */
const [URGENCY_METRES, CROWDING_METRES] = [60, 20];
/** The most menders at one building, for each metre of its side. Any more keep their old orders. */
const MENDERS_PER_METRE = 2;

export const isDamaged = ({ buildings, rules }: World, slot: number): boolean =>
  buildings.health[slot] < fullHealth(rules, buildings.kind[slot], buildings.level[slot]);

/** How far from a building a mender stands. */
const STAND_METRES = 0.7;

/**
 * The free place beside a building that is nearest to the middle of the map, which for a ring of wall is on the inside.
 * Corners count, or mending a corner stone would mean a walk through the horde. Null in the middle of a thick wall.
 */
function placeToStand(world: World, slot: number): Point | null {
  const { buildings, rules } = world;
  const withoutGates = navigationOf(world).walking[Team.horde];
  const out = rules.buildings[buildings.kind[slot]].halfMetres + STAND_METRES;
  let best: Point | null = null;
  let bestMetres = Infinity;
  for (let side = 0; side < 9; side++) {
    const x = buildings.x[slot] + ((side % 3) - 1) * out;
    const z = buildings.z[slot] + (Math.floor(side / 3) - 1) * out;
    const metres = length(x - MAP_MIDDLE, z - MAP_MIDDLE) + (side % 2 === 0 ? out : 0);
    if (metres < bestMetres && withoutGates.isFreeAt(x, z)) [best, bestMetres] = [{ x, z }, metres];
  }
  return best;
}

/** Hands out the buildings that need work, so that menders spread over the worst of them. */
export class MendingJobs {
  private readonly jobs: { slot: number; place: Point; extraMetres: number; menders: number }[] = [];

  /** `reassigned` are about to be given new jobs, so they do not count at their old ones. */
  constructor(
    private readonly world: World,
    reassigned: readonly number[] = [],
  ) {
    const { units, buildings, rules } = world;
    const menders = new Uint16Array(buildings.alive.length);
    for (
      let unit = units.order.indexOf(Order.mend);
      unit >= 0;
      unit = units.order.indexOf(Order.mend, unit + 1)
    ) {
      const target = resolve(world, units.orderTarget[unit]);
      if (isBuilding(target) && !reassigned.includes(unit)) menders[slotOf(target)]++;
    }
    for (let slot = 0; slot < buildings.alive.length; slot++) {
      const needsWork = buildings.alive[slot] && (isDamaged(world, slot) || !isFinished(world, slot));
      const place = needsWork && placeToStand(world, slot);
      if (!place) continue;
      const health = buildings.health[slot] / fullHealth(rules, buildings.kind[slot], buildings.level[slot]);
      this.jobs.push({ slot, place, extraMetres: health * URGENCY_METRES, menders: menders[slot] });
    }
  }

  get isEmpty(): boolean {
    return this.jobs.length === 0;
  }

  /** What a worker should mend next, if anything. */
  take(worker: number): Task | null {
    const { units, buildings, rules } = this.world;
    let best: MendingJobs['jobs'][number] | null = null;
    let bestMetres = Infinity;
    for (const job of this.jobs) {
      const metres =
        job.extraMetres +
        job.menders * CROWDING_METRES +
        length(buildings.x[job.slot] - units.x[worker], buildings.z[job.slot] - units.z[worker]);
      const most = MENDERS_PER_METRE * 2 * rules.buildings[buildings.kind[job.slot]].halfMetres;
      if (metres < bestMetres && job.menders < most) [best, bestMetres] = [job, metres];
    }
    if (!best) return null;
    best.menders++;
    const { x, z } = best.place;
    return { order: Order.mend, target: buildingTarget(best.slot), x, z, cell: cellAt(x, z) };
  }
}

/** The ruined walls that can be built again, nearest the middle of the map first, since those guard the most. */
function ruinedPlots(world: World): Plot[] {
  const { ruins, buildings, rules } = world;
  const wanted = [];
  for (let cell = 0; cell < ruins.wall.length; cell++) {
    const kind = ruins.wall[cell] - 1;
    if (kind >= 0 && rules.buildings[kind].wall) wanted.push({ kind, x: cellX(cell), z: cellZ(cell) });
  }
  if (wanted.length === 0) return [];
  const away = ({ x, z }: Point): number => length(x - MAP_MIDDLE, z - MAP_MIDDLE);
  wanted.sort((a, b) => away(a) - away(b));
  return checkPlots(rules, navigationOf(world).terrain, buildings, wanted).filter(
    ({ error, replaces }) => !error && replaces < 0,
  );
}

/** Rebuilds breached walls for as long as the purse lasts, and sends workers to whatever is damaged or unfinished. */
export function mendAll(world: World, seat: number, workers: readonly number[]): CommandError | null {
  const { buildings, match, rules } = world;
  const plots = ruinedPlots(world);
  const room = buildings.alive.filter((alive) => !alive).length;
  let cost = 0;
  const bought = plots
    .slice(0, room)
    .filter(({ kind }) => (cost += rules.buildings[kind].cost) <= match.money);
  match.money -= costOf(rules, bought);
  if (bought.length > 0)
    placeBuildings(
      world,
      bought.map((plot) => ({ ...plot, seat })),
      false,
    );

  const jobs = new MendingJobs(world, workers);
  if (jobs.isEmpty && bought.length === 0)
    return plots.length === 0 ? 'nothingToMend' : room === 0 ? 'noRoom' : 'tooDear';
  for (const worker of workers) {
    const task = jobs.take(worker);
    if (task) giveOrder(world, worker, task);
  }
  return null;
}
