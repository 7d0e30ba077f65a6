import { CELLS } from '../terrain/mesh.ts';

export const UNREACHED = 0xffff;

const STRAIGHT_COST = 2;
const DIAGONAL_COST = 3;
/** Buildings are dear rather than closed, so that a field can lead to one, and out of one. */
const BUILDING_COST = 40;
/** More than the dearest single step, so that the buckets can be reused in a ring. */
const BUCKETS = 64;

const SIDES = [-1, 1, -CELLS, CELLS];
const CORNERS = [
  [-1, -CELLS],
  [1, -CELLS],
  [-1, CELLS],
  [1, CELLS],
];

export interface Ground {
  open: Uint8Array;
  footprints: Int16Array;
}

export const isFree = ({ open, footprints }: Ground, cell: number): boolean =>
  open[cell] === 1 && footprints[cell] < 0;

/** The cost of walking to `goal` from every cell: Dijkstra's search, with a bucket for each cost. */
export function buildFlowField(ground: Ground, goal: number): Uint16Array {
  const costs = new Uint16Array(CELLS * CELLS).fill(UNREACHED);
  const buckets = Array.from({ length: BUCKETS }, (): number[] => []);
  let waiting = 0;
  const offer = (cell: number, cost: number): void => {
    if (!ground.open[cell] || cost >= costs[cell]) return;
    costs[cell] = cost;
    buckets[cost % BUCKETS].push(cell);
    waiting++;
  };
  offer(goal, 0);
  for (let cost = 0; waiting > 0; cost++) {
    const bucket = buckets[cost % BUCKETS];
    for (let cell = bucket.pop(); cell !== undefined; cell = bucket.pop()) {
      waiting--;
      if (costs[cell] !== cost) continue;
      const leaving = ground.footprints[cell] < 0 ? cost : cost + BUILDING_COST;
      for (const side of SIDES) offer(cell + side, leaving + STRAIGHT_COST);
      for (const [across, down] of CORNERS) {
        if (isFree(ground, cell + across) && isFree(ground, cell + down)) {
          offer(cell + across + down, leaving + DIAGONAL_COST);
        }
      }
    }
  }
  return costs;
}

/** The free neighbour that is nearest to the goal, or `cell` itself where none is nearer. */
export function downhill(ground: Ground, costs: Uint16Array, cell: number): number {
  let best = cell;
  for (const side of SIDES) {
    if (costs[cell + side] < costs[best] && isFree(ground, cell + side)) best = cell + side;
  }
  for (const [across, down] of CORNERS) {
    const next = cell + across + down;
    const passable = isFree(ground, next) && isFree(ground, cell + across) && isFree(ground, cell + down);
    if (passable && costs[next] < costs[best]) best = next;
  }
  return best;
}
