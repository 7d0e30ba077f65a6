import { offersFor } from '../modes/mode.ts';
import { randomAt } from '../netcode/random.ts';
import type { Command } from '../protocol/commands.ts';
import { forksOf, upgradeCost } from '../rules/building-stats.ts';
import { goodAgainst } from '../rules/choices/counters.ts';
import { FIRST_FORK, ForkKind, UPGRADED } from '../rules/choices/forks.ts';
import type { Horde } from '../rules/choices/waves.ts';
import { MAX_SEATS } from '../rules/scale.ts';
import { Preference } from '../rules/weapons.ts';
import type { BotStyle } from './bot.ts';
import { MIDDLE, nearestFirst, type Survey } from './survey.ts';

// A defender's choices of forks, targets and boons.

type Offer = { cost: number; command: Command };

/** The better first. */
const GIANT_KILLERS = ['marksman', 'ram'] as const;
const GIANTS_PER_KILLER = 2;

/** The fork to buy next: the one that answers most of `expected` for each of its kind that already stands. */
export function nextFork(survey: Survey, style: BotStyle, expected: Horde): Offer | null {
  const { rules, towers } = survey;
  const { level } = survey.snapshot.buildings;
  const need = (fork: number): number => {
    const answered = rules.units.reduce(
      (sum, { name, cost }) =>
        sum + (goodAgainst(rules.forks[fork].name).includes(name) ? cost * (expected[name] ?? 0) : 0),
      1,
    );
    return answered / (1 + towers.filter(({ slot }) => level[slot] === FIRST_FORK + fork).length);
  };
  const offers = nearestFirst(towers, MIDDLE)
    .filter(({ slot }) => level[slot] === UPGRADED)
    .flatMap(({ slot, kind }) => forksOf(rules, kind).map((fork) => ({ slot, fork })))
    .filter(({ fork }) => style.forks.includes(rules.forks[fork].name));
  const best = offers.sort((a, b) => need(b.fork) - need(a.fork)).at(0);
  return best
    ? {
        cost: rules.forks[best.fork].cost,
        command: { type: 'fork', buildings: [best.slot], fork: best.fork },
      }
    : null;
}

/** The next step towards another tower that outranges giants, while there are too few for those that are expected. */
export function answerToGiants(
  { rules, towers, snapshot }: Survey,
  style: BotStyle,
  { giant = 0 }: Horde,
): Offer | null {
  const name = GIANT_KILLERS.find((each) => style.forks.includes(each));
  if (!name || towers.length < style.upgradesFrom) return null;
  const { level, percentBuilt } = snapshot.buildings;
  const fork = ForkKind[name];
  const { tower, cost } = rules.forks[fork];
  const standing = towers.filter(({ slot }) => level[slot] === FIRST_FORK + fork).length;
  if (giant < GIANTS_PER_KILLER * (standing + 1)) return null;
  const slot = towers
    .filter((each) => each.kind === tower && level[each.slot] <= UPGRADED && percentBuilt[each.slot] === 100)
    .sort((a, b) => level[b.slot] - level[a.slot])
    .at(0)?.slot;
  if (slot === undefined) return null;
  return level[slot] === UPGRADED
    ? { cost, command: { type: 'fork', buildings: [slot], fork } }
    : { cost: upgradeCost(rules, tower), command: { type: 'upgrade', building: slot } };
}

/** The horde that is on the field now. */
export function hordeSeen({ horde, rules }: Survey): Horde {
  const counts: Horde = {};
  for (const { kind } of horde) counts[rules.units[kind].name] = (counts[rules.units[kind].name] ?? 0) + 1;
  return counts;
}

/** Has its own towers that splash aim at the thickest crowd. It does so only while one is a site, so that a person can change it later. */
export function setPreferences({ towers, rules, snapshot, seat }: Survey): Command[] {
  const { preference, percentBuilt } = snapshot.buildings;
  const buildings = towers
    .filter(
      (tower) =>
        tower.seat === seat &&
        percentBuilt[tower.slot] < 100 &&
        preference[tower.slot] === Preference.nearest,
    )
    .filter(({ kind }) => rules.projectiles[rules.buildings[kind].weapon?.projectile ?? 0].splashMetres > 0)
    .map(({ slot }) => slot);
  return buildings.length > 0 ? [{ type: 'prefer', buildings, preference: Preference.thickest }] : [];
}

export function pickBoon({ context, snapshot, seat }: Survey, style: BotStyle): Command[] {
  const offers = style.takesBoons ? offersFor(context, snapshot, seat) : [];
  const boon =
    offers[
      Math.floor(randomAt(context.settings.seed, seat + MAX_SEATS * (style.boonLot ?? 0)) * offers.length)
    ];
  return offers.length > 0 ? [{ type: 'boon', boon }] : [];
}
