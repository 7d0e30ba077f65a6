import { clamp } from '../../../shared/netcode/clamp.ts';
import { living } from '../../../shared/netcode/replication/snapshot.ts';
import { FIELD_METRES } from '../../../shared/rules/economy.ts';
import { Team } from '../../../shared/rules/scale.ts';
import { UnitKind } from '../../../shared/rules/units.ts';
import { CELLS, cellX, cellZ, WATER_LEVEL, type Point, type Terrain } from '../../../shared/terrain/mesh.ts';
import { ZONE_METRES } from '../../../shared/terrain/placement.ts';
import type { Frame } from '../frame.ts';
import { BEACON_SECONDS } from '../input-feedback.ts';
import type { LandLook } from '../land-look.ts';
import type { ModeScene } from '../mode-scene.ts';
import { mix, rgb } from '../scene/lighting.ts';
import { colourOf, coverAt } from '../terrain/ground-cover.ts';
import { Relief } from '../terrain/relief.ts';
import { drawCrowd } from './minimap-crowd.ts';
import { softwareContext } from './software-context.ts';

// The top-down map, north up, for the lobby and the minimap. Its canvas is one pixel a metre.

const HILLS = rgb(0x4b5560);
const DOT_METRES = 1.2;
/** A larger register is drawn as pixels, since a rectangle for each unit would take milliseconds. */
const MAX_MARKED_UNITS = 1024;

export function drawMapCircle(
  context: CanvasRenderingContext2D,
  { x, z }: Point,
  metres: number,
  colour: string,
  style: 'fill' | 'stroke',
): void {
  context.beginPath();
  context.arc(x, z, metres, 0, 2 * Math.PI);
  context.fillStyle = context.strokeStyle = colour;
  context[style]();
}

/** Renders the terrain at one pixel a cell. Impassable ground is darker. */
export function renderTerrainImage(look: LandLook, terrain: Terrain): HTMLCanvasElement {
  const cells = document.createElement('canvas');
  cells.width = cells.height = CELLS;
  const image = new ImageData(CELLS, CELLS);
  const relief = new Relief(terrain);
  for (let cell = 0; cell < CELLS * CELLS; cell++) {
    const [x, z] = [cellX(cell), cellZ(cell)];
    const [slopeX, slopeZ] = relief.slopeAt(x, z);
    const isWet = relief.heightAt(x, z) < WATER_LEVEL;
    // Hills are greyed, so that the passable ground between them stands out.
    const land = mix(colourOf(look, coverAt(look, relief, x, z)), HILLS, terrain.open[cell] ? 0 : 0.8);
    const colour = isWet ? rgb(look.water[1]) : land;
    const light = isWet || terrain.open[cell] ? 1.05 : 1 + clamp((slopeX - slopeZ) * 0.16, -0.2, 0.25);
    image.data.set([...colour.map((part) => part * light * 255), 255], cell * 4);
  }
  softwareContext(cells).putImageData(image, 0, 0);
  return cells;
}

/** Draws the fixed part of the map. `image` is from `renderTerrainImage`. */
export function drawMapTerrain(
  context: CanvasRenderingContext2D,
  terrain: Terrain,
  image: HTMLCanvasElement,
  mode: ModeScene,
): void {
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  context.lineWidth = 2;
  for (const field of terrain.fields)
    drawMapCircle(context, field, FIELD_METRES, field.yield > 1 ? '#ffd84a' : '#d8c062', 'fill');
  mode.drawMapTerrain?.(context, terrain);
  for (const zone of terrain.spawnZones) drawMapCircle(context, zone, ZONE_METRES, '#c79bf2', 'stroke');
}

/** Draws the changing part of the map: buildings, units, the next wave, pings, alerts and the camera's view. */
export function drawMapMarkers(context: CanvasRenderingContext2D, frame: Frame, mode: ModeScene): void {
  const { interpolated, camera, feedback, seconds, rules } = frame;
  const { units, buildings } = interpolated.snapshot;
  const square = (x: number, z: number, half: number, colour: string): void => {
    context.fillStyle = colour;
    context.fillRect(x - half, z - half, 2 * half, 2 * half);
  };
  const isCrowd = units.alive.length > MAX_MARKED_UNITS;
  if (isCrowd) {
    drawCrowd(context, frame);
    // The crowd had to be drawn first, but belongs on top of the buildings.
    context.globalCompositeOperation = 'destination-over';
  }
  for (const slot of living(buildings))
    square(
      buildings.x[slot],
      buildings.z[slot],
      rules.buildings[buildings.kind[slot]].halfMetres + 0.5,
      '#f6edd6',
    );
  context.globalCompositeOperation = 'source-over';
  mode.drawMapMarkers?.(context, frame);
  // Larger units are drawn on top. Friends have a light border and foes a dark one, for colour-blind players.
  const halfOf = (slot: number): number =>
    (units.kind[slot] === UnitKind.chieftain ? 3.5 : rules.units[units.kind[slot]].radiusMetres) + DOT_METRES;
  const marked = isCrowd ? [] : living(units);
  for (const slot of marked.sort((a, b) => halfOf(a) - halfOf(b))) {
    const [isFoe, half] = [frame.isFoe(units.team[slot]), halfOf(slot)];
    const colour =
      units.team[slot] === Team.wild ? '#6d4a8c' : isFoe ? '#ff3b30' : frame.kiltOf(units.seat[slot]).css;
    square(
      interpolated.x[slot],
      interpolated.z[slot],
      half + DOT_METRES * 0.7,
      isFoe ? '#1a1420' : '#fffbee',
    );
    square(interpolated.x[slot], interpolated.z[slot], half - Number(isFoe) * DOT_METRES * 0.4, colour);
  }
  context.lineWidth = 3;
  interpolated.terrain.spawnZones.forEach((zone, index) => {
    if (frame.nextZones.includes(index))
      drawMapCircle(context, zone, ZONE_METRES + 2 + Math.sin(seconds * 4) * 2, '#ff3b30', 'stroke');
    if (index === feedback.zone) drawMapCircle(context, zone, ZONE_METRES + 2, '#f2c14e', 'stroke');
  });
  for (const beacon of feedback.beacons) {
    const age = seconds - beacon.at;
    if (age < BEACON_SECONDS)
      drawMapCircle(
        context,
        beacon,
        22 - (age % 1) * 18,
        beacon.seat === null ? '#ff3b30' : frame.kiltOf(beacon.seat).css,
        'stroke',
      );
  }
  context.lineWidth = 1.5;
  context.strokeStyle = '#fff6d8';
  context.beginPath();
  for (const corner of camera.corners) {
    const { x, z } = camera.groundAt(corner);
    context.lineTo(x, z);
  }
  context.closePath();
  context.stroke();
}
