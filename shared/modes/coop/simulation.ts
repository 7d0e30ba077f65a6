import { NO_SEAT } from '../../netcode/seats.ts';
import { Outcome } from '../../rules/match.ts';
import { Team, ticks } from '../../rules/scale.ts';
import { waveRoster } from '../../rules/choices/waves.ts';
import { useAbility } from '../../sim/abilities.ts';
import { payBoons, stepBoons, takeBoon } from '../../sim/boons.ts';
import { spawnChieftain, stepChieftains } from '../../sim/chieftains.ts';
import { hasFactory, spawnStartingUnits, placeBothy } from '../../sim/economy/starting-base.ts';
import { countUnits, spawnUnit } from '../../sim/lifecycle.ts';
import { giveOrder } from '../../sim/orders.ts';
import { navigationOf, now, spread, type ModeSimulation, type ModeWorld } from '../../sim/world.ts';
import { Order } from '../../state/orders.ts';
import { canStillWin } from './defeat.ts';
import { coopFirstEdition } from './first-edition.ts';
import { coopRules, earlyBonus, wavePay } from './rules.ts';
import { COOP_STATE } from './state.ts';

export type CoopWorld = ModeWorld<typeof COOP_STATE>;

const MIN_SPAWN_TICKS = 2;
/** A second press, or a friend's, may come just after the screen has moved on to the next wave. */
const CALL_AGAIN_TICKS = ticks(2);

function startWave(world: CoopWorld): void {
  const { match, rules } = world;
  match.wave = Math.min(match.wave + 1, COOP_STATE.match.wave.max);
  payBoons(world);
  // The last wave has to be beaten before the wave timer restarts.
  match.nextWaveTick =
    match.wave === rules.waves.list.length ? 0 : now(world) + coopRules(rules).betweenWavesTicks;
}

/** Spawns the next unit of the current wave, when it is due. If the register is full, it waits. */
function spawnNextInWave(world: CoopWorld): void {
  const { match } = world;
  const { spawnZones } = navigationOf(world).terrain;
  const { zones, counts } = waveRoster(world.rules.waves, match.wavesIn, match.seatedMask, spawnZones.length);
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  // It hurries if the next has been called.
  const marchTicks = match.wave > match.wavesIn + 1 ? 0 : coopRules(world.rules).marchTicks;
  if (now(world) % Math.max(MIN_SPAWN_TICKS, Math.floor(marchTicks / total)) !== 0) return;
  let before = 0;
  const next = counts.find(([, count]) => (before += count) > match.marched);
  if (!next) {
    match.wavesIn++;
    match.marched = 0;
    return;
  }
  const zone = spawnZones[zones[match.marched % zones.length]];
  const slot = spawnUnit(world, {
    kind: next[0],
    seat: NO_SEAT,
    x: zone.x + spread(world, 6),
    z: zone.z + spread(world, 6),
  });
  if (slot < 0) return;
  giveOrder(world, slot, { order: Order.raid });
  match.marched++;
}

/** Where waves overlap, one counts as beaten once no more of the horde are alive than later waves have brought. */
function countBeatenWaves(world: CoopWorld): void {
  const { match, rules } = world;
  let beaten = match.wavesIn;
  for (let alive = countUnits(world, Team.horde) - match.marched; alive > 0 && beaten > match.wavesBeaten;)
    for (const [, count] of waveRoster(rules.waves, --beaten, match.seatedMask, 1).counts) alive -= count;
  while (match.wavesBeaten < beaten) match.money += wavePay(rules, ++match.wavesBeaten);
}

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
    const { startingMoney, firstWaveTicks } = coopRules(world.rules);
    placeBothy(world, NO_SEAT);
    world.match.money = startingMoney;
    world.match.nextWaveTick = firstWaveTicks;
  },

  seat(world, seat) {
    spawnStartingUnits(world, seat, seat % 2 === 0 ? -1 : 1, coopRules(world.rules).startingMen, seat >> 1);
    spawnChieftain(world, seat);
  },

  step(world, launches) {
    const { match, rules } = world;
    const { betweenWavesTicks, ticksPerHaggis, haggisPrice } = coopRules(rules);
    if (match.seatedMask === 0) return;
    stepChieftains(world, launches);
    // A wave that is due waits for the last to come in, which a full register can delay.
    if (match.nextWaveTick > 0 && now(world) >= match.nextWaveTick && match.wavesIn === match.wave)
      startWave(world);
    if (match.wavesIn < match.wave) spawnNextInWave(world);
    if (match.wavesBeaten < match.wavesIn) countBeatenWaves(world);
    // After the last wave, waves continue while the quota is unfilled, and in endless play.
    if (match.nextWaveTick === 0 && match.wavesBeaten >= rules.waves.list.length) {
      match.nextWaveTick = now(world) + betweenWavesTicks;
    }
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
    const { match, rules } = world;
    if (command.type === 'ability') return useAbility(world, seat, seenTick, command);
    if (command.type === 'boon') return takeBoon(world, seat, command.boon);
    if (command.type === 'carryOn' && (match.outcome === Outcome.held || match.endless)) {
      match.endless = 1;
      if (match.outcome === Outcome.held) match.outcome = Outcome.open;
      return null;
    }
    if (command.type !== 'callWave') return 'notHere';
    if (command.wave > 0 && command.wave !== match.wave + 1) return 'justCalled';
    if (match.nextWaveTick === 0) return 'noMoreWaves';
    const startedTick = match.nextWaveTick - coopRules(rules).betweenWavesTicks;
    const hasJustStarted = now(world) - startedTick < CALL_AGAIN_TICKS;
    if (match.wave - match.wavesIn > (hasJustStarted ? 0 : 1)) return 'stillComing';
    if (command.wave > 1 && hasJustStarted) return 'justCalled';
    match.money += earlyBonus(rules, match.wave, match.nextWaveTick - now(world));
    startWave(world);
    return null;
  },
};
