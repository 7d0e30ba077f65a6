import { NO_SEAT } from '../netcode/seats.ts';
import { earlyBonus, wavePay, waveRoster } from '../rules/choices/waves.ts';
import type { CommandError } from '../rules/command-errors.ts';
import { ticks } from '../rules/scale.ts';
import { Order } from '../state/orders.ts';
import { WAVE_STATE } from '../state/waves.ts';
import type { Point } from '../terrain/mesh.ts';
import { payBoons } from './boons.ts';
import { spawnUnit } from './lifecycle.ts';
import { giveOrder } from './orders.ts';
import { navigationOf, now, spread, type ModeWorld, type World } from './world.ts';

type WaveWorld = ModeWorld<typeof WAVE_STATE>;

const MIN_SPAWN_TICKS = 2;
/** A second press, or a friend's, may come just after the screen has moved on to the next wave. */
const CALL_AGAIN_TICKS = ticks(2);

function startWave(world: WaveWorld): void {
  const { match, rules } = world;
  match.wave = Math.min(match.wave + 1, WAVE_STATE.match.wave.max);
  payBoons(world);
  // The last wave has to be beaten before the wave timer restarts.
  match.nextWaveTick = match.wave === rules.waves.list.length ? 0 : now(world) + rules.waves.betweenTicks;
}

/** Spawns a creature near a place, and sends it to raid. Returns its slot, or -1 if the register is full. */
export function spawnRaider(world: World, kind: number, { x, z }: Point): number {
  const slot = spawnUnit(world, { kind, seat: NO_SEAT, x: x + spread(world, 6), z: z + spread(world, 6) });
  if (slot >= 0) giveOrder(world, slot, { order: Order.raid });
  return slot;
}

/** Spawns the next unit of the current wave, when it is due. If the register is full, it waits. */
function spawnNextInWave(world: WaveWorld): void {
  const { match } = world;
  const { spawnZones } = navigationOf(world).terrain;
  const { zones, counts } = waveRoster(world.rules.waves, match.wavesIn, match.seatedMask, spawnZones.length);
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  // It hurries if the next has been called.
  const marchTicks = match.wave > match.wavesIn + 1 ? 0 : world.rules.waves.marchTicks;
  if (now(world) % Math.max(MIN_SPAWN_TICKS, Math.floor(marchTicks / total)) !== 0) return;
  let before = 0;
  const next = counts.find(([, count]) => (before += count) > match.marched);
  if (!next) {
    match.wavesIn++;
    match.marched = 0;
    return;
  }
  const zone = spawnZones[zones[match.marched % zones.length]];
  if (spawnRaider(world, next[0], zone) >= 0) match.marched++;
}

/** Whatever of the horde only stands guard is part of no wave. */
function countRaiders({ units }: World): number {
  let count = 0;
  for (let slot = 0; slot < units.alive.length; slot++)
    if (units.alive[slot] && units.order[slot] === Order.raid) count++;
  return count;
}

/** Where waves overlap, one counts as beaten once no more raiders are alive than later waves have brought. */
function countBeatenWaves(world: WaveWorld): void {
  const { match, rules } = world;
  let beaten = match.wavesIn;
  for (let alive = countRaiders(world) - match.marched; alive > 0 && beaten > match.wavesBeaten;)
    for (const [, count] of waveRoster(rules.waves, --beaten, match.seatedMask, 1).counts) alive -= count;
  while (match.wavesBeaten < beaten) match.money += wavePay(rules.waves, ++match.wavesBeaten);
}

export function stepWaves(world: WaveWorld): void {
  const { match, rules } = world;
  // A wave that is due waits for the last to come in, which a full register can delay.
  if (match.nextWaveTick > 0 && now(world) >= match.nextWaveTick && match.wavesIn === match.wave)
    startWave(world);
  if (match.wavesIn < match.wave) spawnNextInWave(world);
  if (match.wavesBeaten < match.wavesIn) countBeatenWaves(world);
  // After the last wave, waves continue for as long as the match does.
  if (match.nextWaveTick === 0 && match.wavesBeaten >= rules.waves.list.length)
    match.nextWaveTick = now(world) + rules.waves.betweenTicks;
}

/** `wave` is the one that the player saw as next, or 0. */
export function callWave(world: WaveWorld, wave: number): CommandError | null {
  const { match, rules } = world;
  if (wave > 0 && wave !== match.wave + 1) return 'justCalled';
  if (match.nextWaveTick === 0) return 'noMoreWaves';
  const startedTick = match.nextWaveTick - rules.waves.betweenTicks;
  const hasJustStarted = Math.abs(now(world) - startedTick) < CALL_AGAIN_TICKS;
  if (match.wave - match.wavesIn > (hasJustStarted ? 0 : 1)) return 'stillComing';
  if (wave > 1 && hasJustStarted) return 'justCalled';
  match.money += earlyBonus(rules.waves, match.wave, match.nextWaveTick - now(world));
  startWave(world);
  return null;
}
