import { clearSlot } from '../../netcode/codec/columns.ts';
import { NO_SEAT } from '../../netcode/seats.ts';
import { MAP_METRES, Team } from '../../rules/scale.ts';
import { NO_TARGET } from '../../rules/targets.ts';
import { countUnits, removeUnit, spawnUnit } from '../../sim/lifecycle.ts';
import { giveOrder } from '../../sim/orders.ts';
import { navigationOf, now, spread, type ModeWorld } from '../../sim/world.ts';
import { Order } from '../../state/orders.ts';
import { atOnceOf, kindAt, largeOf, themeOf, zonesOf } from './nights.ts';
import { siegeRules } from './rules.ts';
import type { SIEGE_STATE } from './state.ts';

export type SiegeWorld = ModeWorld<typeof SIEGE_STATE>;

/** Kept free for recruits, and for the men of a friend who joins. */
const SPARE_SLOTS = 16;
const ZONE_SPREAD_METRES = 13;

/** Brings on as many of tonight's horde as there is room for, at its marching rate. */
export function marchOn(world: SiegeWorld, alive: number): void {
  const { match, units, rules } = world;
  const night = match.wave - 1;
  const atOnce = atOnceOf(world, night, match.hordeSize);
  const sentBy = (tick: number): number =>
    Math.floor((tick * atOnce) / Math.max(1, siegeRules(rules).marchTicks));
  const room = Math.min(atOnce, units.alive.length - SPARE_SLOTS - countUnits(world, Team.clans)) - alive;
  const count = Math.min(sentBy(now(world) + 1) - sentBy(now(world)), room, match.hordeSize - match.marched);
  if (count <= 0) return;
  const { terrain, walking } = navigationOf(world);
  const zones = zonesOf(world, night, terrain.spawnZones.length);
  const large = largeOf(world, night, match.hordeSize);
  const theme = themeOf(world, night);
  for (let left = count, slot = -1; left > 0; left--) {
    const zone = terrain.spawnZones[zones[Math.floor(((spread(world, 1) + 1) / 2) * zones.length)]];
    const [x, z] = [zone.x + spread(world, ZONE_SPREAD_METRES), zone.z + spread(world, ZONE_SPREAD_METRES)];
    if (!walking[Team.horde].isFreeAt(x, z)) continue;
    const kind = kindAt(large, theme, match.hordeSize, match.marched);
    slot = spawnUnit(world, { kind, seat: NO_SEAT, x, z }, units.alive.indexOf(0, slot + 1));
    if (slot < 0) return;
    const { flies, burrows } = rules.units[kind];
    giveOrder(world, slot, { order: flies || burrows ? Order.raid : Order.swarm });
    match.marched++;
  }
}

/** At first light the horde freezes, and what it has thrown does no harm. */
export function freeze(world: SiegeWorld): void {
  const { units, projectiles } = world;
  for (let slot = 0; slot < units.alive.length; slot++) {
    if (!units.alive[slot] || units.team[slot] !== Team.horde) continue;
    units.target[slot] = NO_TARGET;
    units.passive[slot] = 1;
  }
  projectiles.team.forEach((team, slot) => team === Team.horde && clearSlot(projectiles, slot));
}

/** The rising sun turns the horde to stone, from east to west. `share` of the dawn has passed. Nobody earns these. */
export function turnToStone(world: SiegeWorld, share: number): void {
  const { alive, team, x } = world.units;
  for (let slot = 0; slot < alive.length; slot++)
    if (alive[slot] === 1 && team[slot] === Team.horde && x[slot] >= (1 - share) * MAP_METRES)
      removeUnit(world, slot);
}
