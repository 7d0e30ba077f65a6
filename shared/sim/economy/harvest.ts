import { WORKERS_PER_FIELD, QUEUED_ORDERS } from '../../rules/economy.ts';
import { length } from '../../rules/scale.ts';
import { Activity } from '../../rules/units.ts';
import { Order } from '../../state/orders.ts';
import { cellAt } from '../../terrain/mesh.ts';
import { tally } from '../lifecycle.ts';
import { finishOrder, type Task } from '../orders.ts';
import { navigationOf, now, type World } from '../world.ts';

/** Each harvester's offset from the middle of the field. */
const PLACES = [
  [3.6, 0],
  [-3.6, 0],
  [1.8, 3.1],
  [-1.8, -3.1],
  [-1.8, 3.1],
  [1.8, -3.1],
];

export const harvestsIn = ({ units }: World, slot: number, field: number): boolean =>
  units.order[slot] === Order.harvest && Math.floor(units.patch[slot] / WORKERS_PER_FIELD) === field;

/** A harvest task for each position in a field that no current or queued order has taken. */
export function freePatches(world: World, field: number): Task[] {
  const { units, plans } = world;
  const middle = navigationOf(world).terrain.fields.at(field);
  if (!middle) return [];
  const taken = new Set<number>();
  for (let slot = 0; slot < units.alive.length; slot++) {
    if (units.order[slot] === Order.harvest) taken.add(units.patch[slot]);
    for (let row = slot * QUEUED_ORDERS; row < slot * QUEUED_ORDERS + units.queued[slot]; row++) {
      if (plans.order[row] === Order.harvest) taken.add(plans.patch[row]);
    }
  }
  return PLACES.map(([dx, dz], place) => ({
    order: Order.harvest,
    x: middle.x + dx,
    z: middle.z + dz,
    cell: cellAt(middle.x, middle.z),
    patch: field * WORKERS_PER_FIELD + place,
  })).filter(({ patch }) => !taken.has(patch));
}

export function stepHarvest(world: World, slot: number): void {
  const { units, match, rules } = world;
  const field = navigationOf(world).terrain.fields.at(Math.floor(units.patch[slot] / WORKERS_PER_FIELD));
  // A unit that is already working gets a longer reach, so that a push from a neighbour does not interrupt it.
  const reach = units.activity[slot] === Activity.harvesting ? 2.5 : 0.8;
  const isThere = length(units.goalX[slot] - units.x[slot], units.goalZ[slot] - units.z[slot]) <= reach;
  if (!field || (isThere && units.queued[slot] > 0)) return finishOrder(world, slot);
  units.activity[slot] = isThere ? Activity.harvesting : Activity.none;
  if (!isThere) return;
  units.target[slot] = 0;
  if ((now(world) + slot * 7) % rules.economy.harvestTicks !== 0) return;
  match.money += field.yield;
  tally(world, units.seat[slot], 'harvested', field.yield);
}
