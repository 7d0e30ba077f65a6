import { clearSlot } from '../../netcode/codec/columns.ts';
import { NO_SEAT } from '../../netcode/seats.ts';
import { BuildingKind } from '../../rules/buildings.ts';
import { decideByLead, Outcome, Stage } from '../../rules/match.ts';
import { MAP_MIDDLE, Team, TICK_HZ } from '../../rules/scale.ts';
import { NO_TARGET } from '../../rules/targets.ts';
import { UnitKind } from '../../rules/units.ts';
import { isMustered } from '../../rules/units.ts';
import { queueRecruits, refund } from '../../sim/economy/recruits.ts';
import { hasFactory, spawnStartingUnits, placeBothy } from '../../sim/economy/starting-base.ts';
import { countUnits, placeBuilding, removeBuilding, removeUnit, spawnUnit } from '../../sim/lifecycle.ts';
import { navigationOf, now, type ModeSimulation, type ModeWorld } from '../../sim/world.ts';
import { defenderIn, incomeAt, ROUNDS, totalHeld, toughnessAt, versusRules } from './rules.ts';
import type { VERSUS_STATE } from './state.ts';

export type VersusWorld = ModeWorld<typeof VERSUS_STATE>;

const BOTH_SEATS = 0b11;

/** Removes everything from the map, and sets up the next defender's turn. */
function beginTurn(world: VersusWorld): void {
  const { match, units, buildings, projectiles, rules } = world;
  const { startingMen, startingRedcaps, startingMoney, startingPoints, headStartTicks } = versusRules(rules);
  const navigation = navigationOf(world);
  units.alive.forEach((_, slot) => removeUnit(world, slot));
  buildings.alive.forEach((isAlive, slot) => isAlive && removeBuilding(world, slot));
  world.ruins.wall.fill(0);
  projectiles.alive.forEach((_, slot) => clearSlot(projectiles, slot));

  const seat = defenderIn(match.turn);
  placeBuilding(world, { kind: BuildingKind.factory, seat, x: MAP_MIDDLE, z: MAP_MIDDLE }, true);
  placeBothy(world, seat);
  for (const side of [-1, 1]) spawnStartingUnits(world, seat, side, startingMen / 2);
  const { x, z } = navigation.terrain.spawnZones[0];
  for (let each = 0; each < startingRedcaps; each++) {
    spawnUnit(world, { kind: UnitKind.redcap, seat: 1 - seat, x: x + each * 2 - 3, z });
  }
  match.money = startingMoney;
  match.points = startingPoints;
  match.stage = Stage.truce;
  match.stageTick = now(world) + headStartTicks;
}

function beginFight(world: VersusWorld): void {
  world.match.stage = Stage.fight;
  world.match.stageTick = now(world);
}

function endTurn(world: VersusWorld): void {
  const { match, holds, settings, rules } = world;
  while (match.recruits > 0) refund(world, 0);
  match.stage = Stage.interval;
  match.stageTick = now(world) + versusRules(rules).intervalTicks;
  if (match.turn < 2 * ROUNDS.of(settings) - 1) return;
  const lead = totalHeld(holds.ticks, 0) - totalHeld(holds.ticks, 1);
  decideByLead(match, lead);
}

function ticksToForfeit({ absences, rules }: VersusWorld, seat: number): number {
  const { forfeitTicks, totalAbsenceTicks, leastForfeitTicks } = versusRules(rules);
  return Math.min(forfeitTicks, Math.max(leastForfeitTicks, totalAbsenceTicks - absences.ticks[seat]));
}

export const versusSimulation: ModeSimulation<VersusWorld> = {
  firstEdition: () => ({
    mode: { income: 8, incomePerMinute: 11, toughnessPerMinute: 0 },
    combat: { shieldsBrace: false },
    effects: { bountyShare: 1 },
    units: { giant: { cost: 190, health: 700, weapon: { rangeMetres: 41 } } },
  }),

  begin: beginTurn,

  toughness: ({ rules, holds, match }) => toughnessAt(rules, holds.ticks[match.turn]),

  pause: ({ match }) => (match.awaitedMask ? 'opponentAway' : null),

  /** Pauses the match while a player is away, and counts down to their forfeit. */
  everyTick(world) {
    const { match, absences } = world;
    const absent = (match.awayMask | ~match.seatedMask) & BOTH_SEATS;
    const seat = absent === 1 ? 0 : 1;
    if (absent !== match.awaitedMask) {
      match.awaitedMask = absent;
      match.forfeitTick =
        absent === 0 || absent === BOTH_SEATS ? 0 : match.tick + ticksToForfeit(world, seat);
      if (absent !== 0 && !match.paused) match.pausedBy = NO_SEAT;
      if (match.pausedBy === NO_SEAT) match.paused = Number(absent !== 0);
    }
    if (match.forfeitTick === 0) return;
    if (match.tick < match.forfeitTick) return void absences.ticks[seat]++;
    match.outcome = Outcome.forfeit;
    match.winner = 1 - seat;
  },

  step(world) {
    const { match, holds, rules } = world;
    if (match.stage === Stage.fight) {
      if (!hasFactory(world) || countUnits(world, Team.clans) === 0) return endTurn(world);
      const held = ++holds.ticks[match.turn];
      if (held % TICK_HZ === 0) match.points += incomeAt(rules, held);
    } else if (now(world) >= match.stageTick) {
      if (match.stage === Stage.truce) return beginFight(world);
      match.turn = Math.min(match.turn + 1, 2 * ROUNDS.of(world.settings) - 1);
      beginTurn(world);
    }
  },

  takenInPause: ['waive', 'stopWaiting', 'concede', 'resign'],
  command(world, seat, command) {
    const { match, rules } = world;
    const defends = seat === defenderIn(match.turn);
    switch (command.type) {
      case 'waive':
        match.waivedTick = match.forfeitTick || match.waivedTick;
        match.forfeitTick = 0;
        return null;
      case 'stopWaiting':
        if (match.awaitedMask !== 1 << (1 - seat)) return 'gone';
        match.forfeitTick ||= Math.max(match.waivedTick, match.tick);
        return null;
      case 'resign':
        match.outcome = Outcome.resigned;
        match.winner = 1 - seat;
        return null;
      case 'callWave':
        if (!defends) return 'notHere';
        if (match.stage !== Stage.truce) return 'justCalled';
        beginFight(world);
        return null;
      case 'concede':
        if (!defends) return 'notHere';
        if (match.stage === Stage.interval) return 'betweenTurns';
        endTurn(world);
        return null;
      case 'muster': {
        const { kind, zone, count } = command;
        if (
          defends ||
          !isMustered(rules.units[kind]) ||
          zone >= navigationOf(world).terrain.spawnZones.length
        )
          return 'notHere';
        return queueRecruits(world, { kind, seat, zone, bothy: NO_TARGET }, count);
      }
      default:
        return 'notHere';
    }
  },
};
