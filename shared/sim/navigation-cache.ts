import { BuildingKind } from '../rules/buildings.ts';
import type { Ruleset } from '../rules/ruleset.ts';
import { Team } from '../rules/scale.ts';
import { isBuilding, slotOf } from '../rules/targets.ts';
import type { WorldState } from '../state/world-state.ts';
import { CLOSED } from '../terrain/flow-field.ts';
import { cellsUnder, mapFootprints } from '../terrain/footprints.ts';
import { FreeFlight } from '../terrain/free-flight.ts';
import { cellAt, type Terrain } from '../terrain/mesh.ts';
import { createScratch, type Obstacles } from '../terrain/obstacles.ts';
import { bareGroundOf, pathGridWith, type PathGrid } from '../terrain/path-grid.ts';
import { UnitGrid } from '../terrain/unit-grid.ts';
import { Collisions } from './movement/collisions.ts';
import { SearchBudget } from './movement/search-budget.ts';
import { Swarm } from './swarm/swarm.ts';

/** The horde will detour by `PENALTY_METRES` for each `PENALTY_HEALTH_STEP` of health in a building that blocks it. */
const PENALTY_HEALTH_STEP = 120;
const PENALTY_METRES = 12;
/** Chasers share the flow field of a coarse square around their target. */
export const CHASE_SQUARE_METRES = 8;

const penaltyFor = (health: number): number =>
  Math.min(CLOSED - 1, PENALTY_METRES * Math.ceil(health / PENALTY_HEALTH_STEP) || 1);

/**
 * Data derived from a World and cached for speed: terrain, footprints, the unit grid and flow fields. A new cache gives
 * the same results as a used one, so checkpoints leave it out.
 */
export class NavigationCache implements Obstacles {
  readonly scratch = createScratch();
  /** Formation lattices, by width. Sorting one costs more than all the rest of an order. */
  readonly lattices = new Map<number, readonly { rank: number; file: number }[]>();
  readonly searchBudget = new SearchBudget();
  readonly footprints: Int16Array;
  readonly grid: UnitGrid;
  readonly collisions: Collisions;
  readonly freeFlight: FreeFlight;
  /** For each slot, the seat that killed its unit. It is read only in the tick that wrote it. */
  readonly killedBy: Uint8Array;
  readonly units: WorldState['units'];
  readonly buildings: WorldState['buildings'];
  /** By team. Only the clans pass gates. */
  readonly walking: PathGrid[];
  /** The grid for an attacking horde, whose paths go through a building where that is cheaper than going round. */
  readonly breaching: PathGrid;
  readonly swarm: Swarm | null;
  private readonly penalties: Uint8Array;

  constructor(
    world: WorldState,
    public rules: Ruleset,
    readonly terrain: Terrain,
  ) {
    this.units = world.units;
    this.buildings = world.buildings;
    this.grid = new UnitGrid(rules, world.units.alive.length);
    this.collisions = new Collisions(rules, world.units);
    this.freeFlight = new FreeFlight(terrain, world.projectiles.alive.length);
    this.killedBy = new Uint8Array(world.units.alive.length);
    this.footprints = mapFootprints(rules, world.buildings);
    this.penalties = new Uint8Array(world.buildings.alive.length);
    const bareGround = bareGroundOf(terrain);
    const gridWith = (penaltyOf: (slot: number) => number): PathGrid =>
      pathGridWith(this, bareGround, penaltyOf);
    const barred = gridWith(() => CLOSED);
    // Where nothing is ever built, all teams share one set of flow fields.
    const hasBuildings = this.penalties.length > 0;
    const gated = hasBuildings ? gridWith((slot) => this.clanPenaltyOf(slot)) : barred;
    this.walking = Object.values(Team).map((team) => (team === Team.clans ? gated : barred));
    this.breaching = hasBuildings ? gridWith(() => 0) : barred;
    this.swarm = world.flow.cost.length > 0 ? new Swarm(world, this, barred.penalties) : null;
    this.updatePenalties();
  }

  /** Call after a building is placed. */
  addBuilding(slot: number): void {
    for (const cell of this.cellsOf(slot)) this.footprints[cell] = slot;
    const cells = this.openCellsOf(slot);
    this.walking[Team.clans].set(cells, this.clanPenaltyOf(slot));
    this.walking[Team.horde].set(cells, CLOSED);
    this.breaching.set(cells, (this.penalties[slot] = penaltyFor(this.buildings.health[slot])));
  }

  /** Call before a building's slot is cleared. */
  removeBuilding(slot: number): void {
    for (const cell of this.cellsOf(slot)) this.footprints[cell] = -1;
    const cells = this.openCellsOf(slot);
    for (const grid of [this.walking[Team.clans], this.walking[Team.horde], this.breaching])
      grid.set(cells, 0);
    this.penalties[slot] = 0;
  }

  /** Call at the start of each tick, so that the horde reroutes through a wall that has been damaged. */
  updatePenalties(): void {
    const { penalties, buildings } = this;
    for (let slot = 0; slot < penalties.length; slot++) {
      const penalty = buildings.alive[slot] ? penaltyFor(buildings.health[slot]) : 0;
      if (penalty !== penalties[slot])
        this.breaching.set(this.openCellsOf(slot), (penalties[slot] = penalty));
    }
  }

  /** Whether a straight line is walkable: to its end or, if `target` is a building, as far as that building. */
  isClearWalk(team: number, fromX: number, fromZ: number, toX: number, toZ: number, target = 0): boolean {
    const blocker = this.walking[team].blockerOn(fromX, fromZ, toX, toZ);
    return blocker < 0 || (isBuilding(target) && this.footprints[blocker] === slotOf(target));
  }

  /** A goal for a flow field towards a point that moves: the middle of a coarse square, if that is in sight of it. */
  cellToward(team: number, x: number, z: number): number {
    const coarse = (metres: number): number =>
      (Math.floor(metres / CHASE_SQUARE_METRES) + 0.5) * CHASE_SQUARE_METRES;
    return this.isClearWalk(team, x, z, coarse(x), coarse(z)) ? cellAt(coarse(x), coarse(z)) : cellAt(x, z);
  }

  private cellsOf(slot: number): number[] {
    const { kind, x, z } = this.buildings;
    return cellsUnder(this.rules, kind[slot], x[slot], z[slot]);
  }

  /** A cliff or the map's rim stays closed, whatever a checkpoint has put on it. */
  private openCellsOf(slot: number): number[] {
    return this.cellsOf(slot).filter((cell) => this.terrain.open[cell]);
  }

  private clanPenaltyOf(slot: number): number {
    return this.buildings.kind[slot] === BuildingKind.gate ? 0 : CLOSED;
  }
}
