import { clamp } from '../netcode/clamp.ts';
import { startsLow } from '../rules/projectiles.ts';
import { length } from '../rules/scale.ts';
import { buildingTarget, isUnit, NO_TARGET, slotOf, unitTarget } from '../rules/targets.ts';
import { startOf, type Launch } from './launch.ts';
import { cellAt, heightAt } from './mesh.ts';
import { cellBetween, type Flights, type StaticObstacles, type Obstacles } from './obstacles.ts';

/** Keeps a quick test from rejecting what the exact one would accept. */
const ROUNDING_METRES = 0.001;

/** The building on a cell that stops a team's shot this far above the ground: an enemy's, or anyone's wall. */
function blockerOn(
  { buildings, footprints, rules }: StaticObstacles,
  cell: number,
  team: number,
  clearance: number,
): number {
  const slot = footprints[cell];
  if (slot < 0 || !buildings.alive[slot]) return NO_TARGET;
  const { wall, heightMetres } = rules.buildings[buildings.kind[slot]];
  return clearance <= heightMetres && (wall || buildings.team[slot] !== team)
    ? buildingTarget(slot)
    : NO_TARGET;
}

/** Whether a projectile's flight ends at what it has struck. */
export const isStoppedBy = ({ rules, units }: Obstacles, kind: number, target: number): boolean =>
  !isUnit(target) ||
  !rules.projectiles[kind].pierces ||
  (!rules.projectiles[kind].ploughs &&
    rules.units[units.kind[slotOf(target)]].mass >= rules.combat.heavyMass);

/**
 * Call after `fly`. Fills `scratch.hits` with what a projectile hit in that tick:
 * the first target or, if it pierces, all of them. Returns the count. The whole segment is tested, so a fast projectile
 * cannot tunnel through a thin unit or the corner of a wall.
 */
export function findStrikes(obstacles: Obstacles, flights: Flights, slot: number): number {
  const { rules, units, grid } = obstacles;
  const { hits, ground, from } = obstacles.scratch;
  const { radiusMetres, spanMetres, pierces, slides } = rules.projectiles[flights.kind[slot]];
  const team = flights.team[slot];
  const x = flights.x[slot];
  const z = flights.z[slot];
  const clearance = flights.y[slot] - radiusMetres - ground.y;
  if (clearance > rules.derived.maxHeight) return 0;
  const { x: fromX, z: fromZ } = from;

  if (!slides && obstacles.buildings.alive.length > 0) {
    hits[0] =
      blockerOn(obstacles, cellBetween(fromX, fromZ, x, z), team, clearance) ||
      blockerOn(obstacles, cellAt(x, z), team, clearance);
    if (hits[0] !== NO_TARGET) return 1;
  }

  const dx = x - fromX;
  const dz = z - fromZ;
  const squared = dx * dx + dz * dz;
  const halfWidth = radiusMetres + spanMetres;
  const reach = Math.sqrt(squared) / 2 + halfWidth;
  const middleX = x - dx / 2;
  const middleZ = z - dz / 2;
  const isHigh = clearance > rules.derived.maxSmallHeight;
  if (isHigh && !grid.mayHaveLargeFoe(team, middleX, middleZ, reach)) return 0;

  const { radii } = rules.derived;
  const { alive, kind, x: xs, z: zs } = units;
  let count = 0;
  let earliest = Infinity;
  const found = grid.foesNear(team, middleX, middleZ, reach, isHigh);
  for (let index = found - 1; index >= 0; index--) {
    const unit = grid.found[index];
    const toX = xs[unit] - fromX;
    const toZ = zs[unit] - fromZ;
    const most = reach + radii[kind[unit]] + ROUNDING_METRES;
    if ((toX - dx / 2) * (toX - dx / 2) + (toZ - dz / 2) * (toZ - dz / 2) > most * most) continue;
    const rule = rules.units[kind[unit]];
    if (clearance > rule.heightMetres || !alive[unit] || (slides && rule.flies)) continue;
    const along = squared > 0 ? clamp((toX * dx + toZ * dz) / squared, 0, 1) : 0;
    if (along >= earliest || length(toX - dx * along, toZ - dz * along) > rule.radiusMetres + halfWidth)
      continue;
    if (!pierces) [count, earliest] = [0, along];
    hits[count++] = unitTarget(unit);
  }
  return count;
}

/** The steepest rise, in metres a metre, that a stone is sent up. */
const MAX_SLIDE_SLOPE = 0.5;

/** Whether a launch would get to its aim, or as far as `target`, without meeting a hill or a wall. */
export function hasLineOfFire(obstacles: StaticObstacles, launch: Launch, target: number): boolean {
  const { rules, terrain, footprints, scratch } = obstacles;
  const { radiusMetres } = rules.projectiles[launch.kind];
  const slides = startsLow(rules.projectiles[launch.kind]);
  const { carry, drop } = rules.derived.arcs[launch.kind];
  const { x: fromX, y: fromY, z: fromZ, vx, vy, vz, ticks } = startOf(rules, terrain, launch, scratch.start);
  const home = footprints[cellAt(fromX, fromZ)];
  // Hills are broad, so without walls to look for, testing every third tick is enough.
  const stride = obstacles.buildings.alive.length > 0 ? 1 : 3;
  for (let tick = 1; tick < ticks; tick += stride) {
    const x = fromX + vx * carry[tick];
    const z = fromZ + vz * carry[tick];
    const groundY = heightAt(terrain, x, z);
    const cell = cellAt(x, z);
    if (slides) {
      if (footprints[cell] >= 0 && footprints[cell] !== home) return false;
      if (!terrain.open[cell] || groundY - fromY > length(x - fromX, z - fromZ) * MAX_SLIDE_SLOPE)
        return false;
      continue;
    }
    const above = fromY + vy * carry[tick] - drop[tick] - groundY;
    if (above < 0) return false;
    const blocker = blockerOn(obstacles, cell, launch.team, above - radiusMetres);
    if (blocker !== NO_TARGET) return blocker === target;
  }
  return true;
}
