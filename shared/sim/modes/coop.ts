import { BuildingKind } from '../../rules/buildings.ts';
import { hasSeat, MODES, Outcome } from '../../rules/modes.ts';
import { MAP_MIDDLE, NO_SEAT, Team, TICK_HZ } from '../../rules/scale.ts';
import { buildingTarget } from '../../rules/targets.ts';
import { UnitKind } from '../../rules/units.ts';
import { COOP, waveRoll, WAVES } from '../../rules/waves.ts';
import { landOf } from '../land.ts';
import { placeBuilding, spawnUnit } from '../lifecycle.ts';
import { giveOrder } from '../orders.ts';
import { now, Order, spread, type World } from '../world.ts';
import type { Mode } from './mode.ts';

/** It is placed first. */
const FACTORY_SLOT = 0;

const seatsOf = ({ match }: World): number[] =>
  Array.from({ length: MODES.coop.seats }, (_, seat) => seat).filter((seat) =>
    hasSeat(match.seatedMask, seat),
  );

function countUnits({ units }: World, team: number, seat?: number): number {
  let count = 0;
  for (let slot = 0; slot < units.alive.length; slot++) {
    if (units.alive[slot] && units.team[slot] === team && (seat === undefined || units.seat[slot] === seat))
      count++;
  }
  return count;
}

/** Each clan musters on its own side of the factory's door. */
function muster(world: World, seat: number, men: number): void {
  for (let man = 0; man < men; man++) {
    const x = MAP_MIDDLE + (seat === 0 ? -1 : 1) * (3 + (man % 4) * 1.8);
    const z = MAP_MIDDLE + 9 + Math.floor(man / 4) * 2.6;
    spawnUnit(world, { kind: UnitKind.scotsman, seat, team: Team.clans, x, z });
  }
}

function looseWave(world: World): void {
  const { match } = world;
  match.wave++;
  match.nextWaveTick = now(world) + COOP.betweenWavesTicks;
  if (match.wave === 1) return;
  for (const seat of seatsOf(world)) {
    muster(world, seat, Math.min(COOP.menPerWave, COOP.mostMen - countUnits(world, Team.clans, seat)));
  }
}

/** Brings in the next of the horde. When the register is full, it waits. */
function marchIn(world: World): void {
  const { match } = world;
  const roll = waveRoll(match.wavesIn, seatsOf(world).length);
  if (match.marched >= roll.length) {
    match.wavesIn++;
    match.marched = 0;
    return;
  }
  const { zones } = WAVES[match.wavesIn];
  const zone = landOf(world).terrain.spawnZones[zones[match.marched % zones.length]];
  const x = zone.x + spread(world, 5);
  const z = zone.z + spread(world, 5);
  const slot = spawnUnit(world, { kind: roll[match.marched], seat: NO_SEAT, team: Team.horde, x, z });
  if (slot < 0) return;
  giveOrder(world, slot, Order.raid, buildingTarget(FACTORY_SLOT));
  match.marched++;
}

export const coop: Mode = {
  begin(world) {
    const factory = {
      kind: BuildingKind.factory,
      seat: NO_SEAT,
      team: Team.clans,
      x: MAP_MIDDLE,
      z: MAP_MIDDLE,
    };
    placeBuilding(world, factory, true);
    world.match.money = COOP.startingMoney;
    world.match.nextWaveTick = COOP.firstWaveTicks;
  },

  seat: (world, seat) => muster(world, seat, COOP.startingMen),

  step(world) {
    const { match } = world;
    if (match.seatedMask === 0) return;
    if (match.wave < WAVES.length && now(world) >= match.nextWaveTick) looseWave(world);
    if (match.wavesIn < match.wave && now(world) % COOP.spawnEveryTicks === 0) marchIn(world);

    if (!world.buildings.alive[FACTORY_SLOT]) match.outcome = Outcome.factoryFell;
    else if (countUnits(world, Team.clans) === 0) match.outcome = Outcome.clansFell;
    else if (match.wavesIn === WAVES.length && countUnits(world, Team.horde) === 0)
      match.outcome = Outcome.held;
  },

  callWave(world) {
    const { match } = world;
    if (match.wave >= WAVES.length) return 'noMoreWaves';
    const secondsEarly = Math.floor(Math.max(0, match.nextWaveTick - now(world)) / TICK_HZ);
    match.money += secondsEarly * COOP.earlyBonusPerSecond;
    looseWave(world);
    return null;
  },
};
