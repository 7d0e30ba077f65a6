import type { Table } from '../netcode/codec/columns.ts';
import type { Command } from '../protocol/commands.ts';
import { AbilityKind, type AbilityName, type AbilityRule } from '../rules/abilities.ts';
import type { CommandError } from '../rules/command-errors.ts';
import { ProjectileKind } from '../rules/projectiles.ts';
import type { Ruleset } from '../rules/ruleset.ts';
import { length, toMetres } from '../rules/scale.ts';
import { isUnit, slotOf, unitTarget } from '../rules/targets.ts';
import { Activity } from '../rules/units.ts';
import type { CHIEFTAIN_COLUMNS } from '../state/columns.ts';
import { launchTo } from './combat/aim.ts';
import { applyKnockBack } from './combat/impacts.ts';
import { metresTo } from './combat/targeting.ts';
import { attackError } from './commands/attack-error.ts';
import { applyDamage } from './lifecycle.ts';
import type { NavigationCache } from './navigation-cache.ts';
import { finishOrder, giveOrder, interrupt, startTask } from './orders.ts';
import { refer, resolve } from './references.ts';
import { navigationOf, now, type World } from './world.ts';
import { Order } from '../state/orders.ts';
import { beginFlight } from '../terrain/flight.ts';
import type { Launch } from '../terrain/launch.ts';
import { cellAt, isOnTheMap, type Point } from '../terrain/mesh.ts';

/** A World in which each seat has a Chieftain. */
export type BandsWorld = World & { bands: Table<typeof CHIEFTAIN_COLUMNS> };

/** His slot, or -1. */
const chieftainOf = (world: World, seat: number): number => world.mode.chieftainSlot?.(world, seat) ?? -1;

/** A charge hits from this distance, edge to edge. */
const CHARGE_REACH_METRES = 1;

const ruleOf = (rules: Ruleset, name: AbilityName): AbilityRule => rules.abilities[AbilityKind[name]];
const isReady = (world: BandsWorld, seat: number, name: AbilityName): boolean =>
  now(world) >= world.bands[`${name}Tick`][seat];

function beginCooldown(world: BandsWorld, seat: number, name: AbilityName): void {
  world.bands[`${name}Tick`][seat] = now(world) + ruleOf(world.rules, name).cooldownTicks;
}

const canLobAt = (rules: Ruleset, { x, z }: Point, fromX: number, fromZ: number): boolean =>
  length(x - fromX, z - fromZ) <= ruleOf(rules, 'haggis').rangeMetres;

/**
 * A war cry takes effect at once. The other two become the Chieftain's order, and start no cooldown until he is in
 * range.
 */
export function useAbility(
  world: BandsWorld,
  seat: number,
  seenTick: number,
  command: Extract<Command, { type: 'ability' }>,
): CommandError | null {
  const { units, bands, rules } = world;
  const slot = chieftainOf(world, seat);
  const { name } = rules.abilities[command.ability];
  if (!units.alive[slot]) return 'noChieftain';
  if (!isReady(world, seat, name)) return 'notReady';
  switch (name) {
    case 'haggis': {
      const aim = { x: toMetres(command.x), z: toMetres(command.z) };
      if (!isOnTheMap(aim)) return 'offTheMap';
      const stand = navigationOf(world).walking[units.team[slot]].nearestFree(aim.x, aim.z);
      if (!canLobAt(rules, aim, stand.x, stand.z)) return 'outOfReach';
      const task = { order: Order.lob, ...aim, cell: cellAt(stand.x, stand.z) };
      if (canLobAt(rules, aim, units.x[slot], units.z[slot])) interrupt(world, slot, task);
      else giveOrder(world, slot, task);
      return null;
    }
    case 'charge': {
      const { target } = command;
      const error = isUnit(target) ? attackError(world, units.team[slot], target, seenTick) : 'gone';
      if (!error) giveOrder(world, slot, { order: Order.charge, target });
      return error;
    }
    case 'warCry':
      bands.cryUntilTick[seat] = now(world) + rules.combat.warCry.ticks;
      beginCooldown(world, seat, name);
      return null;
  }
}

/** A charge that has reached its target, and its direction. */
interface ChargeHit {
  seat: number;
  target: number;
  dx: number;
  dz: number;
}

/** Advances each Chieftain's ability order. Charge hits are applied together, so that seat order gives no advantage. */
export function stepAbilities(
  world: BandsWorld,
  navigation: NavigationCache,
  seats: readonly number[],
  launches: Launch[],
): void {
  const { units, rules } = world;
  const { knockBack, slowTicks, damage } = rules.combat.charge;
  const hits: ChargeHit[] = [];
  for (const seat of seats) {
    const order = units.order[chieftainOf(world, seat)];
    if (order === Order.lob) lob(world, navigation, seat, launches);
    else if (order === Order.charge) charge(world, navigation, seat, hits);
  }
  for (const { seat, target, dx, dz } of hits) {
    const enemy = slotOf(target);
    if (!units.alive[enemy]) continue;
    applyKnockBack(world, enemy, dx, dz, knockBack);
    units.slowTicks[enemy] = Math.max(units.slowTicks[enemy], slowTicks);
    applyDamage(world, target, damage, seat);
  }
}

function lob(world: BandsWorld, navigation: NavigationCache, seat: number, launches: Launch[]): void {
  const { units, projectiles, rules } = world;
  const slot = chieftainOf(world, seat);
  if (!isReady(world, seat, 'haggis')) return finishOrder(world, slot);
  const aim = { x: units.goalX[slot], z: units.goalZ[slot] };
  const free = projectiles.alive.indexOf(0);
  if (free < 0 || !canLobAt(rules, aim, units.x[slot], units.z[slot])) return;
  const launch = launchTo(world, unitTarget(slot), ProjectileKind.haggis, aim.x, aim.z, 0);
  beginFlight(navigation, projectiles, free, launch);
  projectiles.seat[free] = seat;
  launches.push(launch);
  beginCooldown(world, seat, 'haggis');
  finishOrder(world, slot);
}

function charge(world: BandsWorld, navigation: NavigationCache, seat: number, hits: ChargeHit[]): void {
  const { units, bands, rules } = world;
  const slot = chieftainOf(world, seat);
  const target = resolve(world, units.orderTarget[slot]);
  if (!isUnit(target)) return finishOrder(world, slot);
  const enemy = slotOf(target);
  const [x, z] = [units.x[slot], units.z[slot]];
  const metres = metresTo(world, target, x, z);
  const { rangeMetres, cooldownTicks } = ruleOf(rules, 'charge');
  const { speed, maxTicks } = rules.combat.charge;
  if (units.activity[slot] !== Activity.charging) {
    if (!isReady(world, seat, 'charge')) return finishOrder(world, slot);
    if (
      metres > rangeMetres ||
      !navigation.isClearWalk(units.team[slot], x, z, units.x[enemy], units.z[enemy])
    )
      return;
    units.activity[slot] = Activity.charging;
    units.target[slot] = refer(world, target);
    beginCooldown(world, seat, 'charge');
  }
  units.pace[slot] = speed;
  units.wayX[slot] = units.x[enemy];
  units.wayZ[slot] = units.z[enemy];

  const isHit = metres <= CHARGE_REACH_METRES + rules.units[units.kind[slot]].radiusMetres;
  if (!isHit && now(world) < bands.chargeTick[seat] - cooldownTicks + maxTicks) return;
  if (units.queued[slot] > 0) finishOrder(world, slot);
  else startTask(world, slot, { order: Order.attack, target });
  units.vx[slot] = units.vz[slot] = 0;
  if (isHit) hits.push({ seat, target, dx: units.x[enemy] - x, dz: units.z[enemy] - z });
}
