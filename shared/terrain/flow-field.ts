import { CellHeap, cellIn, costIn } from './cell-heap.ts';
import { CELLS } from './mesh.ts';

export const UNREACHED = 0xffff;
/** The penalty of a cell that cannot be entered at all. */
export const CLOSED = 0xff;

/** Costs are about a metre each. */
const STRAIGHT_COST = 2;
const DIAGONAL_COST = 3;

/** Four sides, and then four corners. Corner n lies between sides n and n + 1. */
const STEPS = [1, CELLS, -1, -CELLS, CELLS + 1, CELLS - 1, -CELLS - 1, -CELLS + 1];

/**
 * The cost of walking to a goal from any cell, shared by all units with that goal. It is Dijkstra's search, run lazily
 * only as far as queries need, so a short trip is cheap. Its results do not depend on earlier queries, so checkpoints
 * can leave it out.
 */
export class FlowField {
  private readonly costs = new Uint16Array(CELLS * CELLS).fill(UNREACHED);
  private readonly frontier = new CellHeap();

  /** `penalties` has, for each cell: 0 if it is free, the cost of breaking through it, or `CLOSED`. */
  constructor(
    private readonly penalties: Uint8Array,
    goals: readonly number[],
  ) {
    for (const goal of goals) this.push(goal, 0);
  }

  costAt(cell: number): number {
    const { costs, frontier } = this;
    while (frontier.lowestCost < costs[cell]) this.settleNext();
    return costs[cell];
  }

  /** The next cell on the cheapest path, or `cell` itself at the goal and where there is no path. */
  next(cell: number): number {
    const { costs, penalties } = this;
    const here = this.costAt(cell);
    let best = cell;
    let bestCost = Infinity;
    for (let direction = 0; direction < 8 && here !== UNREACHED; direction++) {
      const other = cell + STEPS[direction];
      if (!(costs[other] < here) || !this.mayStep(cell, direction)) continue;
      const cost =
        costs[other] +
        (costs[other] > 0 ? penalties[other] : 0) +
        (direction < 4 ? STRAIGHT_COST : DIAGONAL_COST);
      if (cost >= bestCost) continue;
      best = other;
      bestCost = cost;
    }
    return best;
  }

  /** A diagonal step needs all four cells around the corner to be free. */
  private mayStep(cell: number, direction: number): boolean {
    const { penalties } = this;
    if (direction < 4) return true;
    const sides = penalties[cell + STEPS[direction - 4]] | penalties[cell + STEPS[(direction - 3) & 3]];
    return (sides | penalties[cell] | penalties[cell + STEPS[direction]]) === 0;
  }

  private settleNext(): void {
    const { costs, penalties } = this;
    const entry = this.frontier.pop();
    const cell = cellIn(entry);
    const cost = costIn(entry);
    if (cost !== costs[cell]) return;
    const through = cost > 0 ? cost + penalties[cell] : 0;
    for (let direction = 0; direction < 8; direction++) {
      const other = cell + STEPS[direction];
      const total = through + (direction < 4 ? STRAIGHT_COST : DIAGONAL_COST);
      if (total < costs[other] && penalties[other] !== CLOSED && this.mayStep(cell, direction))
        this.push(other, total);
    }
  }

  private push(cell: number, cost: number): void {
    this.frontier.push(cell, (this.costs[cell] = cost));
  }
}
