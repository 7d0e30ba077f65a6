import { clamp } from '../netcode/clamp.ts';
import { removeRow } from '../netcode/codec/columns.ts';
import { QUEUED_ORDERS } from '../rules/economy.ts';
import { MAP_METRES } from '../rules/scale.ts';
import { isBuilding, NO_TARGET, slotOf } from '../rules/targets.ts';
import { Activity } from '../rules/units.ts';
import { ORDER_COLUMNS } from '../state/columns.ts';
import { Order } from '../state/orders.ts';
import { clearOrderQueue, moveToFreeGround } from './lifecycle.ts';
import { refer, resolve } from './references.ts';
import type { World } from './world.ts';

/** An order before it is stored. `target` is a plain target, not a stored reference. */
export interface Task {
  order: number;
  target?: number;
  x?: number;
  z?: number;
  cell?: number;
  patch?: number;
}

type Orders = Pick<World['plans'], keyof typeof ORDER_COLUMNS>;

function write(world: World, orders: Orders, row: number, task: Task): void {
  orders.order[row] = task.order;
  orders.orderTarget[row] = refer(world, task.target ?? NO_TARGET);
  orders.goalX[row] = clamp(task.x ?? 0, 0, MAP_METRES);
  orders.goalZ[row] = clamp(task.z ?? 0, 0, MAP_METRES);
  orders.goalCell[row] = task.cell ?? 0;
  orders.patch[row] = task.patch ?? 0;
}

/** Makes a task a unit's current order, without changing its queue. A unit in a tower leaves it first. */
export function startTask(world: World, slot: number, task: Task): void {
  const { units, buildings, rules } = world;
  const tower = resolve(world, units.orderTarget[slot]);
  if (units.activity[slot] === Activity.manning && isBuilding(tower)) {
    if (task.order === Order.man && task.target === tower) return;
    buildings.crew[slotOf(tower)] = NO_TARGET;
    const door = rules.buildings[buildings.kind[slotOf(tower)]].halfMetres + 0.7;
    moveToFreeGround(world, slot, units.x[slot], units.z[slot] + door);
  }
  write(world, units, slot, task);
  units.activity[slot] = Activity.none;
  units.target[slot] = units.breach[slot] = NO_TARGET;
  units.stillTicks[slot] = 0;
  // Setting the waypoint to the unit's own position makes it plan a new one at once.
  units.wayX[slot] = units.x[slot];
  units.wayZ[slot] = units.z[slot];
}

/** Nothing can be queued behind these, since they never end. */
const ENDLESS: readonly number[] = [Order.idle, Order.hold, Order.manoeuvre, Order.raid, Order.swarm];

const hasAnEnd = ({ units }: World, slot: number): boolean =>
  !ENDLESS.includes(units.order[slot]) &&
  units.activity[slot] !== Activity.manning &&
  units.activity[slot] !== Activity.harvesting;

/** Whether a unit has an order of some sort, current or queued. */
export function hasOrder({ units, plans }: World, slot: number, order: number): boolean {
  const first = slot * QUEUED_ORDERS;
  return (
    units.order[slot] === order || plans.order.subarray(first, first + units.queued[slot]).includes(order)
  );
}

export const canQueue = (world: World, slot: number): boolean => world.units.queued[slot] < QUEUED_ORDERS;

/** Replaces a unit's current and queued orders or, with `queue`, appends to them. */
export function giveOrder(world: World, slot: number, task: Task, queue = false): void {
  // A charge cannot be interrupted, so an order given during one is queued after it.
  const isCharging = world.units.activity[slot] === Activity.charging;
  if (!queue) clearOrderQueue(world, slot);
  if ((queue || isCharging) && hasAnEnd(world, slot)) {
    if (canQueue(world, slot))
      write(world, world.plans, slot * QUEUED_ORDERS + world.units.queued[slot]++, task);
    return;
  }
  clearOrderQueue(world, slot);
  startTask(world, slot, task);
}

/** Gives a unit a short task, after which it resumes its current order. */
export function interrupt(world: World, slot: number, task: Task): void {
  const { units, plans } = world;
  const row = slot * QUEUED_ORDERS;
  for (const name of Object.keys(ORDER_COLUMNS) as (keyof Orders)[])
    plans[name].copyWithin(row + 1, row, row + QUEUED_ORDERS - 1)[row] = units[name][slot];
  if (canQueue(world, slot)) units.queued[slot]++;
  // A charge cannot be interrupted, so the task goes to the front of the queue.
  if (units.activity[slot] === Activity.charging) write(world, plans, row, task);
  else startTask(world, slot, task);
}

/** Starts the unit's next queued order, or makes it idle. */
export function finishOrder(world: World, slot: number): void {
  const { units, plans } = world;
  if (units.queued[slot] === 0) return startTask(world, slot, { order: Order.idle });
  const row = slot * QUEUED_ORDERS;
  startTask(world, slot, {
    order: plans.order[row],
    target: resolve(world, plans.orderTarget[row]),
    x: plans.goalX[row],
    z: plans.goalZ[row],
    cell: plans.goalCell[row],
    patch: plans.patch[row],
  });
  removeRow(plans, row, row + units.queued[slot]--);
}

export function setGoal({ units }: World, slot: number, x: number, z: number, cell: number): void {
  units.goalX[slot] = clamp(x, 0, MAP_METRES);
  units.goalZ[slot] = clamp(z, 0, MAP_METRES);
  units.goalCell[slot] = cell;
}
