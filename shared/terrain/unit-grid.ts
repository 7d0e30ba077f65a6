import { clamp, MAP_METRES } from '../rules/scale.ts';
import { Activity } from '../rules/units.ts';

/** The units, as both the World and a replica's picture hold them. Positions are in metres. */
export interface Bodies {
  alive: ArrayLike<number>;
  kind: ArrayLike<number>;
  team: ArrayLike<number>;
  activity: ArrayLike<number>;
  x: ArrayLike<number>;
  z: ArrayLike<number>;
}

const SQUARE_METRES = 4;
const SQUARES = MAP_METRES / SQUARE_METRES;

const square = (metres: number): number => clamp(Math.floor(metres / SQUARE_METRES), 0, SQUARES - 1);

/** Finds the units near a point. Men in towers are left out: nothing can reach them. */
export class UnitGrid {
  /** The answer to the latest `near`, in an order that depends only on positions and slots. */
  readonly found: Uint16Array;
  /** Slots sorted by square, so that a row of squares is one run of this array. */
  private readonly sorted: Uint16Array;
  private readonly starts = new Uint16Array(SQUARES * SQUARES + 1);
  private readonly squareOf: Int16Array;

  constructor(capacity: number) {
    this.found = new Uint16Array(capacity);
    this.sorted = new Uint16Array(capacity);
    this.squareOf = new Int16Array(capacity);
  }

  rebuild({ alive, activity, x, z }: Bodies): void {
    const { starts, squareOf, sorted } = this;
    starts.fill(0);
    for (let slot = 0; slot < alive.length; slot++) {
      const onGround = alive[slot] && activity[slot] !== Activity.manning;
      squareOf[slot] = onGround ? square(z[slot]) * SQUARES + square(x[slot]) : -1;
      if (onGround) starts[squareOf[slot]]++;
    }
    for (let index = 1; index < starts.length; index++) starts[index] += starts[index - 1];
    for (let slot = 0; slot < alive.length; slot++) {
      if (squareOf[slot] >= 0) sorted[--starts[squareOf[slot]]] = slot;
    }
  }

  /** Fills `found` with every unit within `metres`, and some a little farther. Returns how many. */
  near(x: number, z: number, metres: number): number {
    const { starts, sorted, found } = this;
    const west = square(x - metres);
    const east = square(x + metres);
    const south = square(z + metres);
    let count = 0;
    for (let row = square(z - metres); row <= south; row++) {
      const end = starts[row * SQUARES + east + 1];
      for (let index = starts[row * SQUARES + west]; index < end; index++) found[count++] = sorted[index];
    }
    return count;
  }
}
