import { expect, test } from 'vitest';
import { COMPETENT } from '../bots/bot.ts';
import { hashWorld, loadCheckpoint, resumeWorld, saveCheckpoint } from '../master/checkpoint.ts';
import { u32, u8 } from '../netcode/codec/columns.ts';
import { sent } from '../netcode/replication/schema.ts';
import { checksum, living } from '../netcode/replication/snapshot.ts';
import { NO_SEAT } from '../netcode/seats.ts';
import { Team } from '../rules/scale.ts';
import { UnitKind } from '../rules/units.ts';
import { countUnits } from '../sim/lifecycle.ts';
import { schemaOf } from '../state/snapshot.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { setupOf, DEFAULT_SETTINGS } from './registry.ts';
import { worldFor } from './simulations.ts';

const SETTINGS = { ...DEFAULT_SETTINGS, map: 'pass' };

const GIANTS_AT_ONCE = {
  units: { giant: { health: 2000 }, scotsman: { weapon: { rangeMetres: 30 } } },
  projectiles: { porridge: { drag: 0.01 } },
  buildings: { slinger: { cost: 1 } },
  waves: { list: [{ zones: [0], horde: { giant: 3 } }], strength: 1, firstTicks: 30, marchTicks: 0 },
  mode: { startingMoney: 5000 },
};

/** A match with a bot in seat 0, and a guest over a lossy network in seat 1. */
function play(setup) {
  const match = new HeadlessMatch(worldFor(setup));
  match.master.attachBot(0, COMPETENT);
  return { match, world: match.world, guest: match.join(1, { delayMs: 40, loss: 0.1 }).replica };
}

test('two matches with different rules run side by side in one process, and neither affects the other', () => {
  const alone = play(setupOf(SETTINGS));
  alone.match.run(1500);
  const [usual, patched] = [[], [GIANTS_AT_ONCE]].map((patches) => play(setupOf(SETTINGS, patches)));
  const giants = ({ guest: { receiver } }) => {
    const { units } = receiver.newest;
    return living(units)
      .filter((slot) => units.kind[slot] === UnitKind.giant)
      .map((slot) => units.health[slot]);
  };
  for (let tick = 1; tick <= 1500; tick++) {
    for (const { match } of [patched, usual]) match.run(1);
    if (tick === 90) expect([giants(usual), giants(patched)]).toEqual([[], [2000, 2000, 2000]]);
  }

  expect(hashWorld(usual.world)).toBe(hashWorld(alone.world));
  expect(patched.world.match.money).toBeGreaterThan(usual.world.match.money + 2000);
  expect([patched.guest.counts.resyncs, patched.guest.connection.counts.malformed]).toEqual([0, 0]);

  // A successor reaches the same World only with the same rules.
  const { state } = patched.guest.successor;
  const resumed = (setup) => hashWorld(resumeWorld(setup, state));
  const again = play(setupOf(SETTINGS, [GIANTS_AT_ONCE]));
  again.match.run(state.tick);
  expect(resumed(patched.world)).toBe(hashWorld(again.world));
  expect(resumed(usual.world)).not.toBe(hashWorld(again.world));
});

test('a patch that names no rule is an error', () => {
  expect(() => setupOf(SETTINGS, [{ units: { dragon: {} } }])).toThrow(
    'There is no rule rules.units.dragon.',
  );
  expect(() => setupOf(SETTINGS, [{ units: { giant: { helth: 1 } } }])).toThrow('rules.units.giant.helth');
});

test.each([
  [
    { units: { nuckelavee: { health: 10_000 } } },
    'rules.units.nuckelavee.health must be a whole number from 0 to 8191',
  ],
  [{ units: { redcap: { weapon: { reloadTicks: 1.5 } } } }, 'reloadTicks must be a whole number'],
  [{ units: { redcap: { speed: 'fast' } } }, 'speed must be a number from 0 to 30'],
  [{ economy: { upgrade: { health: 20 } } }, "An upgraded slinger's health"],
  [{ abilities: { haggis: { radiusMetres: 10 } } }, 'must equal rules.projectiles.haggis.splashMetres'],
])('%j is refused before a match starts', (patch, message) => {
  expect(() => setupOf(SETTINGS, [patch])).toThrow(message);
});

test('with four seats, Co-op gives each seat starting units, lets each bot spend, and scales the waves', () => {
  const patch = {
    waves: {
      list: [{ zones: [0], horde: { redcap: 12 } }],
      strength: 1,
      strengthByPlayers: [1, 2, 3, 4],
      firstTicks: 900,
      marchTicks: 0,
    },
    mode: { startingMoney: 3000 },
  };
  const world = worldFor({ ...setupOf(SETTINGS, [patch]), seats: 4 });
  const match = new HeadlessMatch(world);
  const seats = [0, 1, 2, 3];
  for (const seat of seats) match.master.attachBot(seat, COMPETENT);
  match.run(2);
  const places = living(world.units).map((slot) => `${world.units.x[slot]} ${world.units.z[slot]}`);
  expect(new Set(places).size).toBe(28);
  match.run(1020);
  expect(countUnits(world, Team.horde)).toBe(4 * 12);
  const builders = new Set(living(world.buildings).map((slot) => world.buildings.seat[slot]));
  expect([...builders].sort()).toEqual([...seats, NO_SEAT]);
});

test('one line makes a column replicated, checksummed and checkpointed', () => {
  const usual = setupOf(SETTINGS);
  const { units } = usual.declaration.tables;
  const columns = { ...units.columns, morale: sent(u8(100)) };
  const declaration = {
    ...usual.declaration,
    tables: { ...usual.declaration.tables, units: { ...units, columns } },
  };
  const { match, world, guest } = play({
    ...usual,
    declaration,
    schema: schemaOf(declaration, usual.mode.state),
  });
  match.run(30);
  world.units.morale[2] = 77;
  match.run(30);
  const { newest } = guest.receiver;
  expect(newest.units.morale[2]).toBe(77);
  expect(loadCheckpoint(world, saveCheckpoint(world)).units.morale[2]).toBe(77);
  const before = checksum(world.schema, newest);
  newest.units.morale[2]--;
  expect(checksum(world.schema, newest)).not.toBe(before);
});

test('a mark that would have no effect, or would cut a value short, is an error', () => {
  const { declaration, mode } = setupOf(SETTINGS);
  const schemaWith = (name, column) => () => {
    const table = declaration.tables[name];
    const tables = {
      ...declaration.tables,
      [name]: { ...table, columns: { ...table.columns, extra: sent(column) } },
    };
    return schemaOf({ ...declaration, tables }, mode.state);
  };
  expect(schemaWith('units', u32())).toThrow('extra is too wide');
  expect(schemaWith('projectiles', u8(1))).toThrow('never replicated');
});
