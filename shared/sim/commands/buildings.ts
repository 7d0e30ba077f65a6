import { clamp } from '../../netcode/clamp.ts';
import type { Command, Input } from '../../protocol/commands.ts';
import { fullHealth, salePrice, upgradeCost } from '../../rules/building-stats.ts';
import { BuildingKind } from '../../rules/buildings.ts';
import type { CommandError } from '../../rules/command-errors.ts';
import { FIRST_FORK, UPGRADED } from '../../rules/choices/forks.ts';
import { hasSeat } from '../../rules/match.ts';
import { MAP_METRES, Team, toMetres } from '../../rules/scale.ts';
import { buildingTarget, isUnit, NO_TARGET, slotOf } from '../../rules/targets.ts';
import { isRecruitable } from '../../rules/units.ts';
import { Order } from '../../state/orders.ts';
import { queueRecruits } from '../economy/recruits.ts';
import { countUnits, isFinished, percentBuilt, removeBuilding } from '../lifecycle.ts';
import { giveOrder } from '../orders.ts';
import { refer, resolve, wasSeen } from '../references.ts';
import type { World } from '../world.ts';

type ManyCommand = Exclude<Extract<Command, { buildings: number[] }>, { units: number[] }>;
type BuildingCommand =
  | Exclude<Extract<Command, { building: number }>, { units: number[] }>
  | (Extract<Command, { type: 'fork' | 'prefer' }> & { building: number });

const wholeMetres = (steps: number): number => clamp(Math.round(toMetres(steps)), 1, MAP_METRES - 1);

/** Any seat on a team may command its buildings, whoever built them. A tower's crew obeys only its own seat. */
export function commandBuilding(
  world: World,
  { seat, seenTick }: Input,
  command: BuildingCommand,
): CommandError | null {
  const { buildings, units, match, rules } = world;
  const slot = command.building;
  if (!wasSeen(world, buildingTarget(slot), seenTick)) return 'gone';
  if (buildings.team[slot] !== world.mode.teamOf(seat, match)) return 'notYours';
  const kind = buildings.kind[slot];
  const finished = isFinished(world, slot);

  switch (command.type) {
    case 'unman': {
      const crew = resolve(world, buildings.crew[slot]);
      if (!isUnit(crew)) return 'gone';
      if (units.seat[slotOf(crew)] !== seat) return 'notYours';
      giveOrder(world, slotOf(crew), { order: Order.idle });
      return null;
    }
    case 'upgrade':
      if (!rules.buildings[kind].weapon) return 'notATower';
      if (rules.effects.locked.includes('upgrade')) return 'locked';
      if (!finished) return 'unfinished';
      if (buildings.level[slot] > 0) return 'upgraded';
      if (match.money < upgradeCost(rules, kind)) return 'tooDear';
      match.money -= upgradeCost(rules, kind);
      buildings.level[slot] = UPGRADED;
      buildings.health[slot] =
        Math.min(buildings.health[slot], fullHealth(rules, kind, 0)) +
        fullHealth(rules, kind, 1) -
        fullHealth(rules, kind, 0);
      return null;
    case 'fork': {
      const { name, tower, cost } = rules.forks[command.fork];
      if (tower !== kind) return 'otherFork';
      if (rules.effects.locked.includes(name)) return 'locked';
      if (buildings.level[slot] !== UPGRADED)
        return buildings.level[slot] < UPGRADED ? 'notUpgraded' : 'forked';
      if (match.money < cost) return 'tooDear';
      match.money -= cost;
      buildings.level[slot] = FIRST_FORK + command.fork;
      return null;
    }
    case 'prefer':
      if (!rules.buildings[kind].weapon) return 'notATower';
      buildings.preference[slot] = command.preference;
      return null;
    case 'sell':
      if (kind === BuildingKind.factory && finished) return 'notForSale';
      if (hasSeat(match.guardedMask, seat) && buildings.seat[slot] !== seat) return 'notYourBuilding';
      match.money += salePrice(
        rules,
        kind,
        buildings.level[slot],
        buildings.health[slot],
        percentBuilt(world, slot),
      );
      removeBuilding(world, slot);
      return null;
    case 'rally':
      if (kind !== BuildingKind.bothy) return 'notABothy';
      buildings.rallyX[slot] = wholeMetres(command.x);
      buildings.rallyZ[slot] = wholeMetres(command.z);
      return null;
    case 'recruit': {
      if (kind !== BuildingKind.bothy) return 'notABothy';
      if (!finished) return 'unfinished';
      if (!isRecruitable(rules.units[command.kind])) return 'notHere';
      if (rules.effects.locked.includes(rules.units[command.kind].name)) return 'locked';
      const bothy = refer(world, buildingTarget(slot));
      const waiting = world.recruits.bothy.filter((each) => each !== NO_TARGET);
      if (countUnits(world, Team.clans) + waiting.length >= rules.economy.maxClansmen) return 'tooManyMen';
      if (waiting.filter((each) => each === bothy).length >= rules.economy.recruitsPerBothy)
        return 'queueFull';
      return queueRecruits(world, { kind: command.kind, seat, bothy, zone: 0 }, 1);
    }
  }
}

/** Null if it was done to any of them. Otherwise a lack of money is the error that matters most. */
export function commandBuildings(world: World, input: Input, command: ManyCommand): CommandError | null {
  const each =
    command.type === 'fork' || command.type === 'prefer'
      ? command
      : ({ type: command.type === 'sellMany' ? 'sell' : 'upgrade' } as const);
  const errors = command.buildings.map((building) => commandBuilding(world, input, { ...each, building }));
  if (errors.includes(null)) return null;
  return errors.includes('tooDear') ? 'tooDear' : (errors.at(0) ?? 'gone');
}
