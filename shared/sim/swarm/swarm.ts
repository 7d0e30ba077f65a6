import { clamp } from '../../netcode/clamp.ts';
import { BuildingKind } from '../../rules/buildings.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
import { length, MAP_METRES } from '../../rules/scale.ts';
import { buildingTarget, NO_TARGET } from '../../rules/targets.ts';
import type { WorldState } from '../../state/world-state.ts';
import { cellsUnder, findBuilding, metresFromWall } from '../../terrain/footprints.ts';
import { cellAt, CELLS } from '../../terrain/mesh.ts';
import type { StaticObstacles } from '../../terrain/obstacles.ts';
import { Density } from './density.ts';
import { fastMarch, SIDES } from './fast-marching.ts';

const MARCH_EVERY_TICKS = 20;
/** The cost of crossing an empty cell. A full one costs `JAM_COST` more. */
const FREE_COST = 16;
const JAM_COST = 44;
/** Breaking a building costs this much, and `COST_PER_HEALTH` more for each point of health. */
const BUILDING_COST = 48;
const COST_PER_HEALTH = 0.8;
/** The share of the way that a cell's jam moves towards its density at each march. More would make the crowd swing. */
const JAM_RATE = 0.3;

/** Units slow down where this share of the ground ahead is covered, and stop at `FULL`, just before they would touch. */
const LOOSE = 0.36;
const FULL = 0.74;
const AHEAD_METRES = 1.2;
/** Shares of full speed. They differ so that a unit on the edge of a jam does not start and stop. */
const [STOP_SHARE, START_SHARE] = [0.1, 0.22];
/** A unit that is attacking leaves off only for a way that is this open. */
const LEAVE_SHARE = 0.7;
const BESIDE_METRES = 1.5;
/** The sideways share of a unit's heading, for each difference in density, and at most. */
const [PRESSURE, MAX_SIDESTEP] = [1.2, 0.45];
const WAYPOINT_METRES = 6;

/**
 * Moves a horde of thousands as a fluid, after Treuille, Cooper and Popović's "Continuum Crowds". All follow one cost
 * field to the factory, in which crowded ground and sound walls are dear. Each slows with the density ahead, so a pile
 * comes to rest without pushing. The field is part of the World, since it is not worked out in every tick.
 */
export class Swarm {
  private readonly density: Density;
  private readonly crossing = new Uint16Array(CELLS * CELLS);
  private readonly rules: Ruleset;

  constructor(
    private readonly world: WorldState,
    private readonly obstacles: StaticObstacles,
    blocked: Uint8Array,
  ) {
    this.rules = obstacles.rules;
    this.density = new Density(this.rules, blocked);
  }

  /** Call once a tick, before steering. */
  update(tick: number): void {
    const { units, buildings, flow } = this.world;
    const { terrain, footprints } = this.obstacles;
    const { crossing, density, rules } = this;
    density.rebuild(units);
    const factory = tick % MARCH_EVERY_TICKS === 1 ? findBuilding(buildings, BuildingKind.factory) : -1;
    if (factory < 0) return;
    for (let cell = 0; cell < crossing.length; cell++) {
      const fullness = Math.min(1, density.cells[cell] / FULL);
      const jam = (flow.jam[cell] += (0xff * fullness * fullness - flow.jam[cell]) * JAM_RATE) | 0;
      const building = footprints[cell];
      if (!terrain.open[cell]) crossing[cell] = 0;
      else if (building < 0) crossing[cell] = FREE_COST + (JAM_COST * jam) / 0xff;
      else crossing[cell] = BUILDING_COST + COST_PER_HEALTH * buildings.health[building];
    }
    const goals = cellsUnder(rules, BuildingKind.factory, buildings.x[factory], buildings.z[factory]);
    fastMarch(crossing, footprints, goals, flow.cost);
  }

  /** Sets a unit's waypoint and its pace, which is 0 for a halt. Returns the building that it should attack, if any. */
  plan(slot: number, isAttacking: boolean): number {
    const { units, flow } = this.world;
    const { speeds, isLarge } = this.rules.derived;
    const x = units.x[slot];
    const z = units.z[slot];
    const cell = cellAt(x, z);
    const alongX = descent(flow.cost, cell, 1);
    const alongZ = descent(flow.cost, cell, CELLS);
    const slope = length(alongX, alongZ) || Infinity;
    const dx = alongX / slope;
    const dz = alongZ / slope;
    const kind = units.kind[slot];
    // A large unit wades through the rest.
    const ahead = isLarge[kind] ? 0 : this.density.at(x + dx * AHEAD_METRES, z + dz * AHEAD_METRES);
    const share = slope === Infinity ? 0 : Math.min(1, (FULL - ahead) / (FULL - LOOSE));
    const next = cell + (Math.abs(dx) > Math.abs(dz) ? Math.sign(dx) : Math.sign(dz) * CELLS);
    const isHalted = share < (isAttacking ? LEAVE_SHARE : units.pace[slot] > 0 ? STOP_SHARE : START_SHARE);
    const building = this.buildingToAttack(slot, cell, next, isHalted);
    const halts = building !== NO_TARGET || share < (units.pace[slot] > 0 ? STOP_SHARE : START_SHARE);
    units.pace[slot] = halts ? 0 : (units.pace[slot] + share * speeds[kind]) / 2;
    const aside = halts || isLarge[kind] ? 0 : this.sidestep(x, z, dx, dz);
    units.wayX[slot] = halts ? x : clamp(x + (dx + dz * aside) * WAYPOINT_METRES, 0, MAP_METRES);
    units.wayZ[slot] = halts ? z : clamp(z + (dz - dx * aside) * WAYPOINT_METRES, 0, MAP_METRES);
    return building;
  }

  /** Pressure: a unit veers to its emptier side, or the field would draw a crowd into files. Not beside a wall or a cliff. */
  private sidestep(x: number, z: number, dx: number, dz: number): number {
    const { density } = this;
    const acrossX = dz * BESIDE_METRES;
    const acrossZ = -dx * BESIDE_METRES;
    if (density.isBlocked(x + acrossX, z + acrossZ) || density.isBlocked(x - acrossX, z - acrossZ)) return 0;
    const difference = density.at(x - acrossX, z - acrossZ) - density.at(x + acrossX, z + acrossZ);
    return clamp(difference * PRESSURE, -MAX_SIDESTEP, MAX_SIDESTEP);
  }

  /** One within reach: a wall only if it is in the way or the unit cannot move, and any other building at once. */
  private buildingToAttack(slot: number, cell: number, next: number, isHalted: boolean): number {
    const { units, buildings } = this.world;
    const { rules } = this;
    let found = NO_TARGET;
    for (let side = 0; side < 4; side++) {
      const building = this.obstacles.footprints[cell + SIDES[side]];
      if (!(building >= 0)) continue;
      const { weapon, radiusMetres } = rules.units[units.kind[slot]];
      const reach = radiusMetres + (weapon?.rangeMetres ?? 0);
      if (metresFromWall(rules, buildings, building, units.x[slot], units.z[slot]) > reach) continue;
      if (cell + SIDES[side] === next) return buildingTarget(building);
      if (isHalted || !rules.buildings[buildings.kind[building]].wall) found = buildingTarget(building);
    }
    return found;
  }
}

/** How far the cost falls from a cell along one axis: towards `+step` if positive. */
function descent(costs: Uint16Array, cell: number, step: number): number {
  const forwards = costs[cell] - costs[cell + step];
  const backwards = costs[cell] - costs[cell - step];
  return forwards > 0 && forwards >= backwards ? forwards : backwards > 0 ? -backwards : 0;
}
