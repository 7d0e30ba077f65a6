import { CellHeap, cellIn, costIn } from '../../terrain/cell-heap.ts';
import { UNREACHED } from '../../terrain/flow-field.ts';
import { CELLS } from '../../terrain/mesh.ts';

/** From a cell to each that shares a side with it. */
export const SIDES = [1, -1, CELLS, -CELLS];

/**
 * The fast marching method: fills `costs` with the cost of reaching a goal from each cell. Unlike Dijkstra's search on
 * a grid, its gradient points any way, so a crowd that follows it does not fall into eight files.
 *
 * `crossing` is the cost of crossing each cell, or 0 for one that is closed, as the map's rim must be. A cell with a
 * building is crossed squarely, so that a diagonal wall is no cheaper than a straight one.
 */
export function fastMarch(
  crossing: Uint16Array,
  footprints: Int16Array,
  goals: readonly number[],
  costs: Uint16Array,
): void {
  const frontier = new CellHeap();
  costs.fill(UNREACHED);
  for (const goal of goals) frontier.push(goal, (costs[goal] = 0));
  while (frontier.lowestCost < Infinity) {
    const entry = frontier.pop();
    const settled = costIn(entry);
    if (settled !== costs[cellIn(entry)]) continue;
    for (let side = 0; side < 4; side++) {
      const cell = cellIn(entry) + SIDES[side];
      const step = crossing[cell];
      if (!(step > 0) || costs[cell] <= settled) continue;
      const sideways = side < 2 ? CELLS : 1;
      const other = Math.min(costs[cell + sideways], costs[cell - sideways]);
      const apart = settled - other;
      const isOblique = apart >= 0 && apart < step && footprints[cell] < 0;
      const total = isOblique
        ? Math.ceil((settled + other + Math.sqrt(2 * step * step - apart * apart)) / 2)
        : settled + step;
      if (total < costs[cell]) frontier.push(cell, (costs[cell] = total));
    }
  }
}
