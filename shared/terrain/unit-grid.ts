import { MAP_METRES } from '../rules/scale.ts';
import { Activity, UNITS } from '../rules/units.ts';

/** The units, as both the World and a replica's picture hold them. Positions are in metres. */
export interface Bodies {
  alive: ArrayLike<number>;
  kind: ArrayLike<number>;
  team: ArrayLike<number>;
  activity: ArrayLike<number>;
  x: ArrayLike<number>;
  z: ArrayLike<number>;
}

/** The few units that are larger than this are listed apart, so that they do not widen every search. */
const SMALL_RADIUS = 0.8;
export const IS_LARGE = Uint8Array.from(UNITS, ({ radiusMetres }) => Number(radiusMetres > SMALL_RADIUS));
export const SMALL_HEIGHT = Math.max(
  ...UNITS.map(({ heightMetres }, kind) => (IS_LARGE[kind] ? 0 : heightMetres)),
);
const LARGE_RADIUS = Math.max(...UNITS.map(({ radiusMetres }) => radiusMetres));

const SQUARE_METRES = 4;
const SQUARES = MAP_METRES / SQUARE_METRES;
const PER_TEAM = SQUARES * SQUARES;

const square = (metres: number): number =>
  metres <= 0 ? 0 : metres >= MAP_METRES ? SQUARES - 1 : (metres / SQUARE_METRES) | 0;

/**
 * Finds a team's units near a point. Teams are kept apart, so that looking for enemies costs nothing
 * in a crowd of friends. Men in towers are left out: nothing can reach them.
 */
export class UnitGrid {
  /** The answer to the latest `near`, in an order that depends only on positions and slots. */
  readonly found: Uint16Array;
  /** Slots sorted by team and square, so that a row of squares is one run of this array. */
  private readonly sorted: Uint16Array;
  private readonly starts = new Uint16Array(2 * PER_TEAM + 1);
  private readonly squareOf: Int16Array;
  /** For each team: slot, x and z of each large unit. */
  private readonly large: number[][] = [[], []];

  constructor(capacity: number) {
    this.found = new Uint16Array(capacity);
    this.sorted = new Uint16Array(capacity);
    this.squareOf = new Int16Array(capacity);
  }

  rebuild({ alive, activity, kind, team, x, z }: Bodies): void {
    const { starts, squareOf, sorted } = this;
    starts.fill(0);
    for (const list of this.large) list.length = 0;
    for (let slot = 0; slot < alive.length; slot++) {
      const isOut = alive[slot] === 1 && activity[slot] !== Activity.manning;
      const isSmall = isOut && IS_LARGE[kind[slot]] === 0;
      if (isOut && !isSmall) this.large[team[slot]].push(slot, x[slot], z[slot]);
      squareOf[slot] = isSmall ? team[slot] * PER_TEAM + square(z[slot]) * SQUARES + square(x[slot]) : -1;
      if (isSmall) starts[squareOf[slot]]++;
    }
    for (let index = 0, sum = 0; index < starts.length; index++) starts[index] = sum += starts[index];
    for (let slot = 0; slot < alive.length; slot++) {
      if (squareOf[slot] >= 0) sorted[--starts[squareOf[slot]]] = slot;
    }
  }

  /**
   * Adds to the first `count` of `found` every unit of a team whose edge is within `metres`, and
   * some a little farther. Returns how many it now holds.
   */
  near(team: number, x: number, z: number, edgeMetres: number, count = 0): number {
    const { starts, sorted, found } = this;
    const metres = edgeMetres + SMALL_RADIUS;
    const west = team * PER_TEAM + square(x - metres);
    const east = team * PER_TEAM + square(x + metres);
    const south = square(z + metres);
    for (let row = square(z - metres); row <= south; row++) {
      const end = starts[row * SQUARES + east + 1];
      for (let index = starts[row * SQUARES + west]; index < end; index++) found[count++] = sorted[index];
    }
    return this.largeNear(team, x, z, edgeMetres, count);
  }

  /** The same, for large units alone. */
  largeNear(team: number, x: number, z: number, edgeMetres: number, count = 0): number {
    const list = this.large[team];
    const metres = edgeMetres + LARGE_RADIUS;
    for (let at = 0; at < list.length; at += 3) {
      if (Math.abs(list[at + 2] - z) <= metres && Math.abs(list[at + 1] - x) <= metres)
        this.found[count++] = list[at];
    }
    return count;
  }
}
