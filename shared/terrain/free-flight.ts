import { FALL_PER_TICK } from '../rules/derived.ts';
import type { Ruleset } from '../rules/ruleset.ts';
import { MAP_METRES, TICK_SECONDS } from '../rules/scale.ts';
import { cellAt, CELLS, VERTICES, WATER_LEVEL, type Terrain } from './mesh.ts';
import type { Flights, Obstacles } from './obstacles.ts';

/** Allows for rounding in the tests that this stands in for. */
const MARGIN_METRES = 0.01;

/** The age up to which a kind may fly freely. The others act in the air, or their hits depend on each other's ages. */
function freeTicksOf({ projectiles, derived }: Ruleset, kind: number): number {
  const { slides, auraMetres, splitTicks, pierces, lifeTicks } = projectiles[kind];
  return slides || auraMetres + splitTicks > 0 || (pierces && derived.comesInVolleys[kind])
    ? 0
    : lifeTicks - 1;
}

/**
 * Most projectiles are too high to touch anything. This advances those in one loop, exactly as `fly` would, and spares
 * them its ray and the search for a hit.
 */
export class FreeFlight {
  /** 1 for each slot that the last `advance` moved. */
  readonly hasMoved: Uint8Array;
  /** For each cell, its highest ground or water. */
  private readonly tops: Float32Array;

  constructor({ heights }: Terrain, slots: number) {
    this.hasMoved = new Uint8Array(slots);
    this.tops = new Float32Array(CELLS * CELLS).map((_, cell) => {
      const near = cell + Math.floor(cell / CELLS);
      const far = near + VERTICES;
      return Math.max(WATER_LEVEL, heights[near], heights[near + 1], heights[far], heights[far + 1]);
    });
  }

  advance({ rules, grid, buildings }: Obstacles, flights: Flights): void {
    const { hasMoved, tops } = this;
    const { alive, kind, team, age, x, y, z, vx, vy, vz } = flights;
    const { maxHeight, maxSmallHeight } = rules.derived;
    const lowest = (buildings.alive.length > 0 ? maxHeight : maxSmallHeight) + MARGIN_METRES;
    const freeTicks = rules.projectiles.map((_, each) => freeTicksOf(rules, each));
    hasMoved.fill(0);
    for (let slot = 0; slot < alive.length; slot++) {
      if (alive[slot] === 0 || age[slot] >= freeTicks[kind[slot]]) continue;
      const rule = rules.projectiles[kind[slot]];
      const kept = 1 - rule.drag;
      const speedX = vx[slot] * kept;
      const speedY = vy[slot] * kept - FALL_PER_TICK;
      const speedZ = vz[slot] * kept;
      const toX = x[slot] + speedX * TICK_SECONDS;
      const toY = y[slot] + speedY * TICK_SECONDS;
      const toZ = z[slot] + speedZ * TICK_SECONDS;
      if (toX <= 0 || toZ <= 0 || toX >= MAP_METRES || toZ >= MAP_METRES) continue;
      if (toY - rule.radiusMetres - tops[cellAt(toX, toZ)] <= lowest) continue;
      const reach =
        (Math.abs(speedX) + Math.abs(speedZ)) * TICK_SECONDS + rule.radiusMetres + rule.spanMetres;
      if (grid.mayHaveLargeFoe(team[slot], toX, toZ, reach + MARGIN_METRES)) continue;
      hasMoved[slot] = 1;
      age[slot]++;
      x[slot] = toX;
      y[slot] = toY;
      z[slot] = toZ;
      vx[slot] = speedX;
      vy[slot] = speedY;
      vz[slot] = speedZ;
    }
  }
}
