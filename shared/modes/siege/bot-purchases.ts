import type { BotStyle } from '../../bots/bot.ts';
import { nextFork } from '../../bots/choices.ts';
import { MIDDLE, nearestFirst, type Survey } from '../../bots/survey.ts';
import type { Command } from '../../protocol/commands.ts';
import { upgradeCost } from '../../rules/building-stats.ts';
import { BuildingKind } from '../../rules/buildings.ts';
import { UnitKind } from '../../rules/units.ts';
import { mapFootprints } from '../../terrain/footprints.ts';
import { cellAt, inSteps } from '../../terrain/mesh.ts';
import { costOf, planPlots, wallLine } from '../../terrain/placement.ts';
import { CURTAIN, KEEP, type FortPiece } from './fort.ts';

/** How many men it wants on foot, before the first night and after it. */
const WORKERS = [24, 36];
const PIPERS = 3;
/** It lays no more sites while so many stones or towers are unfinished. */
const MAX_SITES = { walls: 45, towers: 4 };

/** Roughly what a night is made of, for choosing forks. */
const EXPECTED = { redcap: 900, trow: 40, bogle: 20, kelpie: 10, giant: 12 };

type Purchase = { cost: number; command: Command } | null;

/** The fort's pieces in the order in which it builds them. */
const PIECES: FortPiece[] = [
  ...KEEP.towers.slice(0, 4),
  ...KEEP.walls,
  ...KEEP.towers.slice(4),
  ...CURTAIN.towers.slice(0, 4),
  ...CURTAIN.walls,
  ...CURTAIN.towers.slice(4),
];

function recruit(survey: Survey, kind: number): Purchase {
  const { rules, clans, snapshot } = survey;
  const { buildings, match, bySeat } = snapshot;
  const own = clans.filter(({ seat }) => seat === survey.seat).length + bySeat.recruits[survey.seat];
  const isDue = own <= (clans.length + match.recruits) / survey.teamSize + 1;
  const bothy = survey.buildings.find(
    ({ kind, slot }) =>
      kind === BuildingKind.bothy && buildings.percentBuilt[slot] === 100 && buildings.recruits[slot] < 3,
  );
  if (!bothy || !isDue || clans.length + match.recruits >= rules.economy.maxClansmen) return null;
  return { cost: rules.units[kind].cost, command: { type: 'recruit', building: bothy.slot, kind } };
}

/** The first piece of the fort that is missing, or 'waiting' if there is one that cannot be begun yet. */
function build(survey: Survey): Purchase | 'waiting' {
  const { rules, terrain, snapshot } = survey;
  const footprints = mapFootprints(rules, snapshot.buildings);
  for (const { kind, to, ...from } of PIECES) {
    if (wallLine(rules, kind, from, to ?? from).every(({ x, z }) => footprints[cellAt(x, z)] >= 0)) continue;
    const cost = costOf(rules, planPlots(rules, terrain, snapshot.buildings, kind, from, to));
    if (cost === 0) continue;
    const { wall } = rules.buildings[kind];
    const sites = survey.buildings.filter(
      (each) => snapshot.buildings.percentBuilt[each.slot] < 100 && rules.buildings[each.kind].wall === wall,
    );
    const units = survey.spareWorkers(from, wall ? 1 : 2).map(({ slot }) => slot);
    if (units.length === 0 || sites.length >= MAX_SITES[wall ? 'walls' : 'towers']) return 'waiting';
    const end = inSteps(to ?? from);
    return {
      cost,
      command: { type: 'build', units, queue: false, kind, ...inSteps(from), toX: end.x, toZ: end.z },
    };
  }
  return null;
}

function upgrade({ towers, rules, snapshot: { buildings } }: Survey): Purchase {
  const plain = towers.filter(
    ({ slot }) => buildings.level[slot] === 0 && buildings.percentBuilt[slot] === 100,
  );
  const tower = nearestFirst(plain, MIDDLE).at(0);
  return tower
    ? { cost: upgradeCost(rules, tower.kind), command: { type: 'upgrade', building: tower.slot } }
    : null;
}

/** What it most wants to buy now. Nothing is built while the horde is out. */
export function nextPurchase(
  survey: Survey,
  style: BotStyle,
  nightsBegun: number,
  mayBuild: boolean,
): Purchase {
  const { clans, towers, snapshot } = survey;
  const count = (kind: number): number => clans.filter((unit) => unit.kind === kind).length;
  const onFoot = count(UnitKind.scotsman) + snapshot.match.recruits - towers.length;
  const worker = onFoot < WORKERS[Math.min(1, nightsBegun)] && recruit(survey, UnitKind.scotsman);
  if (worker) return worker;
  const piece = mayBuild && build(survey);
  if (piece) return piece === 'waiting' ? null : piece;
  if (!mayBuild && towers.length < KEEP.towers.length + CURTAIN.towers.length / 2) return null;
  const piper = count(UnitKind.piper) + snapshot.match.recruits < PIPERS && recruit(survey, UnitKind.piper);
  return piper || upgrade(survey) || nextFork(survey, style, EXPECTED);
}
