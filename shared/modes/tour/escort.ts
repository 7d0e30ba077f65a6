import { NO_SEAT } from '../../netcode/seats.ts';
import { length, MAP_MIDDLE, Team } from '../../rules/scale.ts';
import { NO_TARGET, unitTarget } from '../../rules/targets.ts';
import { Activity, UnitKind } from '../../rules/units.ts';
import { removeUnit, spawnUnit } from '../../sim/lifecycle.ts';
import { marchTo } from '../../sim/movement/formation.ts';
import { giveOrder } from '../../sim/orders.ts';
import { spawnRaider } from '../../sim/waves.ts';
import { navigationOf, now } from '../../sim/world.ts';
import { Order } from '../../state/orders.ts';
import type { Point } from '../../terrain/mesh.ts';
import type { Goal } from './mission.ts';
import { tourRules } from './rules.ts';
import { kindsOf, slotsOfKind, type TourWorld } from './world.ts';

const REVIEW_TICKS = 10;
const LOADING_PLACE = { x: MAP_MIDDLE + 8, z: MAP_MIDDLE };
const DELIVERED_METRES = 7;
/** An ambush sets out as the cart comes within each of these distances of the track's end. */
const AMBUSH_METRES = [85, 50];

const metresFrom = ({ units }: TourWorld, slot: number, { x, z }: Point): number =>
  length(units.x[slot] - x, units.z[slot] - z);

function isEscorted(world: TourWorld, cart: number): boolean {
  const { units, rules } = world;
  const place = { x: units.x[cart], z: units.z[cart] };
  return units.alive.some(
    (isAlive, slot) =>
      isAlive === 1 &&
      slot !== cart &&
      units.team[slot] === Team.clans &&
      units.activity[slot] !== Activity.manning &&
      metresFrom(world, slot, place) < tourRules(rules).cart.escortMetres,
  );
}

/** One cart is on the road at a time. After it arrives or is lost, the next is loaded. */
export function stepEscort(world: TourWorld, { ambush }: Extract<Goal, { type: 'escort' }>): void {
  const { match, units, rules } = world;
  if (now(world) % REVIEW_TICKS !== 0 || now(world) < match.cartTick) return;
  if (match.cartTick > 0 && spawnUnit(world, { kind: UnitKind.cart, seat: NO_SEAT, ...LOADING_PLACE }) >= 0)
    match.cartTick = match.ambushes = 0;
  if (match.cartTick > 0) return;

  const { reloadTicks, pay } = tourRules(rules).cart;
  const [cart] = slotsOfKind(units, UnitKind.cart);
  const [[end]] = navigationOf(world).terrain.tracks;
  if (cart === undefined) {
    [match.cartsLost, match.cartTick] = [match.cartsLost + 1, now(world) + reloadTicks];
  } else if (metresFrom(world, cart, end) < DELIVERED_METRES) {
    removeUnit(world, cart);
    [match.cartsDelivered, match.cartTick] = [match.cartsDelivered + 1, now(world) + reloadTicks];
    match.money += pay;
  } else if (!isEscorted(world, cart)) {
    if (units.order[cart] !== Order.idle) giveOrder(world, cart, { order: Order.idle });
  } else if (units.order[cart] !== Order.move) {
    marchTo(world, [cart], end, Order.move);
  } else if (metresFrom(world, cart, end) < (AMBUSH_METRES[match.ambushes] ?? 0)) {
    match.ambushes++;
    for (let each = Math.min(match.cartsDelivered + 1, 9); each > 0; each--)
      for (const kind of kindsOf(world, ambush)) spawnRaider(world, kind, end);
  }
}

/** A raider goes for the cart while that is nearer to it than the middle of the map is. */
export function cartAsTarget(world: TourWorld, raider: number): number {
  const { units } = world;
  const cart = units.kind.findIndex((kind, slot) => kind === UnitKind.cart && units.alive[slot] === 1);
  const isNearer =
    cart >= 0 &&
    metresFrom(world, raider, { x: units.x[cart], z: units.z[cart] }) <
      metresFrom(world, raider, { x: MAP_MIDDLE, z: MAP_MIDDLE });
  return isNearer ? unitTarget(cart) : NO_TARGET;
}
