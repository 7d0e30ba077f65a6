import { BuildingKind } from '../rules/buildings.ts';
import type { CommandError } from '../rules/command-errors.ts';
import { FIELD_METRES } from '../rules/economy.ts';
import type { Ruleset } from '../rules/ruleset.ts';
import { length } from '../rules/scale.ts';
import { Barriers } from './barriers.ts';
import { cellsUnder, findBuilding, mapFootprints, snapToGrid, type Sites } from './footprints.ts';
import { CELL_METRES, type Point, type Terrain } from './mesh.ts';

/** The radius of a spawn zone. Nothing may be built within `SPAWN_ZONE_METRES` of its centre. */
export const ZONE_METRES = 9;
const SPAWN_ZONE_METRES = 22;
/** The longest wall that one drag lays. */
export const MAX_LINE_CELLS = 100;

/** One building that an order would place. */
export interface Plot extends Point {
  kind: number;
  error: CommandError | null;
  /** The slot of the dyke that a gate replaces, or -1. */
  replaces: number;
}

/** The cells of a wall from one point to another. Each shares a side with the last, so there are no diagonal gaps. */
export function wallLine(rules: Ruleset, kind: number, from: Point, to: Point): Point[] {
  let [x, z] = [snapToGrid(rules, kind, from.x), snapToGrid(rules, kind, from.z)];
  const [dx, dz] = [snapToGrid(rules, kind, to.x) - x, snapToGrid(rules, kind, to.z) - z];
  const [across, down] = [Math.abs(dx) / CELL_METRES, Math.abs(dz) / CELL_METRES];
  const line = [{ x, z }];
  for (let col = 0, row = 0; col + row < across + down && line.length < MAX_LINE_CELLS; line.push({ x, z })) {
    if ((col + 0.5) * down < (row + 0.5) * across) [col, x] = [col + 1, x + Math.sign(dx) * CELL_METRES];
    else [row, z] = [row + 1, z + Math.sign(dz) * CELL_METRES];
  }
  return line;
}

function placementError(
  rules: Ruleset,
  terrain: Terrain,
  sites: Sites,
  { kind, x, z, replaces }: Plot,
): CommandError | null {
  const { name, halfMetres, wall } = rules.buildings[kind];
  if (rules.effects.locked.includes(name)) return 'locked';
  const isWithin = (metres: number) => (at: Point) => length(at.x - x, at.z - z) < metres;
  if (kind === BuildingKind.factory && findBuilding(sites, kind) >= 0) return 'oneFactory';
  if (cellsUnder(rules, kind, x, z).some((cell) => !terrain.open[cell])) return 'badGround';
  if (kind !== BuildingKind.gate && cellsUnder(rules, kind, x, z).some((cell) => terrain.ice[cell]))
    return 'onIce';
  if (terrain.spawnZones.some(isWithin(SPAWN_ZONE_METRES))) return 'spawnZone';
  if (terrain.fields.some(isWithin(FIELD_METRES + halfMetres))) return 'onOats';
  for (let slot = 0; slot < sites.alive.length; slot++) {
    if (!sites.alive[slot] || slot === replaces) continue;
    // Only walls may touch. Other buildings keep a one-cell gap, for workers and for a crew that leaves.
    const other = rules.buildings[sites.kind[slot]];
    const minDistance = halfMetres + other.halfMetres + (wall && other.wall ? 0 : CELL_METRES);
    if (Math.abs(sites.x[slot] - x) < minDistance && Math.abs(sites.z[slot] - z) < minDistance)
      return 'occupied';
  }
  return null;
}

/**
 * The plots that a build order from one point to another would place, each with its error if it has one. The build
 * preview, the bots and the master all use this. No building may disconnect the ground that the clans can walk, so none
 * can trap them: a dyke that would do so becomes a gate, as does one on ice, and anything else is refused.
 */
export function planPlots(
  rules: Ruleset,
  terrain: Terrain,
  sites: Sites,
  kind: number,
  from: Point,
  to = from,
): Plot[] {
  const line = wallLine(rules, kind, from, kind === BuildingKind.dyke ? to : from);
  return checkPlots(
    rules,
    terrain,
    sites,
    line.map((place) => ({ ...place, kind })),
  );
}

/** The same for any plots that are on the grid and do not overlap each other. */
export function checkPlots(
  rules: Ruleset,
  terrain: Terrain,
  sites: Sites,
  wanted: readonly (Point & { kind: number })[],
): Plot[] {
  const footprints = mapFootprints(rules, sites);
  const free = terrain.open.slice();
  for (let slot = 0; slot < sites.alive.length; slot++) {
    if (!sites.alive[slot] || sites.kind[slot] === BuildingKind.gate) continue;
    for (const cell of cellsUnder(rules, sites.kind[slot], sites.x[slot], sites.z[slot])) free[cell] = 0;
  }
  const barriers = new Barriers(free);
  return wanted.map(({ kind: asked, x, z }) => {
    const cells = cellsUnder(rules, asked, x, z);
    const kind = asked === BuildingKind.dyke && terrain.ice[cells[0]] ? BuildingKind.gate : asked;
    const under = footprints[cells[0]];
    const isOverDyke = asked === BuildingKind.gate && under >= 0 && sites.kind[under] === BuildingKind.dyke;
    const plot: Plot = { kind, x, z, error: null, replaces: isOverDyke ? under : -1 };
    plot.error =
      rules.buildings[kind].wall && !rules.effects.allowsWalls
        ? 'noWalls'
        : placementError(rules, terrain, sites, plot);
    if (plot.error || kind === BuildingKind.gate) return plot;
    if (!barriers.wouldDisconnect(cells)) barriers.block(cells);
    else if (kind === BuildingKind.dyke) plot.kind = BuildingKind.gate;
    else plot.error = 'wouldTrap';
    return plot;
  });
}

/** What the plots that can be built cost together. */
export const costOf = (rules: Ruleset, plots: readonly Plot[]): number =>
  plots.reduce((sum, { kind, error }) => sum + (error ? 0 : rules.buildings[kind].cost), 0);
