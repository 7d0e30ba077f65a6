import { NO_SEAT } from '../../netcode/seats.ts';
import { BuildingKind } from '../../rules/buildings.ts';
import { byPlayers, Outcome, seatsIn } from '../../rules/match.ts';
import { MAP_MIDDLE, Team, ticks } from '../../rules/scale.ts';
import { UnitKind } from '../../rules/units.ts';
import { useAbility } from '../../sim/abilities.ts';
import { payBoons, stepBoons, takeBoon } from '../../sim/boons.ts';
import { spawnChieftain, stepChieftains } from '../../sim/chieftains.ts';
import { hasFactory, placeBothy } from '../../sim/economy/starting-base.ts';
import { countUnits, placeBuilding, spawnUnit } from '../../sim/lifecycle.ts';
import { now, type ModeSimulation } from '../../sim/world.ts';
import { freeze, marchOn, turnToStone, type SiegeWorld } from './horde.ts';
import { raiseFort } from './last-night.ts';
import { hordeSizeOf, nightOf, sampleTicksOf } from './nights.ts';
import { siegeRules, START } from './rules.ts';
import { HISTORY_ROWS, Phase } from './state.ts';

/** A second press, or a friend's, may come just after the first has taken effect. */
const CALL_AGAIN_TICKS = ticks(2);
/** Once no more than these are left of a night's horde, the dawn comes within `ticks`. */
const STRAGGLERS = { least: 3, share: 0.005, ticks: ticks(8) };

function enter(world: SiegeWorld, phase: number, lengthTicks: number): void {
  const { match } = world;
  match.phase = phase;
  match.phaseTick = now(world);
  match.phaseEndTick = match.phaseTick + lengthTicks;
}

function beginDusk(world: SiegeWorld, lengthTicks: number): void {
  const { match } = world;
  enter(world, Phase.dusk, lengthTicks);
  match.hordeSize = hordeSizeOf(world, match.wave, match.seatedMask);
  match.marched = 0;
}

function beginNextPhase(world: SiegeWorld): void {
  const { match } = world;
  const { nights, dayTicks, duskTicks, dawnTicks, dawnMoneyByPlayers } = siegeRules(world.rules);
  if (match.phase === Phase.day) return beginDusk(world, duskTicks);
  if (match.phase === Phase.night) {
    enter(world, Phase.dawn, dawnTicks);
    freeze(world);
  } else if (match.phase === Phase.dusk) {
    enter(world, Phase.night, nightOf(world, match.wave).lengthTicks);
    match.wave = Math.min(match.wave + 1, nights.length);
    payBoons(world);
  } else if (match.wave < nights.length) {
    enter(world, Phase.day, dayTicks);
    match.money += byPlayers(dawnMoneyByPlayers, match.seatedMask);
  } else {
    match.outcome = Outcome.held;
  }
}

/** A player's men, in a block at one corner of the factory. */
function spawnMen(world: SiegeWorld, seat: number): void {
  const [east, south] = [seat % 2 === 0 ? -1 : 1, seat < 2 ? 1 : -1];
  for (
    let index = byPlayers(siegeRules(world.rules).menByPlayers, world.match.seatedMask) - 1;
    index >= 0;
    index--
  ) {
    const [x, z] = [
      MAP_MIDDLE + east * (1 + (index % 5) * 1.7),
      MAP_MIDDLE + south * (6 + Math.floor(index / 5) * 1.8),
    ];
    spawnUnit(world, { kind: UnitKind.scotsman, seat, x, z });
  }
  spawnChieftain(world, seat);
}

/** Called in the first tick with a player, when it is known how many there are. */
function open(world: SiegeWorld): void {
  const { match } = world;
  const { nights, firstDayTicks, startingMoney, lastDuskTicks, lastMoney } = siegeRules(world.rules);
  if (START.of(world.settings) === 'last') {
    raiseFort(world);
    [match.wave, match.money] = [nights.length - 1, lastMoney];
    beginDusk(world, lastDuskTicks);
  } else {
    match.money = startingMoney;
    enter(world, Phase.day, firstDayTicks);
  }
  for (const seat of seatsIn(match.seatedMask)) spawnMen(world, seat);
}

function recordHistory({ match, history }: SiegeWorld, horde: number): void {
  const row = Math.min(match.samples, HISTORY_ROWS - 1);
  [history.horde[row], history.kills[row], match.samples] = [horde, match.kills, row + 1];
}

export const siegeSimulation: ModeSimulation<SiegeWorld> = {
  firstEdition: () => ({
    chieftain: { isPresent: false },
    combat: { shieldsBrace: false },
    mode: { toughnessByPlayers: [1] },
  }),

  begin(world) {
    placeBuilding(world, { kind: BuildingKind.factory, seat: NO_SEAT, x: MAP_MIDDLE, z: MAP_MIDDLE }, true);
    placeBothy(world, NO_SEAT);
  },

  seat(world, seat) {
    if (world.match.phaseEndTick > 0) spawnMen(world, seat);
  },

  step(world, launches) {
    const { match } = world;
    if (match.seatedMask === 0) return;
    if (match.phaseEndTick === 0) open(world);
    stepChieftains(world, launches);
    if (match.phase === Phase.dawn)
      turnToStone(world, (now(world) - match.phaseTick) / Math.max(1, match.phaseEndTick - match.phaseTick));
    const horde = countUnits(world, Team.horde);
    if (match.phase === Phase.night) marchOn(world, horde);
    const isRouted =
      match.marched >= match.hordeSize &&
      horde <= Math.max(STRAGGLERS.least, match.hordeSize * STRAGGLERS.share);
    if (match.phase === Phase.night && isRouted)
      match.phaseEndTick = Math.min(match.phaseEndTick, now(world) + STRAGGLERS.ticks);
    if (!hasFactory(world)) match.outcome = Outcome.factoryFell;
    else if (now(world) >= match.phaseEndTick) beginNextPhase(world);
    if (match.outcome !== Outcome.open || now(world) >= match.samples * sampleTicksOf(world))
      recordHistory(world, horde);
  },

  afterCombat: stepBoons,

  toughness({ rules, match }) {
    const { toughnessByPlayers, nights } = siegeRules(rules);
    const share = Math.max(0, match.wave - 1) / Math.max(1, nights.length - 1);
    return 1 + (byPlayers(toughnessByPlayers, match.seatedMask) - 1) * share;
  },

  capture(world, match) {
    match.horde = countUnits(world, Team.horde);
  },

  takenInPause: ['boon'],
  /** Calling the night ends the day at once, and a second call ends the dusk. */
  command(world, seat, command, seenTick) {
    const { match } = world;
    if (command.type === 'ability') return useAbility(world, seat, seenTick, command);
    if (command.type === 'boon') return takeBoon(world, seat, command.boon);
    if (command.type !== 'callWave') return 'notHere';
    if (match.phase >= Phase.night) return 'noMoreWaves';
    const isJustBegun = match.phaseEndTick === 0 || now(world) - match.phaseTick < CALL_AGAIN_TICKS;
    if (isJustBegun || (command.wave > 0 && command.wave !== match.wave + 1)) return 'justCalled';
    match.phaseEndTick = now(world);
    return null;
  },
};
