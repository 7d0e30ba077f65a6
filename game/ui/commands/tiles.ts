import type { AbilityName } from '../../../shared/rules/abilities.ts';
import { salePrice, upgradeCost } from '../../../shared/rules/building-stats.ts';
import { BuildingKind, type BuildingName } from '../../../shared/rules/buildings.ts';
import { FIRST_FORK } from '../../../shared/rules/choices/forks.ts';
import { hasSeat } from '../../../shared/rules/match.ts';
import type { Ruleset } from '../../../shared/rules/ruleset.ts';
import { Team, TICK_HZ } from '../../../shared/rules/scale.ts';
import { NO_TARGET, slotOf } from '../../../shared/rules/targets.ts';
import { isRecruitable } from '../../../shared/rules/units.ts';
import { playTick } from '../../../shared/state/snapshot.ts';
import type { ActionName } from '../../input/actions.ts';
import type { Commander } from '../../input/commander.ts';
import { ControlScheme } from '../../input/control-scheme.ts';
import type { TileGroup, Tile } from '../../modes/mode-ui.ts';
import type { IconName } from '../icon.tsx';

// The tile groups from which the modes build their command cards.

const isLocked = ({ effects }: Ruleset, name: string): boolean => effects.locked.includes(name);

function unitOrders({ selector, aiming }: Commander): Tile[] {
  const isDimmed = selector.units.length === 0;
  const isActive = aiming === 'attackMove';
  return [
    {
      name: 'attackMove',
      icon: 'attack',
      caption: 'Attack',
      isDimmed,
      isActive,
      tip: 'Goes to a place, and stops to fight whatever it meets.',
    },
    { name: 'stop', icon: 'stop', isDimmed, tip: 'Drops every order.' },
    { name: 'hold', icon: 'hold', isDimmed, tip: 'Stands its ground, and makes way for nobody.' },
  ];
}

/** By `Preference`. */
const PREFERENCES = [
  ['Nearest', 'the nearest foe, unless it is a tower that picks giants out'],
  ['First', 'the foe that is nearest to the factory'],
  ['Strongest', 'the foe with the most health'],
  ['Crowd', 'the thickest crowd'],
];

function preferenceTile({ buildingOrders }: Commander): Tile {
  const [caption, target] = PREFERENCES[buildingOrders.preference];
  return { name: 'prefer', icon: 'range', caption, tip: `It shoots at ${target}. Press to change that.` };
}

/** The two forks that the selected towers can take, if any. */
export function forkTiles({ context, rules, buildingOrders: { forks, forkable } }: Commander): Tile[] {
  return forks.map((fork, choice) => ({
    name: choice === 0 ? 'firstFork' : 'secondFork',
    cost: rules.forks[fork].cost * forkable.length,
    badge: forkable.length > 1 ? String(forkable.length) : '',
    isDimmed: context.interpolated().snapshot.match.money < rules.forks[fork].cost,
    ...(isLocked(rules, rules.forks[fork].name) && { cost: undefined, caption: 'Locked', isDimmed: true }),
    upgrades: rules.buildings[rules.forks[fork].tower].name,
    level: FIRST_FORK + fork,
  }));
}

/** A tower always has the same tiles, so that none moves under a finger. */
function buildingOrders({ context, rules }: Commander, slot: number): Tile[] {
  const { units, buildings, match } = context.interpolated().snapshot;
  const [kind, level, built] = [buildings.kind[slot], buildings.level[slot], buildings.percentBuilt[slot]];
  const { name, weapon } = rules.buildings[kind];
  const tiles: Tile[] = [];
  if (weapon) {
    const crew = buildings.crew[slot];
    const isAnothers = crew !== NO_TARGET && units.seat[slotOf(crew)] !== context.seat;
    tiles.push({
      name: 'man',
      icon: 'man',
      caption: crew === NO_TARGET ? 'Man it' : isAnothers ? 'Manned' : 'Leave',
      isDimmed: isAnothers,
      tip: isAnothers
        ? 'Its man is another player’s.'
        : 'Sends the nearest who is free, or calls its man down.',
    });
    const cost = upgradeCost(rules, kind);
    const offer = { cost, isDimmed: match.money < cost || built < 100, upgrades: name };
    const tip = 'Shoots faster and farther, and stands longer. It can then take one of two forks.';
    tiles.push({
      name: 'upgrade',
      icon: 'upgrade',
      tip,
      ...(level > 0 ? { caption: 'Done', isDimmed: true } : offer),
    });
  }
  if (kind !== BuildingKind.factory || built < 100) {
    const cost = -salePrice(rules, kind, level, buildings.health[slot], built);
    const isDimmed = hasSeat(match.guardedMask, context.seat) && buildings.seat[slot] !== context.seat;
    tiles.push({
      name: 'sell',
      icon: 'sell',
      cost,
      isDimmed,
      tip: 'Pulls it down, for a part of what it cost.',
    });
  }
  return tiles;
}

/** The same tiles, for several buildings. */
function manyBuildingOrders({ context, rules, buildingOrders }: Commander): Tile[] {
  const { buildings, match } = context.interpolated().snapshot;
  const { towers, emptyTowers, upgradable, saleable } = buildingOrders;
  const count = ({ length }: number[]): Partial<Tile> => ({
    badge: length ? String(length) : '',
    isDimmed: length === 0,
  });
  const costs = upgradable.map((slot) => upgradeCost(rules, buildings.kind[slot]));
  const offer = {
    cost: costs.reduce((sum, cost) => sum + cost, 0),
    isDimmed: match.money < Math.min(...costs),
  };
  const towerTiles: Tile[] = [
    {
      name: 'man',
      icon: 'man',
      caption: 'Man',
      ...count(emptyTowers),
      tip: 'Sends a man to each that is empty.',
    },
    {
      name: 'upgrade',
      icon: 'upgrade',
      ...count(upgradable),
      ...(costs.length > 0 ? offer : { caption: 'Done' }),
      tip: 'Upgrades as many as the purse allows.',
    },
  ];
  const sell = {
    cost: -buildingOrders.priceOf(saleable),
    tip: 'Pulls them all down, for a part of what they cost.',
  };
  return [
    ...(towers.length > 0 ? towerTiles : []),
    { name: 'sell', icon: 'sell', ...count(saleable), ...sell },
  ];
}

export const MEND_ALL_TILE: Tile = {
  name: 'mendAll',
  icon: 'mend',
  caption: 'Mend',
  tip: 'Lays fallen stones again, and sends the selected men, or a dozen others, to repair everything.',
};

export const TOWERS_TILE: Tile = {
  name: 'selectTowers',
  icon: 'tower',
  caption: 'Towers',
  tip: 'To man or upgrade them all at once.',
};

export function ordersGroup(commander: Commander): TileGroup {
  const { selector, context } = commander;
  const { buildings } = context.interpolated().snapshot;
  const tiles: Tile[] = [
    { name: 'selectAll', icon: 'crowd', caption: 'All', tip: 'Selects all that are yours.' },
  ];
  if (buildings.alive.length > 0) {
    const { length } = selector.idle;
    const tip = 'Finds the next who has nothing to do.';
    tiles.push({
      name: 'nextIdle',
      icon: 'idle',
      caption: 'Idle',
      badge: length ? String(length) : '',
      isDimmed: length === 0,
      tip,
    });
  }
  if (context.scheme() === ControlScheme.clans && commander.hasChieftain && selector.buildings.length === 0)
    tiles.push(chieftainTile(commander));
  const hasBuilding = selector.buildings.length > 0 && context.team() === Team.clans;
  const ofBuildings = (): Tile[] =>
    selector.building >= 0 ? buildingOrders(commander, selector.building) : manyBuildingOrders(commander);
  const ofTowers = commander.buildingOrders.towers.length > 0 ? [preferenceTile(commander)] : [];
  return {
    title: 'Orders',
    tiles: [...tiles, ...(hasBuilding ? [...ofTowers, ...ofBuildings()] : unitOrders(commander))].filter(
      ({ name }) => !isLocked(commander.rules, name),
    ),
  };
}

export function buildGroup({ context, builder, rules }: Commander, without?: BuildingName): TileGroup {
  const { money } = context.interpolated().snapshot.match;
  const tiles = rules.buildings.map(({ name, cost, wall }, kind) => ({
    name,
    cost,
    isDimmed: money < cost || (wall && !rules.effects.allowsWalls),
    isActive: builder.kind === kind,
  }));
  return { title: 'Build', tiles: tiles.filter(({ name }) => name !== without && !isLocked(rules, name)) };
}

export const cancelRecruitTile = (waiting: number): Tile => ({
  name: 'dismiss',
  icon: 'undo',
  caption: 'Cancel',
  badge: waiting ? String(waiting) : '',
  isDimmed: waiting === 0,
  tip: 'Takes back your last recruit, and what it cost.',
});

export function recruitGroup({ context, rules }: Commander): TileGroup {
  const {
    match: { money },
    bySeat,
  } = context.interpolated().snapshot;
  const tiles = rules.units
    .filter((rule) => isRecruitable(rule) && !isLocked(rules, rule.name))
    .map(({ name, cost }) => ({ name: name as ActionName, cost, isDimmed: money < cost }));
  return { title: 'Recruit', tiles: [...tiles, cancelRecruitTile(bySeat.recruits[context.seat])] };
}

const ABILITY_ICONS: Record<AbilityName, IconName> = { haggis: 'haggis', charge: 'charge', warCry: 'horn' };

export function abilitiesGroup({ context, chieftain }: Commander): TileGroup {
  const { snapshot, rules } = context.interpolated();
  const { readyTicks, chieftain: slot } = context.chieftainOf(context.seat);
  const tiles = rules.abilities.map(({ name, purpose, cooldownTicks, rangeMetres }, ability) => {
    const seconds = Math.ceil((readyTicks[ability] - playTick(snapshot)) / TICK_HZ);
    return {
      name,
      icon: ABILITY_ICONS[name],
      caption: seconds > 0 ? `${seconds} s` : undefined,
      isDimmed: seconds > 0 || slot < 0,
      isActive: chieftain.ability === ability,
      tip: `${purpose} ${rangeMetres > 0 ? `Range ${rangeMetres} m. ` : ''}Every ${cooldownTicks / TICK_HZ} s.`,
    };
  });
  return { title: 'Abilities', tiles };
}

/** A defender's card. With the Chieftain in hand, his abilities take the place of the buildings. */
export const defenceCard = (commander: Commander, without?: BuildingName): TileGroup[] => [
  ordersGroup(commander),
  commander.chieftain.isInHand ? abilitiesGroup(commander) : buildGroup(commander, without),
  recruitGroup(commander),
];

function chieftainTile({ context, chieftain }: Commander): Tile {
  const { returnTick, chieftain: slot } = context.chieftainOf(context.seat);
  const seconds = Math.max(0, Math.ceil((returnTick - playTick(context.interpolated().snapshot)) / TICK_HZ));
  return {
    name: 'selectChieftain',
    icon: 'crown',
    caption: 'Chief',
    badge: slot < 0 ? `${seconds} s` : '',
    isDimmed: slot < 0,
    tip: chieftain.isInHand ? 'Looks at him.' : 'Selects him, and shows his three abilities.',
  };
}
