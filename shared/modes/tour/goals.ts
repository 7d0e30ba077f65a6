import { NO_SEAT } from '../../netcode/seats.ts';
import { fullHealth } from '../../rules/building-stats.ts';
import { BuildingKind } from '../../rules/buildings.ts';
import { FIRST_FORK } from '../../rules/choices/forks.ts';
import { LANDS } from '../../rules/lands/lands.ts';
import { seatsIn, tallyIndex, type Tally } from '../../rules/match.ts';
import { percent, TICK_HZ, ticks } from '../../rules/scale.ts';
import { UnitKind } from '../../rules/units.ts';
import { spawnUnit } from '../../sim/lifecycle.ts';
import { giveOrder } from '../../sim/orders.ts';
import { spawnRaider } from '../../sim/waves.ts';
import { navigationOf, now, spread } from '../../sim/world.ts';
import { Order } from '../../state/orders.ts';
import { stepEscort } from './escort.ts';
import type { Measure, Mission } from './mission.ts';
import { tourRules } from './rules.ts';
import { kindsOf, slotsOfKind, type TourWorld } from './world.ts';

const GUARD_METRES = 7;

const totalOf = ({ match, tallies }: TourWorld, tally: Tally): number =>
  seatsIn(match.seatedMask).reduce((sum, seat) => sum + tallies.count[tallyIndex(seat, tally)], 0);

/** Places what a goal needs, once the number of players is known. */
export function openGoal(world: TourWorld, { goal }: Mission): void {
  if (goal.type === 'escort') world.match.cartTick = ticks(goal.firstSeconds);
  if (goal.type !== 'lairs') return;
  for (const [{ x, z }] of navigationOf(world).terrain.tracks) {
    const lair = spawnUnit(world, { kind: UnitKind.lair, seat: NO_SEAT, x, z });
    if (lair >= 0) giveOrder(world, lair, { order: Order.hold });
    for (const kind of kindsOf(world, goal.guards))
      spawnUnit(world, {
        kind,
        seat: NO_SEAT,
        x: x + spread(world, GUARD_METRES),
        z: z + spread(world, GUARD_METRES),
      });
  }
}

export function stepGoal(world: TourWorld, { goal, land, waves }: Mission): void {
  const { match, units } = world;
  if (goal.type === 'escort') stepEscort(world, goal);
  if (goal.type === 'boss' && match.wave >= waves.length && !match.hasBossCome) {
    const { spawnZones } = navigationOf(world).terrain;
    const [, [road]] = waves[waves.length - 1];
    match.hasBossCome = Number(
      spawnRaider(world, UnitKind[LANDS[land].boss], spawnZones[road % spawnZones.length]) >= 0,
    );
  }
  if (goal.type === 'lairs' && now(world) % TICK_HZ === 1)
    for (const lair of slotsOfKind(units, UnitKind.lair))
      units.sheltered[lair] = Number(match.wave < goal.openWave);
  if (goal.type === 'lairs' && now(world) % ticks(goal.broodSeconds) === 0)
    for (const lair of slotsOfKind(units, UnitKind.lair))
      for (const kind of kindsOf(world, goal.brood))
        spawnRaider(world, kind, { x: units.x[lair], z: units.z[lair] });
}

/** Counts up to `targetOf`. */
export function progressOf(world: TourWorld, { goal, land, map }: Mission): number {
  const { match, units, rules } = world;
  switch (goal.type) {
    case 'hold':
    case 'keepBoth':
      return match.wavesBeaten;
    case 'quota':
      return Math.floor(match.factoryTicks / tourRules(rules).ticksPerHaggis);
    case 'harvest':
      return totalOf(world, 'harvested');
    case 'bounties':
      return match.kills;
    case 'escort':
      return match.cartsDelivered;
    case 'boss':
      return Number(match.hasBossCome === 1 && slotsOfKind(units, UnitKind[LANDS[land].boss]).length === 0);
    case 'lairs':
      return match.hasOpened ? Math.max(0, map.tracks.length - slotsOfKind(units, UnitKind.lair).length) : 0;
  }
}

/** What a feat is judged by, as it now stands. */
export function measureOf(world: TourWorld, measure: Measure): number {
  const { match, buildings, rules } = world;
  switch (measure) {
    case 'factoryHealth': {
      const healths = slotsOfKind(buildings, BuildingKind.factory).map((slot) => buildings.health[slot]);
      return healths.length > 0
        ? percent(Math.min(...healths), fullHealth(rules, BuildingKind.factory, 0))
        : 0;
    }
    case 'menLost':
      return totalOf(world, 'lost');
    case 'seconds':
      return Math.floor(now(world) / TICK_HZ);
    case 'towers':
      return match.mostTowers;
    case 'forks':
      return buildings.level.filter((level) => level >= FIRST_FORK).length;
    case 'coins':
      return match.money;
    case 'cartsLost':
      return match.cartsLost;
  }
}
