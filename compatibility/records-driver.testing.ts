// Only the drivers here import the source, so that the tests beside them never change when the source does.
import { vi } from 'vitest';

/** As a later release might be: every table of kinds and the tallies reversed, other numbers, and two more columns. */
function changeTheRules() {
  vi.doMock('../shared/rules/kinds.ts', async (original) => {
    const { kindTable } = await original();
    const changed = ([name, row]) => [
      name,
      'cost' in row ? { ...row, cost: 2 * row.cost, health: Math.ceil(row.health / 2) } : row,
    ];
    return {
      kindTable: (rows) => kindTable(Object.fromEntries(Object.entries(rows).reverse().map(changed))),
    };
  });
  vi.doMock('../shared/rules/match.ts', async (original) => {
    const match = await original();
    const TALLIES = ['sung', ...match.TALLIES.toReversed()];
    return { ...match, TALLIES, tallyIndex: (seat, tally) => seat * TALLIES.length + TALLIES.indexOf(tally) };
  });
  vi.doMock('../shared/state/columns.ts', async (original) => {
    const columns = await original();
    const { sent } = await import('../shared/netcode/replication/schema.ts');
    const added = { morale: sent({ type: 'u8', min: 0, max: 9, defaultValue: 7 }) };
    return {
      ...columns,
      UNIT_COLUMNS: { ...columns.UNIT_COLUMNS, ...added },
      MATCH_COLUMNS: { ...added, ...columns.MATCH_COLUMNS },
    };
  });
}

/** Loads the source afresh. A value that it returns is a number, or the name of a kind or an enumeration's value. */
export async function loadRelease(isChanged) {
  vi.resetModules();
  for (const path of ['rules/kinds', 'rules/match', 'state/columns']) vi.doUnmock(`../shared/${path}.ts`);
  if (isChanged) changeTheRules();
  const { readSave } = await import('../shared/records/save.ts');
  const { decodeSpan, readReplay } = await import('../shared/records/replay/replay.ts');
  const { setupOf } = await import('../shared/modes/registry.ts');
  const { worldFor } = await import('../shared/modes/simulations.ts');
  const { HeadlessMatch } = await import('../shared/testing/headless-match.ts');

  /** Returns a function that gives one cell. `group` is the stored table's, for finding the row. */
  const cellsOf =
    ({ rules, declaration }, state) =>
    (table, column, row, group, isNamed) => {
      const own = declaration.tables[table];
      const ownRow = group
        ? Math.floor(row / group.length) * own.group.length + own.group.indexOf(group[row % group.length])
        : row;
      const value = table === 'match' ? state.match[column] : state[table][column][ownRow];
      if (column === 'kind') return rules[table === 'recruits' ? 'units' : table][value].name;
      // A file from before there were forks holds a level as a number.
      if (column === 'level' && !isNamed) return value;
      return (own?.columns ?? declaration.match)[column]?.names?.[value] ?? value;
    };
  return {
    async openSave(file) {
      const { settings, state, players, bots } = await readSave(file);
      const world = worldFor(setupOf(settings), state);
      function playOn(ticks) {
        const match = new HeadlessMatch(world);
        const { replica } = match.join(0);
        match.run(ticks);
        return replica.receiver.newest.tick;
      }
      return { players, bots, cell: cellsOf(world, world), playOn };
    },
    async openReplay(file, blockIndex, frame) {
      const replay = await readReplay(file);
      const block = await decodeSpan(replay, replay.spans[blockIndex]);
      return {
        firstKind: replay.setup.rules.units[0].name,
        cell: cellsOf(replay.setup, block.snapshot(frame)),
        launchKinds: block.launches.map(({ kind }) => replay.setup.rules.projectiles[kind].name),
        messages: replay.spans.flatMap(({ info }) => info.messages),
      };
    },
  };
}
