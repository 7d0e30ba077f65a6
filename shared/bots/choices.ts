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
/** A fork is urgent if each tower of it would have this much of the horde to answer, at the costs of the unit table. */
const URGENT_NEED = 500;

const countOf = ({ towers, snapshot }: Survey, fork: number): number =>
  towers.filter(({ slot }) => snapshot.buildings.level[slot] === FIRST_FORK + fork).length;

/** The cost of the creatures that a fork answers, shared among its towers and one more. */
function needFor(survey: Survey, fork: number, expected: Horde): number {
  const { units, forks } = survey.rules;
  const answered = units.reduce(
    (sum, { name, cost }) =>
      sum + (goodAgainst(forks[fork].name).includes(name) ? cost * (expected[name] ?? 0) : 0),
    1,
  );
  return answered / (1 + countOf(survey, fork));
}

/** The most needed fork of a tower that is already upgraded. */
export function nextFork(survey: Survey, style: BotStyle, expected: Horde): Offer | null {
  const { rules, towers } = survey;
  const { level } = survey.snapshot.buildings;
  const offers = nearestFirst(towers, MIDDLE)
    .filter(({ slot }) => level[slot] === UPGRADED)
    .flatMap(({ slot, kind }) => forksOf(rules, kind).map((fork) => ({ slot, fork })))
    .filter(({ fork }) => style.forks.includes(rules.forks[fork].name));
  const best = offers
    .sort((a, b) => needFor(survey, b.fork, expected) - needFor(survey, a.fork, expected))
    .at(0);
  return best
    ? {
        cost: rules.forks[best.fork].cost,
        command: { type: 'fork', buildings: [best.slot], fork: best.fork },
      }
    : null;
}

/** The upgrade or the fork that leads to one more tower of a fork. Null if no tower can become one. */
function stepTowards({ rules, towers, snapshot }: Survey, fork: number): Offer | null {
  const { level, percentBuilt } = snapshot.buildings;
  const { tower, cost } = rules.forks[fork];
  const slot = towers
    .filter((each) => each.kind === tower && level[each.slot] <= UPGRADED && percentBuilt[each.slot] === 100)
    .sort((a, b) => level[b.slot] - level[a.slot])
    .at(0)?.slot;
  if (slot === undefined) return null;
  return level[slot] === UPGRADED
    ? { cost, command: { type: 'fork', buildings: [slot], fork } }
    : { cost: upgradeCost(rules, tower), command: { type: 'upgrade', building: slot } };
}

/** The next step towards a fork that the expected horde makes urgent: first one that outranges giants, then one for the crowd. */
export function urgentFork(survey: Survey, style: BotStyle, { giant = 0, ...crowd }: Horde): Offer | null {
  if (survey.towers.length < style.upgradesFrom) return null;
  const forGiants = GIANT_KILLERS.filter((name) => style.forks.includes(name))
    .slice(0, 1)
    .map((name) => ForkKind[name])
    .filter((fork) => giant >= GIANTS_PER_KILLER * (countOf(survey, fork) + 1));
  const forCrowd = style.forks
    .map((name) => ({ fork: ForkKind[name], need: needFor(survey, ForkKind[name], crowd) }))
    .filter(({ need }) => need >= URGENT_NEED)
    .sort((a, b) => b.need - a.need)
    .map(({ fork }) => fork);
  return [...forGiants, ...forCrowd].map((fork) => stepTowards(survey, fork)).find(Boolean) ?? null;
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
