import { NO_SEAT } from '../../netcode/seats.ts';
import { BuildingKind } from '../../rules/buildings.ts';
import { byPlayers, countSeats, Outcome, seatsIn } from '../../rules/match.ts';
import { useAbility } from '../../sim/abilities.ts';
import { stepBoons, takeBoon } from '../../sim/boons.ts';
import { spawnChieftain, stepChieftains } from '../../sim/chieftains.ts';
import { canStillWin } from '../../sim/economy/defeat.ts';
import { placeBothy, spawnStartingUnits } from '../../sim/economy/starting-base.ts';
import { isFinished, placeBuilding } from '../../sim/lifecycle.ts';
import { callWave, stepWaves } from '../../sim/waves.ts';
import type { ModeSimulation } from '../../sim/world.ts';
import { cartAsTarget } from './escort.ts';
import { measureOf, openGoal, progressOf, stepGoal } from './goals.ts';
import type { Mission } from './mission.ts';
import { isMet, lockedIn, missionOf, targetOf, tourRules } from './rules.ts';
import type { TourWorld } from './world.ts';

function spawnMen(world: TourWorld, seat: number): void {
  const { menByPlayers } = tourRules(world.rules);
  const count = byPlayers(menByPlayers, world.match.seatedMask);
  spawnStartingUnits(world, seat, seat % 2 === 0 ? -1 : 1, count, seat >> 1);
  spawnChieftain(world, seat);
}

/** Counts the finished factories and the towers, and keeps the most of each that have stood. Returns the factories. */
function countBuildings(world: TourWorld): number {
  const { match, buildings, rules } = world;
  let [factories, towers] = [0, 0];
  for (let slot = 0; slot < buildings.alive.length; slot++) {
    if (!buildings.alive[slot] || !isFinished(world, slot)) continue;
    if (buildings.kind[slot] === BuildingKind.factory) factories++;
    if (rules.buildings[buildings.kind[slot]].weapon) towers++;
  }
  match.mostFactories = Math.min(0xff, Math.max(match.mostFactories, factories));
  match.mostTowers = Math.min(0xff, Math.max(match.mostTowers, towers));
  return factories;
}

const starsOf = (world: TourWorld, { feats }: Mission): number =>
  feats.reduce(
    (stars, feat, index) => stars | (Number(isMet(feat, measureOf(world, feat[0]))) << (index + 1)),
    1,
  );

export const tourSimulation: ModeSimulation<TourWorld> = {
  begin(world) {
    const { match, settings, rules } = world;
    const { factories, coins } = missionOf(settings);
    placeBothy(world, NO_SEAT);
    for (const [x, z] of factories)
      placeBuilding(world, { kind: BuildingKind.factory, seat: NO_SEAT, x, z }, true);
    match.money = coins + (lockedIn(settings).includes('warChest') ? 0 : tourRules(rules).warChest);
    match.nextWaveTick = rules.waves.firstTicks;
  },

  seat(world, seat) {
    if (world.match.hasOpened) spawnMen(world, seat);
  },

  step(world, launches) {
    const { match, rules } = world;
    const mission = missionOf(world.settings);
    if (match.seatedMask === 0) return;
    if (!match.hasOpened) {
      match.hasOpened = 1;
      for (const seat of seatsIn(match.seatedMask)) spawnMen(world, seat);
      openGoal(world, mission);
    }
    stepChieftains(world, launches);
    stepWaves(world);
    stepGoal(world, mission);
    const factories = countBuildings(world);
    const { ticksPerHaggis, haggisPrice } = tourRules(rules);
    if (factories > 0 && ++match.factoryTicks % ticksPerHaggis === 0) match.money += haggisPrice * factories;
    if (factories < match.mostFactories) match.outcome = Outcome.factoryFell;
    else if (progressOf(world, mission) >= targetOf(mission))
      [match.outcome, match.stars] = [Outcome.held, starsOf(world, mission)];
    else if (!canStillWin(world)) match.outcome = Outcome.clansFell;
  },

  afterCombat: stepBoons,
  raidTarget: cartAsTarget,

  toughness({ match, settings, rules }) {
    const { toughness, waves } = missionOf(settings);
    const forPlayers = 1 + ((toughness - 1) * (Math.min(4, countSeats(match.seatedMask)) - 1)) / 3;
    return (
      Math.max(1, forPlayers) *
      (1 + Math.max(0, match.wave - waves.length) * tourRules(rules).endlessToughness)
    );
  },

  capture(world, match) {
    const mission = missionOf(world.settings);
    match.progress = progressOf(world, mission);
    [match.firstFeat, match.secondFeat] = mission.feats.map(([measure]) => measureOf(world, measure));
  },

  takenInPause: ['boon'],
  command(world, seat, command, seenTick) {
    if (command.type === 'ability') return useAbility(world, seat, seenTick, command);
    if (command.type === 'boon') return takeBoon(world, seat, command.boon);
    return command.type === 'callWave' ? callWave(world, command.wave) : 'notHere';
  },
};
