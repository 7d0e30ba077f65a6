import { SMALL_RADIUS } from '../rules/derived.ts';
import type { Ruleset } from '../rules/ruleset.ts';
import { MAP_METRES, TEAM_COUNT } from '../rules/scale.ts';
import { isOffTheField } from '../rules/units.ts';

/** The units, as both the World and a replica's interpolated state hold them. Positions are in metres. */
export interface Bodies {
  alive: ArrayLike<number>;
  kind: ArrayLike<number>;
  team: ArrayLike<number>;
  activity: ArrayLike<number>;
  x: ArrayLike<number>;
  z: ArrayLike<number>;
}

/** Units that are `passive` or `sheltered` are never chosen as targets. */
type Targets = Record<'alive' | 'passive' | 'sheltered', Uint8Array> & Record<'x' | 'z', Float32Array>;

const SQUARE_METRES = 4;
const SQUARES = MAP_METRES / SQUARE_METRES;
/** A row has a start for each of its squares, and an end. */
const ROW = SQUARES + 1;
/** Each team has a layer for its small units, and then one for its large ones. */
const LAYERS = 2 * TEAM_COUNT;
const square = (metres: number): number =>
  metres <= 0 ? 0 : metres >= MAP_METRES ? SQUARES - 1 : (metres / SQUARE_METRES) | 0;

/**
 * Finds a team's units near a point. Teams are kept apart, so that looking for enemies costs nothing
 * in a crowd of friends. Men in towers are left out: nothing can reach them.
 */
export class UnitGrid {
  /** The result of the latest `near`, in an order that depends only on positions and slots. */
  readonly found: Uint16Array;
  /** Slots sorted by layer and square, so that a row of squares is one run of this array. */
  private readonly sorted: Uint16Array;
  private readonly starts = new Uint16Array(LAYERS * SQUARES * ROW);
  /** Most rows are empty, and their starts are left at zero. So are those beyond a layer's `columns`. */
  private readonly isUsed = new Uint8Array(LAYERS * SQUARES);
  private readonly squareOf: Int16Array;
  /** For each layer, the box around its units: west, east, north and south, in metres. */
  private readonly bounds = new Float64Array(4 * LAYERS);
  /** For each layer, the first and the last column of squares that that box covers. */
  private readonly columns = new Uint8Array(2 * LAYERS);
  /** For each square, a bit for each team that has a large unit in it or beside it. */
  private readonly largeTeams = new Uint8Array(SQUARES * SQUARES);
  /** For each team, the layers of other teams that are not empty. */
  private readonly foeLayers: number[][] = Array.from({ length: TEAM_COUNT + 1 }, () => []);

  constructor(
    private readonly rules: Ruleset,
    capacity: number,
  ) {
    this.found = new Uint16Array(capacity);
    this.sorted = new Uint16Array(capacity);
    this.squareOf = new Int16Array(capacity);
  }

  rebuild({ alive, activity, kind, team, x, z }: Bodies): void {
    const { starts, squareOf, sorted, isUsed, bounds } = this;
    const { isLarge } = this.rules.derived;
    this.clear();
    for (let slot = 0; slot < alive.length; slot++) {
      squareOf[slot] = -1;
      if (alive[slot] === 0 || isOffTheField(activity[slot])) continue;
      const layer = 2 * team[slot] + isLarge[kind[slot]];
      const ownX = x[slot];
      const ownZ = z[slot];
      const row = layer * SQUARES + square(ownZ);
      isUsed[row] = 1;
      starts[(squareOf[slot] = row * ROW + square(ownX))]++;
      if (ownX < bounds[4 * layer]) bounds[4 * layer] = ownX;
      if (ownX > bounds[4 * layer + 1]) bounds[4 * layer + 1] = ownX;
      if (ownZ < bounds[4 * layer + 2]) bounds[4 * layer + 2] = ownZ;
      if (ownZ > bounds[4 * layer + 3]) bounds[4 * layer + 3] = ownZ;
      if (layer % 2 === 1) this.markLarge(team[slot], square(ownX), square(ownZ));
    }
    this.sumCounts();
    for (let slot = 0; slot < alive.length; slot++) {
      if (squareOf[slot] >= 0) sorted[--starts[squareOf[slot]]] = slot;
    }
  }

  /** False if no large unit of another team has its edge within `edgeMetres`. It is much quicker than a search. */
  mayHaveLargeFoe(team: number, x: number, z: number, edgeMetres: number): boolean {
    return (
      (this.largeTeams[square(z) * SQUARES + square(x)] & ~(1 << team)) !== 0 ||
      edgeMetres + SMALL_RADIUS + this.rules.derived.maxRadius > SQUARE_METRES
    );
  }

  /** Fills `found` with every unit of a team whose edge is within `edgeMetres`, and some a little farther. Returns how many. */
  near(team: number, x: number, z: number, edgeMetres: number): number {
    return this.collect(2 * team + 1, x, z, edgeMetres, this.collect(2 * team, x, z, edgeMetres, 0));
  }

  /** The same, for every team but one. With `isLargeOnly`, it leaves out small units. */
  foesNear(team: number, x: number, z: number, edgeMetres: number, isLargeOnly = false): number {
    const layers = this.foeLayers[team];
    const hasLarge = this.mayHaveLargeFoe(team, x, z, edgeMetres);
    let count = 0;
    for (let index = 0; index < layers.length; index++)
      if (layers[index] % 2 === 1 ? hasLarge : !isLargeOnly)
        count = this.collect(layers[index], x, z, edgeMetres, count);
    return count;
  }

  allNear(x: number, z: number, edgeMetres: number): number {
    return this.foesNear(TEAM_COUNT, x, z, edgeMetres);
  }

  /**
   * The slot of the foe whose centre is nearest, from `minMetres` to under `maxMetres`, or -1. Rows are searched
   * outwards, and each find narrows the search, so a crowd costs little more than one unit.
   */
  nearestFoe(
    units: Targets,
    team: number,
    x: number,
    z: number,
    minMetres: number,
    maxMetres: number,
    isLargeOnly = false,
  ): number {
    const { starts, sorted } = this;
    const { alive, passive, sheltered, x: xs, z: zs } = units;
    const middle = square(z);
    let nearest = -1;
    let maxSquared = maxMetres * maxMetres;
    // A unit may have moved by this much since the grid was built.
    let metres = maxMetres + SMALL_RADIUS;
    for (const layer of this.foeLayers[team]) {
      if ((isLargeOnly && layer % 2 === 0) || !this.reaches(layer, x, z, metres)) continue;
      for (let turn = 0; ((turn - 1) >> 1) * SQUARE_METRES < metres; turn++) {
        const row = middle + (turn % 2 === 0 ? turn >> 1 : -1 - (turn >> 1));
        if (row < 0 || row >= SQUARES) continue;
        const first = (layer * SQUARES + row) * ROW;
        const end = starts[first + this.endColumn(layer, x + metres)];
        const before = nearest;
        for (let index = starts[first + this.startColumn(layer, x - metres)]; index < end; index++) {
          const slot = sorted[index];
          const dx = xs[slot] - x;
          const dz = zs[slot] - z;
          const squared = dx * dx + dz * dz;
          if (squared >= maxSquared || squared < minMetres * minMetres) continue;
          if (alive[slot] === 0 || passive[slot] === 1 || sheltered[slot] === 1) continue;
          nearest = slot;
          maxSquared = squared;
        }
        if (nearest !== before) metres = Math.sqrt(maxSquared) + SMALL_RADIUS;
      }
    }
    return nearest;
  }

  private clear(): void {
    const { starts, isUsed, bounds, columns } = this;
    for (let row = 0; row < isUsed.length; row++) {
      if (isUsed[row] === 0) continue;
      const layer = (row / SQUARES) | 0;
      for (let column = columns[2 * layer]; column <= columns[2 * layer + 1] + 1; column++)
        starts[row * ROW + column] = 0;
      isUsed[row] = 0;
    }
    this.largeTeams.fill(0);
    for (let side = 0; side < bounds.length; side++) bounds[side] = side % 2 === 0 ? Infinity : -Infinity;
  }

  private markLarge(team: number, column: number, row: number): void {
    for (let down = Math.max(0, row - 1); down <= Math.min(SQUARES - 1, row + 1); down++)
      for (let across = Math.max(0, column - 1); across <= Math.min(SQUARES - 1, column + 1); across++)
        this.largeTeams[down * SQUARES + across] |= 1 << team;
  }

  /** Turns each square's count into the end of its run. */
  private sumCounts(): void {
    const { starts, isUsed, bounds, columns, foeLayers } = this;
    for (let team = 0; team <= TEAM_COUNT; team++) foeLayers[team] = [];
    for (let layer = 0, sum = 0; layer < LAYERS; layer++) {
      if (bounds[4 * layer] === Infinity) continue;
      for (let team = 0; team <= TEAM_COUNT; team++) if (team !== layer >> 1) foeLayers[team].push(layer);
      const west = (columns[2 * layer] = square(bounds[4 * layer]));
      const east = (columns[2 * layer + 1] = square(bounds[4 * layer + 1]));
      for (let row = layer * SQUARES; row < (layer + 1) * SQUARES; row++) {
        if (isUsed[row] === 0) continue;
        for (let index = row * ROW + west; index <= row * ROW + east + 1; index++)
          starts[index] = sum += starts[index];
      }
    }
  }

  private startColumn(layer: number, x: number): number {
    return Math.min(Math.max(square(x), this.columns[2 * layer]), this.columns[2 * layer + 1] + 1);
  }

  private endColumn(layer: number, x: number): number {
    return Math.min(square(x), this.columns[2 * layer + 1]) + 1;
  }

  private reaches(layer: number, x: number, z: number, metres: number): boolean {
    const { bounds } = this;
    return (
      x + metres >= bounds[4 * layer] &&
      x - metres <= bounds[4 * layer + 1] &&
      z + metres >= bounds[4 * layer + 2] &&
      z - metres <= bounds[4 * layer + 3]
    );
  }

  /** Adds one layer's units to the first `count` of `found`, and returns how many it now holds. */
  private collect(layer: number, x: number, z: number, edgeMetres: number, count: number): number {
    const metres = edgeMetres + SMALL_RADIUS + (layer % 2) * this.rules.derived.maxRadius;
    if (!this.reaches(layer, x, z, metres)) return count;
    const { starts, sorted, found } = this;
    const west = layer * SQUARES * ROW + this.startColumn(layer, x - metres);
    const east = layer * SQUARES * ROW + this.endColumn(layer, x + metres);
    const south = square(z + metres);
    for (let row = square(z - metres); row <= south; row++) {
      const end = starts[row * ROW + east];
      for (let index = starts[row * ROW + west]; index < end; index++) found[count++] = sorted[index];
    }
    return count;
  }
}
