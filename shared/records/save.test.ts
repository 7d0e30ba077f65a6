import { expect, test } from 'vitest';
import { hashWorld } from '../master/checkpoint.ts';
import { DEFAULT_SETTINGS, layoutOf, MODE_NAMES, setupOf, terrainOf } from '../modes/registry.ts';
import { createWorld, worldFor } from '../modes/simulations.ts';
import { seededRandom } from '../netcode/random.ts';
import { MAP_NAMES } from '../rules/settings.ts';
import { step } from '../sim/step.ts';
import { stateOf } from '../state/world-state.ts';
import { readLayout } from '../terrain/maps/layout-schema.ts';
import { randomInputs } from '../testing/random-play.ts';
import { LINEUP, saveOf } from '../testing/recording.ts';
import { columnIn, forge } from './forge.testing.ts';
import { readSave } from './save.ts';

function play(world, ticks) {
  for (let left = ticks; left > 0; left--) step(world, randomInputs(world));
  return world;
}

async function load(file) {
  const { settings, state } = await readSave(file);
  return worldFor(setupOf(settings), state);
}

test.each(MODE_NAMES)('in %s, saving and loading at any tick gives the same later World', async (mode) => {
  const settings = {
    ...DEFAULT_SETTINGS,
    mode,
    seed: 12,
    start: 'last',
    units: mode === 'siege' ? 1024 : 256,
  };
  const [unsaved, random] = [createWorld(settings), seededRandom(5)];
  let [saved, inFlight] = [createWorld(settings), 0];
  for (let round = 0; round < 16; round++) {
    saved = await load(await saveOf(saved));
    expect(stateOf(saved)).toStrictEqual(stateOf(unsaved));
    inFlight += saved.projectiles.alive.filter(Boolean).length;
    const ticks = round < 2 ? 1 : Math.ceil(random() * (mode === 'battle' ? 100 : 600));
    expect(hashWorld(play(saved, ticks))).toBe(hashWorld(play(unsaved, ticks)));
  }
  expect(inFlight).toBeGreaterThan(0);
});

test('every map that a mode can draw passes the limits on a stored one', () => {
  for (const mode of MODE_NAMES)
    for (const map of MAP_NAMES)
      for (let seed = 0; seed < (map === 'random' ? 300 : 1); seed++) {
        const layout = layoutOf({ ...DEFAULT_SETTINGS, mode, map, seed, units: 256 << (seed % 5) });
        expect(readLayout(layout, layout)).toEqual(layout);
      }
});

test('a save keeps its terrain after its map has been redrawn', async () => {
  const settings = { ...DEFAULT_SETTINGS, map: 'pass' };
  const old = { ...settings, layout: JSON.stringify({ ...layoutOf(settings), seed: 99, riseMetres: 9 }) };
  const world = play(createWorld(old), 300);
  const loaded = await load(await saveOf(world));
  expect(terrainOf(loaded.settings)).toEqual(terrainOf(old));
  expect(terrainOf(loaded.settings).heights).not.toEqual(terrainOf(settings).heights);
  expect(hashWorld(play(loaded, 300))).toBe(hashWorld(play(world, 300)));
  expect((await readSave(await saveOf(createWorld(settings)))).settings).toEqual(settings);
});

const coop = saveOf(play(createWorld(DEFAULT_SETTINGS), 60));
const column = ({ tables }, table, name) =>
  tables.find((each) => each.name === table).columns.find((each) => each.name === name);

test('a save keeps who played, and cleans their names', async () => {
  expect(await readSave(await coop)).toMatchObject({ ...LINEUP, savedBy: 0 });
  const file = await forge(
    await coop,
    'save',
    ({ info }) => (info.players[0].name = '<b>\u202e\n' + 'x'.repeat(99)),
  );
  expect((await readSave(file)).players[0].name).toBe(`<b> ${'x'.repeat(20)}`);
});

test.each([
  [
    'a position off the map',
    (block) => (columnIn(block, 'units', 'x')[0] = 0x44000000),
    /“x” is out of bounds/,
  ],
  ['a position that is no number', (block) => (columnIn(block, 'units', 'z')[0] = 0x7fc00000), /“z” is out/],
  ['a kind past its list', (block) => (columnIn(block, 'units', 'kind')[0] = 200), /“kind” is out/],
  ['more pause than time', (block) => (columnIn(block, 'match', 'pausedTicks')[0] = 999), /is damaged/],
  ['too few words', (block) => (block.words = block.words.subarray(1)), /is damaged/],
  ['an unknown kind', ({ info }) => (column(info, 'units', 'kind').names[0] = 'dragon'), /newer.*“dragon”/],
  ['an unknown mode', ({ info }) => (info.settings.mode = 'golf'), /newer.*“golf”/],
  ['a seed that is text', ({ info }) => (info.settings.seed = 'x'), /settings are not valid/],
  ['a map with no way in', ({ info }) => (info.layout.roads = []), /map is not valid/],
  ['a map that builds differently', ({ info }) => info.layout.seed++, /map cannot be built/],
  ['a seat that its mode lacks', ({ info }) => (info.bots = [5]), /is damaged/],
])('a save with %s is refused', async (_, change, sentence) => {
  await expect(readSave(await forge(await coop, 'save', change))).rejects.toThrow(sentence);
});

test('a save with more units than its register holds is refused', async () => {
  const world = play(createWorld({ ...DEFAULT_SETTINGS, mode: 'battle', units: 512 }), 5);
  const file = await forge(await saveOf(world), 'save', ({ info }) => (info.settings.units = 300));
  await expect(readSave(file)).rejects.toThrow('more “units” than its mode can hold');
});

test('a save that is cut short says so', async () => {
  await expect(readSave((await coop).subarray(0, -1))).rejects.toThrow('cut short');
});

test('tables and columns that this release lacks are passed over, whatever they are called', async () => {
  const file = await forge(await coop, 'save', (block) => {
    block.info.tables.unshift({ name: '__proto__', rows: 2, columns: [{ name: 'x' }] });
    block.info.tables[1].columns.unshift({ name: 'constructor' });
    block.words = Uint32Array.from([7, 7, 7, ...block.words]);
  });
  expect(stateOf(await load(file))).toStrictEqual(stateOf(await load(await coop)));
});
