import type { Command } from '../protocol/commands.ts';
import { upgradeCost } from '../rules/building-stats.ts';
import { BuildingKind } from '../rules/buildings.ts';
import { length } from '../rules/scale.ts';
import { UnitKind } from '../rules/units.ts';
import type { Horde } from '../rules/choices/waves.ts';
import { inSteps, type Point } from '../terrain/mesh.ts';
import { planPlots } from '../terrain/placement.ts';
import type { BotStyle } from './bot.ts';
import { nextFork, urgentFork } from './choices.ts';
import { distance, MIDDLE, nearestFirst, type Survey } from './survey.ts';

/** Something to buy. Its commands are computed only when it is affordable. */
interface Purchase {
  cost: number;
  commands(): Command[];
}

const FACTORY_WAVE = 5;
const WALL_METRES = 25;

/** Candidate tower positions: a grid around the middle of the map. The middle itself is reserved for the factory. */
const PLOTS: Point[] = [-26, -20, -14, -8, -2, 4, 10, 16, 22]
  .flatMap((dx, _, all) => all.map((dz) => ({ x: MIDDLE.x + dx, z: MIDDLE.z + dz })))
  .filter(
    ({ x, z }) =>
      Math.max(Math.abs(x - MIDDLE.x), Math.abs(z - MIDDLE.z)) >= 8 && distance({ x, z }, MIDDLE) < 24,
  );

/** The point `metres` from the middle towards where a road comes in, and `aside` metres across it. */
function onApproach({ terrain }: Survey, road: number, metres: number, aside = 0): Point {
  const bend = terrain.roads[road % terrain.roads.length].at(-2) ?? MIDDLE;
  const [dx, dz] = [bend.x - MIDDLE.x, bend.z - MIDDLE.z].map(
    (each) => each / length(bend.x - MIDDLE.x, bend.z - MIDDLE.z),
  );
  return { x: MIDDLE.x + dx * metres + dz * aside, z: MIDDLE.z + dz * metres - dx * aside };
}

function build(
  survey: Survey,
  kind: number,
  spots: () => Point[],
  workerCount: number,
  to?: Point,
): Purchase {
  const { rules, terrain, snapshot } = survey;
  return {
    cost: rules.buildings[kind].cost * (to ? 16 : 1),
    commands() {
      const fits = (spot: Point): boolean =>
        planPlots(rules, terrain, snapshot.buildings, kind, spot, to).some((plot) => !plot.error);
      const isTaken = (spot: Point): boolean =>
        !to && survey.buildings.some((each) => distance(each, spot) < 5);
      const spot = spots().find(
        (each) => !isTaken(each) && survey.hordeNear(each, 14).length === 0 && fits(each),
      );
      const workers = spot ? survey.spareWorkers(spot, workerCount) : [];
      if (!spot || workers.length === 0) return [];
      const end = inSteps(to ?? spot);
      return [
        {
          type: 'build',
          units: survey.take(workers),
          queue: false,
          kind,
          ...inSteps(spot),
          toX: end.x,
          toZ: end.z,
        },
      ];
    },
  };
}

/** The purchases that the defence needs, in order of priority. */
function* purchases(survey: Survey, style: BotStyle, pressure: number, expected: Horde): Generator<Purchase> {
  const { snapshot, towers, clans, terrain, rules } = survey;
  const { match, buildings } = snapshot;

  const count = (kind: number): number => clans.filter((unit) => unit.kind === kind).length;
  const bothy = survey.buildings.find(({ kind }) => kind === BuildingKind.bothy);
  const anywhere = (): Point[] => nearestFirst(PLOTS, MIDDLE);
  const tower = (): Purchase => {
    const kind = BuildingKind[style.towers[towers.length % style.towers.length]];
    const front = onApproach(
      survey,
      towers.length + Math.floor(towers.length / 6),
      kind === BuildingKind.mortar ? 4 : 11,
    );
    // With several factories, each in turn gets a tower.
    const factories = survey.buildings.filter((each) => each.kind === BuildingKind.factory);
    if (factories.length < 2) return build(survey, kind, () => nearestFirst(PLOTS, front), 2);
    const { x, z } = factories[towers.length % factories.length];
    const beside = (plot: Point): Point => ({ x: plot.x + x - MIDDLE.x, z: plot.z + z - MIDDLE.z });
    return build(survey, kind, () => nearestFirst(PLOTS, MIDDLE).map(beside), 2);
  };
  const hasRoom = clans.length + match.recruits < rules.economy.maxClansmen;
  const mayRecruit =
    bothy && hasRoom && buildings.percentBuilt[bothy.slot] === 100 && buildings.recruits[bothy.slot] < 2;
  const recruit = (kind: number): Purchase => ({
    cost: rules.units[kind].cost,
    commands: () => [{ type: 'recruit', building: bothy?.slot ?? 0, kind }],
  });
  const spare = count(UnitKind.scotsman) + match.recruits - towers.length;
  const own = clans.filter(({ seat }) => seat === survey.seat).length;
  const mayRecruitWorker = mayRecruit && own <= clans.length / survey.teamSize + 1;

  if (!bothy) yield build(survey, BuildingKind.bothy, anywhere, 2);
  if (mayRecruitWorker && spare < 4) yield recruit(UnitKind.scotsman);
  const urgent = urgentFork(survey, style, expected);
  if (urgent) yield { cost: urgent.cost, commands: () => [urgent.command] };
  const mayBuild = spare > 2 && towers.length < style.maxTowers;
  if (mayBuild && towers.length < 1 + pressure * 0.8) yield tower();
  if (mayRecruitWorker && spare < style.spareMen) yield recruit(UnitKind.scotsman);
  if (pressure >= FACTORY_WAVE && survey.buildings.every(({ kind }) => kind !== BuildingKind.factory)) {
    yield build(survey, BuildingKind.factory, () => [MIDDLE, ...anywhere()], 5);
  }
  if (
    mayRecruit &&
    match.recruits === 0 &&
    !rules.effects.locked.includes('piper') &&
    count(UnitKind.piper) < Math.min(3, Math.floor(towers.length / 5))
  ) {
    yield recruit(UnitKind.piper);
  }
  if (mayRecruit && count(UnitKind.tosser) + match.recruits < Math.floor((style.tossers * pressure) / 10))
    yield recruit(UnitKind.tosser);
  for (
    let road = 0;
    road < terrain.roads.length && pressure >= style.wallsFrom && survey.hordeNear(MIDDLE, 60).length < 10;
    road++
  ) {
    const [from, middle, to] = [-10, 0, 10].map((aside) => onApproach(survey, road, WALL_METRES, aside));
    const isWalled = survey.buildings.some(
      (each) => rules.buildings[each.kind].wall && distance(each, middle) < 11,
    );
    if (!isWalled) yield build(survey, BuildingKind.dyke, () => [from], 1, to);
  }
  const plain = towers.filter(
    ({ slot }) => buildings.level[slot] === 0 && buildings.percentBuilt[slot] === 100,
  );
  if (mayBuild && towers.length < 2 + pressure * 0.9) yield tower();
  const fork = nextFork(survey, style, expected);
  if (fork) yield { cost: fork.cost, commands: () => [fork.command] };
  const [first] = nearestFirst(plain, MIDDLE);
  if (first && towers.length >= style.upgradesFrom)
    yield {
      cost: upgradeCost(rules, first.kind),
      commands: () => [{ type: 'upgrade', building: first.slot }],
    };
  if (mayBuild) yield tower();
}

/**
 * Makes the first purchase that is possible, or saves up for it. `pressure` is the horde's strength, expressed as a
 * wave number, and `expected` what it is thought to be made of.
 */
export function spend(survey: Survey, style: BotStyle, pressure: number, expected: Horde): Command[] {
  const { match } = survey.snapshot;
  if (!survey.isTurnToSpend) return [];
  for (const purchase of purchases(survey, style, pressure, expected)) {
    if (match.money < purchase.cost + style.reserve) return [];
    const commands = purchase.commands();
    if (commands.length > 0) return commands;
  }
  return [];
}
