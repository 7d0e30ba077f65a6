import type { Ruleset } from '../../rules/ruleset.ts';
import { Team } from '../../rules/scale.ts';
import type { WorldState } from '../../state/world-state.ts';
import { CELL_METRES, cellAt, CELLS } from '../../terrain/mesh.ts';

/** A coordinate in cells, from the middle of the first. The rim is closed, so clamping to it changes nothing. */
const between = (metres: number): number => Math.min(CELLS - 1.001, Math.max(0, metres / CELL_METRES - 0.5));

/** The share of the ground that the horde covers, smoothed between the middles of cells. It is rebuilt each tick. */
export class Density {
  readonly cells = new Float64Array(CELLS * CELLS);
  /** By kind: the share of a cell that one unit covers. */
  private readonly shares: Float64Array;

  /** `blocked` is not zero for each cell that the horde cannot enter. */
  constructor(
    { derived }: Ruleset,
    private readonly blocked: Uint8Array,
  ) {
    this.shares = derived.radii.map((radius) => (3.1416 * radius * radius) / (CELL_METRES * CELL_METRES));
  }

  rebuild({ alive, team, kind, x, z }: WorldState['units']): void {
    const { cells, blocked, shares } = this;
    cells.fill(0);
    for (let slot = 0; slot < alive.length; slot++) {
      if (alive[slot] === 0 || team[slot] !== Team.horde) continue;
      const col = between(x[slot]);
      const row = between(z[slot]);
      const east = col - (col | 0);
      const south = row - (row | 0);
      const cell = (row | 0) * CELLS + (col | 0);
      const own = cell + (east < 0.5 ? 0 : 1) + (south < 0.5 ? 0 : CELLS);
      const share = shares[kind[slot]];
      // What would fall on a wall stays in the unit's own cell, or a crowd would seem thin beside one.
      cells[blocked[cell] ? own : cell] += share * (1 - east) * (1 - south);
      cells[blocked[cell + 1] ? own : cell + 1] += share * east * (1 - south);
      cells[blocked[cell + CELLS] ? own : cell + CELLS] += share * (1 - east) * south;
      cells[blocked[cell + CELLS + 1] ? own : cell + CELLS + 1] += share * east * south;
    }
  }

  isBlocked(x: number, z: number): boolean {
    return this.blocked[cellAt(x, z)] !== 0;
  }

  /** Blocked cells are left out of the mean. */
  at(x: number, z: number): number {
    const { cells, blocked } = this;
    const col = between(x);
    const row = between(z);
    const east = col - (col | 0);
    const south = row - (row | 0);
    let sum = 0;
    let weights = 0;
    for (let corner = 0; corner < 4; corner++) {
      const cell = ((row | 0) + (corner >> 1)) * CELLS + (col | 0) + (corner & 1);
      const weight = blocked[cell] ? 0 : (corner & 1 ? east : 1 - east) * (corner >> 1 ? south : 1 - south);
      sum += cells[cell] * weight;
      weights += weight;
    }
    return weights > 0 ? sum / weights : 0;
  }
}
