import { salePrice, upgradeCost } from '../../../shared/rules/building-stats.ts';
import { BuildingKind } from '../../../shared/rules/buildings.ts';
import { Team } from '../../../shared/rules/scale.ts';
import { NO_TARGET } from '../../../shared/rules/targets.ts';
import type { Commander } from '../../input/commander.ts';
import type { Group, Tile } from '../../modes/mode-ui.ts';

// The groups of tiles that the modes make their command cards of.

function unitOrders({ selector, aiming }: Commander): Tile[] {
  const isDim = selector.units.length === 0;
  const isOn = aiming === 'attackMove';
  return [
    {
      name: 'attackMove',
      icon: 'attack',
      word: 'Attack',
      isDim,
      isOn,
      tip: 'Goes to a place, and stops to fight whatever it meets.',
    },
    { name: 'stop', icon: 'stop', isDim, tip: 'Drops every order.' },
    { name: 'hold', icon: 'hold', isDim, tip: 'Stands its ground, and makes way for nobody.' },
  ];
}

function buildingOrders({ context, rules }: Commander, slot: number): Tile[] {
  const { buildings, match } = context.interpolated().snapshot;
  const [kind, level, built] = [buildings.kind[slot], buildings.level[slot], buildings.percentBuilt[slot]];
  const { name, weapon } = rules.buildings[kind];
  const tiles: Tile[] = [];
  if (weapon) {
    const word = buildings.crew[slot] === NO_TARGET ? 'Man it' : 'Leave';
    tiles.push({
      name: 'man',
      icon: 'man',
      word,
      tip: 'Sends the nearest who is free, or calls its man down.',
    });
  }
  if (weapon && built === 100 && level === 0) {
    const cost = upgradeCost(rules, kind);
    const tip = 'Shoots faster and farther, and stands longer.';
    tiles.push({ name: 'upgrade', icon: 'upgrade', cost, isDim: match.money < cost, tip, upgrades: name });
  }
  if (kind !== BuildingKind.factory || built < 100) {
    const cost = -salePrice(rules, kind, level, buildings.health[slot], built);
    tiles.push({ name: 'sell', icon: 'sell', cost, tip: 'Pulls it down, for a part of what it cost.' });
  }
  return tiles;
}

export function orders(commander: Commander): Group {
  const { selector, context } = commander;
  const { buildings } = context.interpolated().snapshot;
  const tiles: Tile[] = [
    { name: 'selectAll', icon: 'crowd', word: 'All', tip: 'Selects all that are yours.' },
  ];
  if (buildings.alive.length > 0) {
    const { length } = selector.idle;
    const tip = 'Finds the next who has nothing to do.';
    tiles.push({
      name: 'nextIdle',
      icon: 'idle',
      word: 'Idle',
      badge: length ? String(length) : '',
      isDim: length === 0,
      tip,
    });
  }
  const hasBuilding = selector.building >= 0 && context.team() === Team.clans;
  return {
    title: 'Orders',
    tiles: [
      ...tiles,
      ...(hasBuilding ? buildingOrders(commander, selector.building) : unitOrders(commander)),
    ],
  };
}

export function works({ context, builder, rules }: Commander): Group {
  const { money } = context.interpolated().snapshot.match;
  const tiles = rules.buildings.map(({ name, cost }, kind) => ({
    name,
    cost,
    isDim: money < cost,
    isOn: builder.kind === kind,
  }));
  return { title: 'Build', tiles };
}

export const dismissal = (waiting: number): Tile => ({
  name: 'dismiss',
  icon: 'undo',
  word: 'Cancel',
  badge: waiting ? String(waiting) : '',
  isDim: waiting === 0,
  tip: 'Takes back your last recruit, and what it cost.',
});

export function clansmen({ context, rules }: Commander): Group {
  const { money, recruits } = context.interpolated().snapshot.match;
  const tiles = rules.units
    .filter(({ team }) => team === Team.clans)
    .flatMap(({ name, cost }) =>
      name === 'chieftain'
        ? []
        : {
            name,
            cost,
            isDim: money < cost,
          },
    );
  return { title: 'Recruit', tiles: [...tiles, dismissal(recruits)] };
}
