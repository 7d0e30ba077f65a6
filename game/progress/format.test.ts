import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MISSIONS } from '../../shared/modes/tour/missions/index.ts';
import { MAX_PROGRESS_BYTES, mergeProgress, NO_PROGRESS, readProgressFile } from './format.ts';

const read = (content) =>
  readProgressFile(new Blob([typeof content === 'string' ? content : JSON.stringify(content)]));
// Never edit or regenerate it.
const FIXTURE = readFileSync('compatibility/fixtures/progress-v1.json', 'utf8');

test('version 1 opens whole, and its missions and unlocks are still in the Tour', async () => {
  const progress = await read(FIXTURE);
  expect(progress).toEqual(JSON.parse(FIXTURE));
  expect(MISSIONS.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(progress.missions)));
  expect(MISSIONS.flatMap(({ unlocks }) => unlocks)).toEqual(expect.arrayContaining(progress.unlocks));
});

test('a file that an editor has given a byte order mark and other line ends still opens', async () => {
  expect(await read(`\uFEFF${FIXTURE.replaceAll('\n', '\r\n')}`)).toEqual(JSON.parse(FIXTURE));
});

test.each([
  ['', 'empty'],
  ['hello', 'not a Glenhold progress file'],
  ['null', 'not a Glenhold progress file'],
  [FIXTURE.slice(0, 200), 'damaged'],
  [{ ...NO_PROGRESS, missions: { firstLight: { stars: 9, best: 1 } } }, 'damaged'],
  [{ ...NO_PROGRESS, days: { '2027-01-31': -1 } }, 'damaged'],
  [{ ...NO_PROGRESS, version: 2 }, 'newer Glenhold'],
  [' '.repeat(MAX_PROGRESS_BYTES + 1), 'too large'],
])('bad file %# is refused with its cause', async (content, cause) => {
  expect(await read(content)).toContain(cause);
});

test('a merge lowers nothing, in either order, and keeps names that it does not know', () => {
  const name = fc.constantFrom('firstLight', 'laterMission', 'toString');
  const some = fc.record({
    missions: fc.dictionary(name, fc.record({ stars: fc.nat(7), best: fc.nat(9999) })),
    unlocks: fc.uniqueArray(name),
    days: fc.dictionary(fc.constantFrom('2027-01-01', '2027-01-02'), fc.nat(9999)),
  });
  fc.assert(
    fc.property(some, some, (one, other) => {
      const merged = mergeProgress({ ...NO_PROGRESS, ...one }, other);
      for (const { missions, unlocks, days } of [one, other]) {
        for (const [key, { stars, best }] of Object.entries(missions))
          expect([merged.missions[key].stars & stars, merged.missions[key].best >= best]).toEqual([
            stars,
            true,
          ]);
        for (const [day, best] of Object.entries(days)) expect(merged.days[day]).toBeGreaterThanOrEqual(best);
        expect(merged.unlocks).toEqual(expect.arrayContaining(unlocks));
      }
    }),
  );
});
