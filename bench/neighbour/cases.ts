import type { Command } from '../../shared/protocol/commands.ts';
import { BuildingKind } from '../../shared/rules/buildings.ts';
import type { CommandError } from '../../shared/rules/command-errors.ts';
import { MAP_METRES, MAX_SEATS, Team } from '../../shared/rules/scale.ts';
import { loadCheckpoint } from '../../shared/master/checkpoint.ts';
import { setupOf } from '../../shared/modes/registry.ts';
import { countUnits } from '../../shared/sim/lifecycle.ts';
import { navigationOf, type World } from '../../shared/sim/world.ts';
import type { Snapshot } from '../../shared/state/snapshot.ts';
import { cellAt, inSteps } from '../../shared/terrain/mesh.ts';
import { plot, Scenario } from '../../shared/testing/scenario.ts';
import { meleeCheckpoint, SETTINGS } from '../dedicated/workload.ts';

/** One seat's next order. `turn` counts its orders. */
type Orders = (seat: number, turn: number, snapshot: Snapshot, random: () => number) => Command | null;

export interface Case {
  title: string;
  world: () => World;
  seats: number;
  orders: Orders;
  /** What the master must answer, if the orders are meant to be refused. */
  refusal?: CommandError;
}

/** Co-op with every man that the rules allow, inside a maze of five long walls. North of it is a long dead end. */
function maze(money: number): World {
  const scenario = Scenario.quiet();
  const { world } = scenario;
  const { open } = navigationOf(world).terrain;
  for (let row = 0; row < 5; row++) {
    for (let column = 0; column < 40; column++) {
      const [x, z] = [89 + 2 * column + (row % 2) * 6, 125 + 6 * row];
      if (open[cellAt(x, z)]) scenario.building('dyke', x, z);
    }
  }
  for (let x = 89; x <= 167; x += 2) if (open[cellAt(x, 121)]) scenario.building('dyke', x, 121);
  scenario.building('dyke', 167, 123);
  for (let man = 0; countUnits(world, Team.clans) < world.rules.economy.maxClansmen; man++)
    scenario.friend('scotsman', 100 + man, 134, man % 2);
  world.match.money = money;
  return world;
}

/** Versus, with the register full of attackers who outlive the benchmark. */
function siege(): World {
  const scenario = new Scenario({ mode: 'versus' });
  const { units } = scenario.world;
  const [{ x, z }] = navigationOf(scenario.world).terrain.spawnZones;
  scenario.order({ type: 'callWave', wave: 0 });
  for (let each = 0; each < 196; each++) scenario.foe('redcap', x - 7 + (each % 14), z - 7 + each / 14, 1);
  units.health.forEach((health, slot) => (units.health[slot] = health && 8000));
  return scenario.world;
}

const melee = (): World => loadCheckpoint(setupOf(SETTINGS), meleeCheckpoint()) as World;

const slotsOf = (list: Snapshot['units' | 'buildings'], seat: number): number[] =>
  [...list.alive.keys()].filter((slot) => list.alive[slot] && list.seat[slot] === seat);

const longDyke: Orders = (seat, _, { units }, random) => {
  const z = 20 + random() * 216;
  const x = 20 + random() * 140;
  const ends = random() < 0.5 ? plot(x, z, x + 80, z) : plot(z, x, z, x + 80);
  return { type: 'build', units: slotsOf(units, seat), queue: false, kind: BuildingKind.dyke, ...ends };
};

/** Each of its cells would shut the dead end off, and so becomes a gate. */
const dykeInDeadEnd: Orders = (seat, _, { units }) => ({
  type: 'build',
  units: slotsOf(units, seat),
  queue: false,
  kind: BuildingKind.dyke,
  ...plot(89, 123, 165, 123),
});

/** Each man gets a far goal of his own, so each needs a flow field. Many lie in water or beyond cliffs. */
const scatter: Orders = (seat, turn, { units }, random) => {
  const own = slotsOf(units, seat);
  const goal = inSteps({ x: random() * (MAP_METRES - 1), z: random() * (MAP_METRES - 1) });
  return { type: 'move', units: [own[turn % own.length]], queue: false, ...goal };
};

/** Every change to the buildings discards every flow field. */
const rebuild: Orders = (seat, turn, snapshot, random) => {
  if (seat === 1 || turn < 60) return scatter(seat, turn, snapshot, random);
  const dykes = slotsOf(snapshot.buildings, seat);
  if (turn % 20 > 0) return { type: 'sell', building: dykes[turn % dykes.length] ?? 0 };
  const order = longDyke(seat, turn, snapshot, random);
  return order && 'units' in order ? { ...order, units: order.units.slice(0, 1) } : null;
};

export const CASES: Record<string, Case> = {
  quiet: { title: 'No orders', world: () => maze(0), seats: 2, orders: () => null },
  tooDear: {
    title: 'The longest dykes, too dear',
    world: () => maze(0),
    seats: 2,
    orders: longDyke,
    refusal: 'tooDear',
  },
  gates: {
    title: 'A dyke down a dead end, too dear only because each cell must be a gate',
    world: () => maze(250),
    seats: 2,
    orders: dykeInDeadEnd,
    refusal: 'tooDear',
  },
  noRoom: {
    title: 'The longest dykes, until there is no room for more',
    world: () => maze(30_000),
    seats: 2,
    orders: longDyke,
    refusal: 'noRoom',
  },
  scatter: {
    title: 'Each man out of a maze to his own far or unreachable goal',
    world: () => maze(0),
    seats: 2,
    orders: scatter,
  },
  rebuild: {
    title: 'The same, while dykes are built and sold',
    world: () => maze(30_000),
    seats: 2,
    orders: rebuild,
  },
  versus: { title: 'A horde of 200 scattered in that way', world: siege, seats: 2, orders: scatter },
  skirmish: {
    title: 'Six full bands scattered in that way',
    world: melee,
    seats: MAX_SEATS,
    orders: scatter,
  },
};
