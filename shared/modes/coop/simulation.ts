import { NO_SEAT } from '../../netcode/seats.ts';
import { Outcome } from '../../rules/match.ts';
import { useAbility } from '../../sim/abilities.ts';
import { stepBoons, takeBoon } from '../../sim/boons.ts';
import { spawnChieftain, stepChieftains } from '../../sim/chieftains.ts';
import { canStillWin } from '../../sim/economy/defeat.ts';
import { hasFactory, spawnStartingUnits, placeBothy } from '../../sim/economy/starting-base.ts';
import { callWave, stepWaves } from '../../sim/waves.ts';
import type { ModeSimulation, ModeWorld } from '../../sim/world.ts';
import { coopFirstEdition } from './first-edition.ts';
import { coopRules } from './rules.ts';
import type { COOP_STATE } from './state.ts';

export type CoopWorld = ModeWorld<typeof COOP_STATE>;

function decideOutcome(world: CoopWorld): number {
  const { match, rules } = world;
  const { quota, ticksPerHaggis } = coopRules(rules);
  if (match.factoryTicks > 0 && !hasFactory(world)) return Outcome.factoryFell;
  if (!canStillWin(world)) return Outcome.clansFell;
  const isWon = match.wavesBeaten >= rules.waves.list.length && match.factoryTicks >= quota * ticksPerHaggis;
  return isWon && !match.endless ? Outcome.held : Outcome.open;
}

export const coopSimulation: ModeSimulation<CoopWorld> = {
  firstEdition: coopFirstEdition,

  begin(world) {
    placeBothy(world, NO_SEAT);
    world.match.money = coopRules(world.rules).startingMoney;
    world.match.nextWaveTick = world.rules.waves.firstTicks;
  },

  seat(world, seat) {
    spawnStartingUnits(world, seat, seat % 2 === 0 ? -1 : 1, coopRules(world.rules).startingMen, seat >> 1);
    spawnChieftain(world, seat);
  },

  step(world, launches) {
    const { match, rules } = world;
    const { ticksPerHaggis, haggisPrice } = coopRules(rules);
    if (match.seatedMask === 0) return;
    stepChieftains(world, launches);
    stepWaves(world);
    if (hasFactory(world) && ++match.factoryTicks % ticksPerHaggis === 0) match.money += haggisPrice;
    match.outcome = decideOutcome(world);
  },

  afterCombat: stepBoons,

  capture(world, match) {
    match.haggis = Math.floor(world.match.factoryTicks / coopRules(world.rules).ticksPerHaggis);
  },

  takenInPause: ['boon'],
  takenAfterResult: ['carryOn'],
  command(world, seat, command, seenTick) {
    const { match } = world;
    if (command.type === 'ability') return useAbility(world, seat, seenTick, command);
    if (command.type === 'boon') return takeBoon(world, seat, command.boon);
    if (command.type === 'carryOn' && (match.outcome === Outcome.held || match.endless)) {
      match.endless = 1;
      if (match.outcome === Outcome.held) match.outcome = Outcome.open;
      return null;
    }
    return command.type === 'callWave' ? callWave(world, command.wave) : 'notHere';
  },
};
