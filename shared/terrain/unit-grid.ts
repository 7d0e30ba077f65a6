import { SMALL_RADIUS } from '../rules/derived.ts';
import type { Ruleset } from '../rules/ruleset.ts';
import { MAP_METRES, Team, TEAM_COUNT } from '../rules/scale.ts';
import { Activity } from '../rules/units.ts';

/** The units, as both the World and a replica's interpolated state hold them. Positions are in metres. */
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
/** A row has a start for each of its squares, and an end. */
const ROW = SQUARES + 1;
const PER_TEAM = SQUARES * ROW;

const square = (metres: number): number =>
  metres <= 0 ? 0 : metres >= MAP_METRES ? SQUARES - 1 : (metres / SQUARE_METRES) | 0;

/**
 * Finds a team's units near a point. Teams are kept apart, so that looking for enemies costs nothing
 * in a crowd of friends. Men in towers are left out: nothing can reach them.
 */
export class UnitGrid {
  /** The result of the latest `near`, in an order that depends only on positions and slots. */
  readonly found: Uint16Array;
  /** Slots sorted by team and square, so that a row of squares is one run of this array. */
  private readonly sorted: Uint16Array;
  private readonly starts = new Uint16Array(TEAM_COUNT * PER_TEAM);
  /** Most rows are empty, and their starts are left at zero. */
  private readonly isUsed = new Uint8Array(TEAM_COUNT * SQUARES);
  private readonly squareOf: Int16Array;
  /** For each team: slot, x and z of each large unit. */
  private readonly large: number[][] = Array.from({ length: TEAM_COUNT }, () => []);
  /** The wild team is not searched where there is none. */
  private teams = TEAM_COUNT;

  constructor(
    private readonly rules: Ruleset,
    capacity: number,
  ) {
    this.found = new Uint16Array(capacity);
    this.sorted = new Uint16Array(capacity);
    this.squareOf = new Int16Array(capacity);
  }

  rebuild({ alive, activity, kind, team, x, z }: Bodies): void {
    const { starts, squareOf, sorted, isUsed } = this;
    const { isLarge } = this.rules.derived;
    for (let row = 0; row < isUsed.length; row++)
      if (isUsed[row] === 1) starts.fill(0, row * ROW, (row + 1) * ROW);
    isUsed.fill(0);
    for (const list of this.large) list.length = 0;
    let teams: number = Team.wild;
    for (let slot = 0; slot < alive.length; slot++) {
      const isOut = alive[slot] === 1 && activity[slot] !== Activity.manning;
      if (isOut && team[slot] === Team.wild) teams = TEAM_COUNT;
      const isSmall = isOut && isLarge[kind[slot]] === 0;
      if (isOut && !isSmall) this.large[team[slot]].push(slot, x[slot], z[slot]);
      squareOf[slot] = -1;
      if (!isSmall) continue;
      const row = team[slot] * SQUARES + square(z[slot]);
      isUsed[row] = 1;
      starts[(squareOf[slot] = row * ROW + square(x[slot]))]++;
    }
    this.teams = teams;
    for (let row = 0, sum = 0; row < isUsed.length; row++) {
      if (isUsed[row] === 0) continue;
      for (let index = row * ROW; index < (row + 1) * ROW; index++) starts[index] = sum += starts[index];
    }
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
      const end = starts[row * ROW + east + 1];
      for (let index = starts[row * ROW + west]; index < end; index++) found[count++] = sorted[index];
    }
    return this.largeNear(team, x, z, edgeMetres, count);
  }

  /** The same, for every team but one. */
  foesNear(team: number, x: number, z: number, edgeMetres: number): number {
    let count = 0;
    for (let foe = 0; foe < this.teams; foe++)
      if (foe !== team) count = this.near(foe, x, z, edgeMetres, count);
    return count;
  }

  allNear(x: number, z: number, edgeMetres: number): number {
    return this.foesNear(TEAM_COUNT, x, z, edgeMetres);
  }

  largeFoesNear(team: number, x: number, z: number, edgeMetres: number): number {
    let count = 0;
    for (let foe = 0; foe < this.teams; foe++)
      if (foe !== team) count = this.largeNear(foe, x, z, edgeMetres, count);
    return count;
  }

  private largeNear(team: number, x: number, z: number, edgeMetres: number, count: number): number {
    const list = this.large[team];
    const metres = edgeMetres + this.rules.derived.maxRadius;
    for (let at = 0; at < list.length; at += 3) {
      if (Math.abs(list[at + 2] - z) <= metres && Math.abs(list[at + 1] - x) <= metres)
        this.found[count++] = list[at];
    }
    return count;
  }
}
