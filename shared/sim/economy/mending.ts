import { fullHealth } from '../../rules/building-stats.ts';
import type { CommandError } from '../../rules/command-errors.ts';
import { length } from '../../rules/scale.ts';
import { buildingTarget, isBuilding, slotOf } from '../../rules/targets.ts';
import { Order } from '../../state/orders.ts';
import { cellX, cellZ } from '../../terrain/mesh.ts';
import { checkPlots } from '../../terrain/placement.ts';
import { isFinished, placeBuilding } from '../lifecycle.ts';
import { giveOrder } from '../orders.ts';
import { resolve } from '../references.ts';
import { navigationOf, type World } from '../world.ts';

/** A mender would walk this much farther for a building that is all but destroyed, or to avoid each other mender. */
const [URGENCY_METRES, CROWDING_METRES] = [60, 20];

export const isDamaged = ({ buildings, rules }: World, slot: number): boolean =>
  buildings.health[slot] < fullHealth(rules, buildings.kind[slot], buildings.level[slot]);

/** False for a stone in the middle of a thick wall. Any free ground can be walked to, since nothing may enclose any. */
function hasFreeSide(world: World, slot: number): boolean {
  const { buildings, rules } = world;
  const grid = navigationOf(world).walking[buildings.team[slot]];
  const [x, z] = [buildings.x[slot], buildings.z[slot]];
  const out = rules.buildings[buildings.kind[slot]].halfMetres + 1;
  return [out, -out].some((side) => grid.isFreeAt(x + side, z) || grid.isFreeAt(x, z + side));
}

/** Hands out the buildings that need work, so that menders spread over the worst of them. */
export class MendingJobs {
  private readonly jobs: { slot: number; extraMetres: number }[] = [];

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
      if (!needsWork || !hasFreeSide(world, slot)) continue;
      const health = buildings.health[slot] / fullHealth(rules, buildings.kind[slot], buildings.level[slot]);
      this.jobs.push({ slot, extraMetres: health * URGENCY_METRES + menders[slot] * CROWDING_METRES });
    }
  }

  /** The building that a worker should mend next, as a target, or null. */
  take(worker: number): number | null {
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
    return buildingTarget(best.slot);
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
    const target = jobs.take(worker);
    if (target === null) break;
    giveOrder(world, worker, { order: Order.mend, target });
    isDone = true;
  }
  return isDone ? null : (error ?? 'nothingToMend');
}
