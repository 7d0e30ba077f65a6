import { createNoise2D } from 'simplex-noise';
import { clamp } from '../../netcode/clamp.ts';
import { seededRandom } from '../../netcode/random.ts';
import { FIELD_METRES } from '../../rules/economy.ts';
import { length, MAP_METRES, MAP_MIDDLE } from '../../rules/scale.ts';
import { landformOf, smoothstep } from './landforms.ts';
import type { Layout } from './layouts.ts';
import {
  CELL_METRES,
  cellAt,
  CELLS,
  cellX,
  cellZ,
  VERTICES,
  WATER_LEVEL,
  type Bend,
  type Terrain,
} from '../mesh.ts';

/** The greatest difference of height that a unit can walk across one cell. */
const MAX_CELL_RISE = 1.7;
const LOCH_BED = -2.5;
/** On a map with a landform, how far from a valley's floor the ground can be walked. */
const MAX_STRAY_METRES = 6;
/** How far ice reaches to each side of a frozen road's centre line. */
const ICE_METRES = 4.5;

/** The distance from (x, z) to the nearest road: to its edge if `widthShare` is 1, or to its centre line if it is 0. */
export function metresFromRoads(roads: Terrain['roads'], x: number, z: number, widthShare: number): number {
  let nearest = Infinity;
  for (const road of roads) {
    for (let index = 1; index < road.length; index++) {
      const from = road[index - 1];
      const to = road[index];
      const dx = to.x - from.x;
      const dz = to.z - from.z;
      const along = clamp(((x - from.x) * dx + (z - from.z) * dz) / (dx * dx + dz * dz || 1), 0, 1);
      const width = from.metres + (to.metres - from.metres) * along;
      nearest = Math.min(
        nearest,
        length(x - from.x - dx * along, z - from.z - dz * along) - width * widthShare,
      );
    }
  }
  return nearest;
}

/** How far a place is inside the ice. Negative outside it, and on a map that has none. */
export const metresInIce = (
  { roads, iceFromMetres }: Pick<Terrain, 'roads' | 'iceFromMetres'>,
  x: number,
  z: number,
): number =>
  iceFromMetres === Infinity
    ? -Infinity
    : Math.min(
        ICE_METRES - metresFromRoads(roads, x, z, 0),
        length(x - MAP_MIDDLE, z - MAP_MIDDLE) - iceFromMetres,
      );

function isWalkable(heights: Float32Array, cell: number): boolean {
  const col = cell % CELLS;
  const row = Math.floor(cell / CELLS);
  // The outer ring is closed, so that no walk or search needs a bounds check.
  if (col === 0 || row === 0 || col === CELLS - 1 || row === CELLS - 1) return false;
  const corners = [0, 1, VERTICES, VERTICES + 1].map((offset) => heights[row * VERTICES + col + offset]);
  const lowest = Math.min(...corners);
  return lowest > WATER_LEVEL && Math.max(...corners) - lowest <= MAX_CELL_RISE;
}

function floodFromMiddle(heights: Float32Array, isInBounds: (cell: number) => boolean): Uint8Array {
  const open = new Uint8Array(CELLS * CELLS);
  const frontier = [cellAt(MAP_MIDDLE, MAP_MIDDLE)];
  for (let cell = frontier.pop(); cell !== undefined; cell = frontier.pop()) {
    if (open[cell] || !isWalkable(heights, cell) || !isInBounds(cell)) continue;
    open[cell] = 1;
    frontier.push(cell - 1, cell + 1, cell - CELLS, cell + CELLS);
  }
  return open;
}

/**
 * Carves a layout's valleys out of hills. Noise only ever widens a valley, and no loch floods one, so every seed leaves
 * a path from each spawn zone and field to the middle.
 *
 * Saves and replays hold a Layout, so a Layout must give the same terrain for ever. Switch any change on by a new field.
 */
export function generateTerrain({
  seed,
  clearingMetres,
  riseMetres,
  rimMetres = 0,
  fields,
  lochs,
  sides,
  tracks = [],
  landform,
  ...layout
}: Layout): Terrain {
  const simplex = createNoise2D(seededRandom(seed));
  /**
   * Noise with features some `metres` across. On a map with sides it is blended with its own 180 degree rotation, which
   * makes it symmetric without a seam.
   */
  const noise = (x: number, z: number, metres: number, shiftX = 0, shiftZ = 0): number => {
    const here = simplex(x / metres + shiftX, z / metres + shiftZ);
    if (!sides) return here;
    const opposite = simplex((MAP_METRES - x) / metres + shiftX, (MAP_METRES - z) / metres + shiftZ);
    return clamp((here + opposite) * Math.SQRT1_2, -1, 1);
  };
  const middle: Bend = { x: MAP_MIDDLE, z: MAP_MIDDLE, metres: 8 };
  const roads = layout.roads.map((road) => [...road, middle]);
  const trails = tracks.map((track) => [...track, middle]);
  const form = landformOf(landform);
  const paths = fields.map(({ x, z }) => {
    const away = (bend: Bend): number => length(bend.x - x, bend.z - z);
    const nearest = [...roads, ...trails]
      .flat()
      .reduce((best, bend) => (away(bend) < away(best) ? bend : best));
    return [
      { x, z, metres: FIELD_METRES + 4 },
      { ...nearest, metres: 4 },
    ];
  });
  // On a map with sides, steep banks keep units off the hills, where they could hide.
  const bankMetres = sides ? 5 : 13;
  const valleys = sides ? [...sides.lanes, ...sides.tracks] : [...roads, ...trails, ...paths];

  const metresFromFloor = (x: number, z: number): number =>
    Math.min(metresFromRoads(valleys, x, z, 1), length(x - MAP_MIDDLE, z - MAP_MIDDLE) - clearingMetres);

  const heights = new Float32Array(VERTICES * VERTICES).map((_, vertex) => {
    const x = (vertex % VERTICES) * CELL_METRES;
    const z = Math.floor(vertex / VERTICES) * CELL_METRES;
    const fromMiddle = length(x - MAP_MIDDLE, z - MAP_MIDDLE);
    const fromFloor = metresFromFloor(x, z);
    const wander = (noise(x, z, 21, 30) + 1) * 1.5;
    const rise = riseMetres * smoothstep(84, 14, fromMiddle) + rimMetres * smoothstep(58, 112, fromMiddle);
    const noiseHere = (metres: number, shift: number): number => noise(x, z, metres, shift);
    const floor = form.floor(3.2 + rise + noise(x, z, 60) * 1.5 + noise(x, z, 19) * 0.35, noiseHere);
    const ridge = 1 - Math.abs(noise(x, z, 52, -70));
    const hills = form.hills(
      4 + ridge * ridge * 11 + noise(x, z, 90, 0, 50) * 4 + noise(x, z, 11) * 1.1,
      noiseHere,
    );
    // A cliff at the valley's edge keeps units in the valleys. The hills rise behind it.
    const crag = smoothstep(0, 6, fromFloor - wander) * 6.5;
    const land = form.land(floor + crag + smoothstep(4, 36, fromFloor) * hills, fromFloor);
    let dry = 1;
    let low = 1;
    for (const loch of lochs) {
      const out =
        length((x - loch.x) / loch.acrossMetres, (z - loch.z) / loch.downMetres) + (wander - 1.5) * 0.04;
      dry = Math.min(dry, smoothstep(0.7, 1.15, out));
      low = Math.min(
        low,
        smoothstep(0, bankMetres, (out - 1) * Math.min(loch.acrossMetres, loch.downMetres)),
      );
    }
    const shore = floor + (land - floor) * low;
    return LOCH_BED + (shore - LOCH_BED) * Math.max(dry, smoothstep(9, 0, fromFloor));
  });
  // Copies one half of the map onto the other, since rounding could still favour a side.
  for (let vertex = 0; sides && vertex < heights.length / 2; vertex++)
    heights[heights.length - 1 - vertex] = heights[vertex];
  const { homes = [], camps = [], lanes = roads } = sides ?? {};
  const spawnZones = roads.map(([{ x, z }]) => ({ x, z }));
  // A glen's crags keep units off its hills. Dunes and the banks of a pool are too gentle for that.
  const open = floodFromMiddle(
    heights,
    (cell) => !landform || metresFromFloor(cellX(cell), cellZ(cell)) < MAX_STRAY_METRES,
  );
  const frozen = { roads: lanes, iceFromMetres: landform === 'fjords' ? clearingMetres / 2 : Infinity };
  const ice = open.map((isOpen, cell) =>
    Number(isOpen === 1 && metresInIce(frozen, cellX(cell), cellZ(cell)) > 0),
  );
  return { heights, open, ice, ...frozen, spawnZones, fields, tracks: trails, camps, homes };
}
