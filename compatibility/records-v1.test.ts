// A save and a replay of each mode, in version 1 of both formats. Never edit or regenerate one.
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { readBlocks, readFrame, readPlainTable } from './format-reader.testing.ts';
import { loadRelease } from './records-driver.testing.ts';

const MODES = ['siege', 'coop', 'versus', 'skirmish', 'battle', 'tour', 'daily'];
const fixture = (name) => readFileSync(`compatibility/fixtures/records-v1/${name}`);

/** The cells that the game has otherwise than the file. Empty slots are left out. */
function differences(stored, tables, cell) {
  return stored.flatMap(({ name, group, columns }) => {
    const isNamed = (column) => !!columns.find((each) => each.name === column)?.names;
    const isUsed = (row) =>
      name === 'recruits' ? row < tables.match.recruits[0] : tables[name].alive?.[row] !== 0;
    return Object.entries(tables[name]).flatMap(([column, values]) =>
      values.flatMap((value, row) =>
        isUsed(row) && cell(name, column, row, group, isNamed(column)) !== value
          ? `${name}.${column}[${row}]`
          : [],
      ),
    );
  });
}

describe.each([
  ['this release', false],
  ['a release with other rules, more columns and reordered kinds', true],
])('%s', (_, isChanged) => {
  let release;
  beforeAll(async () => void (release = await loadRelease(isChanged)), 60_000);

  function expectDefaults({ units }, cell) {
    if (!isChanged) return;
    expect(units.alive.map((_, slot) => cell('units', 'morale', slot))).toEqual(
      units.alive.map((alive) => 7 * alive),
    );
    expect(cell('match', 'morale')).toBe(7);
  }

  test.each(MODES)('opens a %s save whole, and plays it on', async (mode) => {
    const file = fixture(`${mode}.glensave`);
    const [{ info, take }] = readBlocks(file, '\x89GLENSAV');
    const tables = Object.fromEntries(info.tables.map((table) => [table.name, readPlainTable(table, take)]));
    const { players, bots, cell, playOn } = await release.openSave(file);
    expect([tables.units.alive.includes(1), tables.projectiles.alive.includes(1)]).toEqual([true, true]);
    expect(differences(info.tables, tables, cell)).toEqual([]);
    expectDefaults(tables, cell);
    expect({ players, bots }).toEqual({ players: [{ seat: 0, name: 'Morag', kilt: 2 }], bots: [1] });
    expect(playOn(90)).toBeGreaterThan(tables.match.tick[0] + 80);
  });

  test.each(MODES)('opens a %s replay whole', async (mode) => {
    const file = fixture(`${mode}.glenreplay`);
    const [, ...blocks] = readBlocks(file, '\x89GLENREP');
    let launchCount = 0;
    for (const [index, block] of blocks.entries()) {
      const frame = block.info.ticks.length >> 1;
      const { tables, launches } = readFrame(block, frame);
      const { firstKind, cell, launchKinds, messages } = await release.openReplay(file, index, frame);
      expect(
        firstKind === block.info.tables.at(-1).columns.find(({ name }) => name === 'kind').names[0],
      ).toBe(!isChanged);
      expect(differences(block.info.tables, tables, cell)).toEqual([]);
      expectDefaults(tables, cell);
      expect(launchKinds.sort()).toEqual(launches.kind.sort());
      expect(messages).toMatchObject([
        { name: 'Morag', text: 'Slàinte <b>!' },
        { seat: 0, x: 100, z: 120 },
      ]);
      launchCount += launchKinds.length;
    }
    expect(launchCount).toBeGreaterThan(0);
  });
});
