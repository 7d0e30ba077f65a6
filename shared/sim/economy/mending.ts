import { fullHealth } from '../../rules/building-stats.ts';
import type { CommandError } from '../../rules/command-errors.ts';
import { length, MAP_MIDDLE, Team } from '../../rules/scale.ts';
import { buildingTarget, isBuilding, slotOf } from '../../rules/targets.ts';
import { Order } from '../../state/orders.ts';
import { cellAt, cellX, cellZ, type Point } from '../../terrain/mesh.ts';
import { checkPlots } from '../../terrain/placement.ts';
import { isFinished, placeBuilding } from '../lifecycle.ts';
import { giveOrder, type Task } from '../orders.ts';
import { resolve } from '../references.ts';
import { navigationOf, type World } from '../world.ts';

/** A mender would walk this much farther for a building that is all but destroyed, or to avoid each other mender. */
const [URGENCY_METRES, CROWDING_METRES] = [60, 20];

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
  private readonly jobs: { slot: number; place: Point; extraMetres: number }[] = [];

  constructor(private readonly world: World) {
    const { units, buildings, rules } = world;
    const menders = new Uint16Array(buildings.alive.length);
    for (
      let unit = units.order.indexOf(Order.mend);
      unit >= 0;
      unit = units.order.indexOf(Order.mend, unit + 1)
    ) {
      const target = resolve(world, units.orderTarget[unit]);
      if (isBuilding(target)) menders[slotOf(target)]++;
    }
    for (let slot = 0; slot < buildings.alive.length; slot++) {
      const needsWork = buildings.alive[slot] && (isDamaged(world, slot) || !isFinished(world, slot));
      const place = needsWork && placeToStand(world, slot);
      if (!place) continue;
      const health = buildings.health[slot] / fullHealth(rules, buildings.kind[slot], buildings.level[slot]);
      this.jobs.push({ slot, place, extraMetres: health * URGENCY_METRES + menders[slot] * CROWDING_METRES });
    }
  }

  /** What a worker should mend next, if anything. */
  take(worker: number): Task | null {
    const { units, buildings } = this.world;
    let best: MendingJobs['jobs'][number] | null = null;
    let bestMetres = Infinity;
    for (const job of this.jobs) {
      const metres =
        job.extraMetres +
        length(buildings.x[job.slot] - units.x[worker], buildings.z[job.slot] - units.z[worker]);
      if (metres < bestMetres) [best, bestMetres] = [job, metres];
    }
    if (!best) return null;
    best.extraMetres += CROWDING_METRES;
    const { x, z } = best.place;
    return { order: Order.mend, target: buildingTarget(best.slot), x, z, cell: cellAt(x, z) };
  }
}

/** Lays a site on each ruined wall that can be built, for as long as the purse lasts. */
function rebuildRuins(world: World, seat: number): CommandError | null {
  const { ruins, buildings, match, rules } = world;
  const wanted = [];
  for (let cell = 0; cell < ruins.wall.length; cell++) {
    const kind = ruins.wall[cell] - 1;
    if (kind >= 0 && rules.buildings[kind].wall) wanted.push({ kind, x: cellX(cell), z: cellZ(cell) });
  }
  if (wanted.length === 0) return null;
  for (const plot of checkPlots(rules, navigationOf(world).terrain, buildings, wanted)) {
    if (plot.error || plot.replaces >= 0) continue;
    const { cost } = rules.buildings[plot.kind];
    if (match.money < cost) return 'tooDear';
    if (placeBuilding(world, { ...plot, seat }, false) < 0) return 'noRoom';
    match.money -= cost;
  }
  return null;
}

/** Rebuilds breached walls, and sends workers to whatever is damaged or unfinished. */
export function mendAll(world: World, seat: number, workers: readonly number[]): CommandError | null {
  const { alive } = world.buildings;
  const countBuildings = (): number => alive.reduce((sum, each) => sum + each, 0);
  const before = countBuildings();
  const error = rebuildRuins(world, seat);
  const jobs = new MendingJobs(world);
  let isDone = countBuildings() > before;
  for (const worker of workers) {
    const task = jobs.take(worker);
    if (!task) break;
    giveOrder(world, worker, task);
    isDone = true;
  }
  return isDone ? null : (error ?? 'nothingToMend');
}
