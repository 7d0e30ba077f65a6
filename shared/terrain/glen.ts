import { createNoise2D } from 'simplex-noise';
import { MODES, type MatchSettings } from '../rules/modes.ts';
import { seededRandom } from '../rules/random.ts';
import { clamp, length, MAP_MIDDLE } from '../rules/scale.ts';
import { CELL_METRES, cellAt, CELLS, VERTICES, WATER_LEVEL, type Point, type Terrain } from './mesh.ts';

/** The greatest difference of height that a unit can walk across one cell. */
const MAX_CELL_RISE = 1.7;
const LOCH_METRES = 24;

function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** How far (x, z) lies from the nearest straight way between a spawn zone and the middle. */
export function metresFromRoad(zones: readonly Point[], x: number, z: number): number {
  let nearest = Infinity;
  for (const zone of zones) {
    const roadX = zone.x - MAP_MIDDLE;
    const roadZ = zone.z - MAP_MIDDLE;
    const dx = x - MAP_MIDDLE;
    const dz = z - MAP_MIDDLE;
    const along = clamp((dx * roadX + dz * roadZ) / (roadX * roadX + roadZ * roadZ), 0, 1);
    nearest = Math.min(nearest, length(dx - roadX * along, dz - roadZ * along));
  }
  return nearest;
}

function isWalkable(heights: Float32Array, cell: number): boolean {
  const col = cell % CELLS;
  const row = Math.floor(cell / CELLS);
  // The outer ring is closed, so that no walk or search needs a bounds check.
  if (col === 0 || row === 0 || col === CELLS - 1 || row === CELLS - 1) return false;
  const corners = [0, 1, VERTICES, VERTICES + 1].map((offset) => heights[row * VERTICES + col + offset]);
  const lowest = Math.min(...corners);
  return lowest > WATER_LEVEL && Math.max(...corners) - lowest <= MAX_CELL_RISE;
}

function floodFromMiddle(heights: Float32Array): Uint8Array {
  const open = new Uint8Array(CELLS * CELLS);
  const frontier = [cellAt(MAP_MIDDLE, MAP_MIDDLE)];
  for (let cell = frontier.pop(); cell !== undefined; cell = frontier.pop()) {
    if (open[cell] || !isWalkable(heights, cell)) continue;
    open[cell] = 1;
    frontier.push(cell - 1, cell + 1, cell - CELLS, cell + CELLS);
  }
  return open;
}

/** Three valleys that meet in a clearing, with hills and crags between them and a loch to the north. */
export function makeGlen({ mode, seed }: Pick<MatchSettings, 'mode' | 'seed'>): Terrain {
  const random = seededRandom(seed);
  const noise = createNoise2D(random);
  const jitter = (metres: number): number => Math.round((random() * 2 - 1) * metres);
  const spawnZones = [
    { x: 24, z: 96 + jitter(16) },
    { x: 232, z: 96 + jitter(16) },
    { x: 128 + jitter(40), z: 232 },
  ];
  const clearing = MODES[mode].clearingMetres;
  const loch = { x: MAP_MIDDLE + jitter(8), z: MAP_MIDDLE - clearing - LOCH_METRES };

  const heights = new Float32Array(VERTICES * VERTICES).map((_, vertex) => {
    const x = (vertex % VERTICES) * CELL_METRES;
    const z = Math.floor(vertex / VERTICES) * CELL_METRES;
    const wander = noise(x / 45 + 30, z / 45) * 5;
    const fromMiddle = length(x - MAP_MIDDLE, z - MAP_MIDDLE);
    const fromFloor = Math.min(metresFromRoad(spawnZones, x, z) - 11, fromMiddle - clearing) + wander;
    const floor = 3.4 + noise(x / 60, z / 60) * 1.9 + noise(x / 19, z / 19) * 0.45;
    const ridge = 1 - Math.abs(noise(x / 52 - 70, z / 52));
    const hills = 9 + ridge * ridge * 13 + noise(x / 90, z / 90 + 50) * 6 + noise(x / 11, z / 11) * 1.1;
    const land = floor + smoothstep(0, 38, fromFloor) * hills;
    const fromLoch = length((x - loch.x) * 0.75, z - loch.z) + wander * 0.6;
    return -2.5 + (land + 2.5) * smoothstep(LOCH_METRES * 0.3, LOCH_METRES * 1.4, fromLoch);
  });
  return { heights, open: floodFromMiddle(heights), spawnZones };
}
