import { NO_SEAT } from '../netcode/seats.ts';
import { offersFor } from '../modes/mode.ts';
import { BoonKind } from '../rules/choices/boons.ts';
import { fullHealth } from '../rules/building-stats.ts';
import { BuildingKind } from '../rules/buildings.ts';
import type { CommandError } from '../rules/command-errors.ts';
import { NO_AFFLICTIONS } from '../rules/projectiles.ts';
import { length, MAP_MIDDLE, Team, TICK_HZ } from '../rules/scale.ts';
import { UnitKind } from '../rules/units.ts';
import { findBuilding } from '../terrain/footprints.ts';
import type { DefenceWorld } from './chieftains.ts';
import { splash } from './combat/impacts.ts';
import { hasFactory } from './economy/starting-base.ts';
import { countUnits, isFinished, spawnUnit, tally } from './lifecycle.ts';
import { navigationOf, now, type World } from './world.ts';

export function takeBoon(world: DefenceWorld, seat: number, boon: number): CommandError | null {
  const offers = offersFor(world, world, seat);
  if (offers.length === 0) return 'noBoon';
  if (!offers.includes(boon)) return 'boonTaken';
  world.boons.takenBy[boon] = seat + 1;
  world.rules = navigationOf(world).rules = world.rulesWith(world.boons.takenBy);
  return null;
}

/** Call as each wave or night begins. */
export function payBoons(world: DefenceWorld): void {
  const { match, boons, rules } = world;
  const { interest, volunteers } = rules.effects;
  match.money += Math.min(interest.limit, Math.floor(match.money * interest.share));
  const seat = Math.max(0, boons.takenBy[BoonKind.volunteers] - 1);
  const room = rules.economy.maxClansmen - countUnits(world, Team.clans) - match.recruits;
  for (let index = 0; index < Math.min(volunteers, room); index++) {
    const man = { kind: UnitKind.scotsman, seat, x: MAP_MIDDLE - 8 + index * 1.5, z: MAP_MIDDLE + 7 };
    if (spawnUnit(world, man) >= 0) tally(world, seat, 'recruited');
  }
}

function mend(world: World): void {
  const { units, buildings, rules } = world;
  const { musicHeal, selfRepair } = rules.effects;
  const clans = [...units.alive.keys()].filter(
    (slot) => units.alive[slot] && units.team[slot] === Team.clans,
  );
  const reachOf = (slot: number): number => rules.units[units.kind[slot]].musicMetres;
  const pipers = clans.filter(reachOf);
  const musicAt = (x: number, z: number): number =>
    pipers.some((piper) => length(units.x[piper] - x, units.z[piper] - z) < reachOf(piper)) ? musicHeal : 0;
  for (const slot of clans)
    units.health[slot] = Math.min(
      rules.units[units.kind[slot]].health,
      units.health[slot] + musicAt(units.x[slot], units.z[slot]),
    );
  for (let slot = 0; slot < buildings.alive.length; slot++) {
    if (!buildings.alive[slot] || !isFinished(world, slot)) continue;
    buildings.health[slot] = Math.min(
      fullHealth(rules, buildings.kind[slot], buildings.level[slot]),
      buildings.health[slot] + selfRepair + musicAt(buildings.x[slot], buildings.z[slot]),
    );
  }
}

/** Applies the boons that act once a second. Call it after the unit grid has been built in this tick. */
export function stepBoons(world: World): void {
  const { buildings, rules } = world;
  const { musicHeal, selfRepair, steam } = rules.effects;
  if (now(world) % TICK_HZ !== 0) return;
  if (musicHeal + selfRepair > 0) mend(world);
  if (steam.damage === 0 || !hasFactory(world)) return;
  const factory = findBuilding(buildings, BuildingKind.factory);
  const blast = {
    ...NO_AFFLICTIONS,
    slowTicks: TICK_HZ,
    damage: steam.damage,
    splashMetres: steam.metres,
    knockBack: 0,
  };
  splash(world, navigationOf(world), blast, buildings.x[factory], buildings.z[factory], Team.clans, NO_SEAT);
}
