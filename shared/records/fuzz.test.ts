import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COMPETENT } from '../bots/bot.ts';
import { DEFAULT_SETTINGS, MODE_NAMES, setupOf } from '../modes/registry.ts';
import { createWorld, worldFor } from '../modes/simulations.ts';
import { capture } from '../sim/capture.ts';
import { step } from '../sim/step.ts';
import { navigationOf } from '../sim/world.ts';
import { generateTerrain } from '../terrain/maps/generator.ts';
import { readLayout } from '../terrain/maps/layout-schema.ts';
import { HeadlessMatch } from '../testing/headless-match.ts';
import { randomInputs } from '../testing/random-play.ts';
import { Recording, saveOf } from '../testing/recording.ts';
import { columnIn, forge } from './forge.testing.ts';
import { describeMatch } from './match-info.ts';
import { RecordError } from './record-error.ts';
import { ReplayPlayer } from './replay/player.ts';
import { readReplay } from './replay/replay.ts';
import { readSave } from './save.ts';

// Checksums stop chance damage, so these forge files whose checksums are right. `npm run fuzz` runs them for longer.
const RUNS = {
  seed: Number(process.env.SEED ?? 2),
  numRuns: Math.ceil(Number(process.env.RUNS ?? 400) / 16),
  endOnFailure: true,
};

async function played(mode) {
  const world = createWorld({
    ...DEFAULT_SETTINGS,
    mode,
    start: 'last',
    units: mode === 'siege' ? 1024 : 256,
  });
  const recording = new Recording(world, navigationOf(world).terrain);
  for (let left = mode === 'battle' ? 300 : 2400; left > 0; left--) {
    const { launches } = step(world, randomInputs(world));
    if (left <= 120) recording.sampler.add(capture(world), launches);
  }
  return { save: await saveOf(world), replay: await recording.file() };
}

const index = fc.nat(1 << 30).map((number) => Math.imul(number, 0x9e3779b1) >>> 4);
const word = fc.oneof(
  fc.nat(3),
  fc.nat(300),
  fc.constantFrom(255, 9999, 65_535, 1 << 29, 2 ** 32 - 1),
  fc.nat(),
);
const json = fc.oneof(
  word,
  fc.double({ min: -1, max: 256 }),
  fc.constantFrom('x', 'alive', 'units', '__proto__', null, [], {}),
);

const placesIn = (value) =>
  Object.keys(value).flatMap((key) => [
    [value, key],
    ...(value[key] && typeof value[key] === 'object' ? placesIn(value[key]) : []),
  ]);
const pick = (list, at) => list[at % list.length];

function changeJson(root, at, value) {
  const [parent, key] = pick(placesIn(root), at);
  parent[key] = structuredClone(value);
}

/** Each changes one block. */
const change = fc.oneof(
  fc.tuple(index, json).map(
    ([at, value]) =>
      ({ info }) =>
        changeJson(info, at, value),
  ),
  fc.tuple(index, word).map(
    ([at, value]) =>
      ({ words }) =>
        (words[at % words.length] = value),
  ),
);

/** Values that are within their columns' bounds, and that no match would have together. */
const inBounds = (declaration) =>
  fc
    .tuple(index, index, index, fc.constantFrom(0, 1, 0.5, 0.01))
    .map(([table, column, row, share]) => (block) => {
      const [name, { columns }] = pick(
        [['match', { columns: declaration.match }], ...Object.entries(declaration.tables)],
        table,
      );
      const [columnName, { type, min, max }] = pick(Object.entries(columns), column);
      const words = columnIn(block, name, columnName);
      const cells = type === 'f32' ? new Float32Array(words.buffer, words.byteOffset, words.length) : words;
      cells.fill(min + (max - min) * share, row % 2 ? 0 : row % 40, row % 3 ? 40 : undefined);
    });

/** Another map, with the checksum to match. */
const redrawn = fc.tuple(index, fc.constantFrom(1, 8, 16, 31, 128, 248)).map(([at, value]) => ({ info }) => {
  const own = structuredClone(info.layout);
  changeJson(info.layout, at, value);
  if (!readLayout(info.layout, own)) return void (info.layout = own);
  info.terrainChecksum = describeMatch(
    { ...DEFAULT_SETTINGS, ...info.settings },
    generateTerrain(info.layout),
  ).terrainChecksum;
});

/** Null for a clear refusal. Any other error fails the test. */
const unlessRefused = (reading) =>
  reading.catch((error) => (error instanceof RecordError ? null : Promise.reject(error)));

test.each(MODE_NAMES)(
  'a forged %s save is refused, or a master plays it on with bots and a guest',
  async (mode) => {
    const { save } = await played(mode);
    const { declaration } = setupOf((await readSave(save)).settings);
    const outcomes = new Set();
    const changes = fc.oneof(
      fc.array(change, { minLength: 1, maxLength: 3 }),
      fc.array(inBounds(declaration), { minLength: 1, maxLength: 30, size: 'max' }),
      fc.array(redrawn, { minLength: 1, maxLength: 3 }),
    );
    await fc.assert(
      fc.asyncProperty(changes, async (list) => {
        const read = await unlessRefused(
          readSave(await forge(save, 'save', (block) => list.forEach((each) => each(block)))),
        );
        outcomes.add(read !== null);
        if (!read) return;
        const match = new HeadlessMatch(worldFor(setupOf(read.settings), read.state));
        match.master.attachBot(1, COMPETENT);
        match.join(0);
        match.run(45);
      }),
      RUNS,
    );
    expect(outcomes.size).toBe(2);
  },
);

test.each(MODE_NAMES)('a forged %s replay is refused, or plays', async (mode) => {
  const { replay } = await played(mode);
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(index, change), { minLength: 1, maxLength: 3 }), async (list) => {
      const file = await forge(replay, 'replay', (...blocks) =>
        list.forEach(([at, each]) => each(pick(blocks, at))),
      );
      const read = await unlessRefused(readReplay(file));
      outcomes.add(read !== null);
      if (!read) return;
      const player = new ReplayPlayer(read);
      for (const { from } of read.spans) {
        await player.seek(from);
        for (let left = 10; left > 0; left--) player.advance(130);
      }
    }),
    RUNS,
  );
  expect(outcomes.size).toBe(2);
});
