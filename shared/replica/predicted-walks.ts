import type { Walk } from '../netcode/prediction/movement-predictor.ts';
import type { UnitCommand } from '../protocol/commands.ts';
import { BuildingKind } from '../rules/buildings.ts';
import { Stage } from '../rules/match.ts';
import { length, Team, toMetres } from '../rules/scale.ts';
import { isUnit, NO_TARGET, slotOf } from '../rules/targets.ts';
import { Activity } from '../rules/units.ts';
import { CLOSED } from '../terrain/flow-field.ts';
import { cellAt, cellX, cellZ, type Point } from '../terrain/mesh.ts';
import { bareGroundOf, pathGridWith, type PathGrid } from '../terrain/path-grid.ts';
import type { InterpolatedState } from './interpolated-state.ts';

// Where each unit will first walk for an order, as far as a replica can tell. A wrong guess only has to be blended out.

/** Farther than a unit walks while an order is pending. */
const LOOK_AHEAD_CELLS = 6;
/** The room that each unit takes up in a formation. */
const SPACING_METRES = 1.3;
/** A worker stops about this far from a wall, and this far from the middle of a field. */
const SHORT_METRES = { wall: 1.5, field: 6 };

/** A unit walks until it is `shortMetres` from the point. Without that, the group stands in a block around it. */
type Destination = Point & { shortMetres?: (slot: number) => number };

function destinationOf(state: InterpolatedState, command: UnitCommand): Destination | null {
  const { rules, terrain } = state;
  const { units, buildings } = state.snapshot;
  const site = (slot: number): Point => ({ x: buildings.x[slot], z: buildings.z[slot] });
  const besideWall = (kind: number) => (slot: number) =>
    rules.units[units.kind[slot]].isWorker ? rules.buildings[kind].halfMetres + SHORT_METRES.wall : Infinity;
  switch (command.type) {
    case 'move':
    case 'attackMove':
      return { x: toMetres(command.x), z: toMetres(command.z) };
    case 'attack': {
      const other = slotOf(command.target);
      const isAtUnit = isUnit(command.target);
      const size = isAtUnit
        ? rules.units[units.kind[other]].radiusMetres
        : rules.buildings[buildings.kind[other]].halfMetres;
      const shortMetres = (slot: number): number => {
        const { weapon, radiusMetres } = rules.units[units.kind[slot]];
        return size + radiusMetres + (weapon?.rangeMetres ?? Infinity);
      };
      return { ...(isAtUnit ? { x: state.x[other], z: state.z[other] } : site(other)), shortMetres };
    }
    case 'build':
      return { x: toMetres(command.x), z: toMetres(command.z), shortMetres: besideWall(command.kind) };
    case 'man':
    case 'work':
      // Of several men, the master chooses the one who mans the tower.
      if (command.type === 'man' && command.units.length > 1) return null;
      return { ...site(command.building), shortMetres: besideWall(buildings.kind[command.building]) };
    case 'harvest':
      return { ...terrain.fields[command.field], shortMetres: () => SHORT_METRES.field };
    default:
      return null;
  }
}

function pathGridOf({ rules, terrain, footprints, snapshot }: InterpolatedState, team: number): PathGrid {
  const { buildings } = snapshot;
  return pathGridWith({ rules, buildings, footprints }, bareGroundOf(terrain), (slot) =>
    team === Team.clans && buildings.kind[slot] === BuildingKind.gate ? 0 : CLOSED,
  );
}

/** `to` if the line to it is clear, or else the farthest cell in sight on the way to `goal`. */
function waypoint(grid: PathGrid, from: Point, to: Point, goal: Point): Point {
  const isClear = ({ x, z }: Point): boolean => grid.blockerOn(from.x, from.z, x, z) < 0;
  if (isClear(to)) return to;
  const field = grid.flowField(cellAt(goal.x, goal.z));
  let [cell, farthest] = [cellAt(from.x, from.z), from];
  for (let step = 0; step < LOOK_AHEAD_CELLS; step++) {
    const next = field.next(cell);
    const point = { x: cellX(next), z: cellZ(next) };
    if (next === cell || !isClear(point)) break;
    [cell, farthest] = [next, point];
  }
  return farthest;
}

function isFreeToWalk(
  { snapshot: { units, match } }: InterpolatedState,
  command: UnitCommand,
  slot: number,
): boolean {
  const activity = units.activity[slot];
  if (!units.alive[slot] || activity === Activity.manning || activity === Activity.charging) return false;
  if (match.stage === Stage.truce && units.team[slot] === Team.horde) return false;
  return command.type !== 'attackMove' || units.target[slot] === NO_TARGET;
}

/** By slot. A unit that is left out is not predicted. */
export function predictWalks(state: InterpolatedState, command: UnitCommand): Map<number, Walk> {
  const { rules } = state;
  const { units } = state.snapshot;
  const walks = new Map<number, Walk>();
  const slots = command.units.filter((slot) => isFreeToWalk(state, command, slot));
  const destination = slots.length > 0 && destinationOf(state, command);
  if (!destination) return walks;

  const grid = pathGridOf(state, units.team[slots[0]]);
  const goal = destination.shortMetres ? destination : grid.nearestFree(destination.x, destination.z);
  const mean = (values: Float32Array): number =>
    slots.reduce((sum, slot) => sum + values[slot], 0) / slots.length;
  const middle = { x: mean(state.x), z: mean(state.z) };
  const blockMetres = ((Math.sqrt(slots.length) - 1) * SPACING_METRES) / 2;
  /** The point that lies from the goal in the direction (dx, dz), and at most `metres` from it. */
  const nearGoal = (dx: number, dz: number, metres: number): Point => {
    const share = length(dx, dz) > metres ? metres / length(dx, dz) : 1;
    return { x: goal.x + dx * share, z: goal.z + dz * share };
  };
  for (const slot of slots) {
    const from = { x: state.x[slot], z: state.z[slot] };
    const shortMetres = destination.shortMetres?.(slot);
    const to =
      shortMetres === undefined
        ? nearGoal(from.x - middle.x, from.z - middle.z, blockMetres)
        : nearGoal(from.x - goal.x, from.z - goal.z, shortMetres);
    const { x, z } = waypoint(grid, from, to, goal);
    if (length(x - from.x, z - from.z) > 0.01)
      walks.set(slot, { x, z, speed: rules.derived.speeds[units.kind[slot]] });
  }
  return walks;
}
