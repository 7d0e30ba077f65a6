import { Vector3 } from 'three';
import { living } from '../../shared/protocol/snapshot.ts';
import { BUILDINGS } from '../../shared/rules/buildings.ts';
import { FIELD_METRES } from '../../shared/rules/economy.ts';
import { Team } from '../../shared/rules/scale.ts';
import { UNITS } from '../../shared/rules/units.ts';
import {
  castDown,
  CELLS,
  cellX,
  cellZ,
  WATER_LEVEL,
  type Point,
  type Terrain,
} from '../../shared/terrain/mesh.ts';
import { ZONE_METRES } from '../../shared/terrain/placement.ts';
import { BEACON_SECONDS, type Frame } from './frame.ts';
import { groundColour } from './land.ts';
import { rgb } from './light.ts';
import { softPen, type Pen } from './pen.ts';

// The map from above, north up, for the lobby and the minimap. Its canvas is one pixel a metre.

const WATER = rgb(0x45859e);

function circle(pen: Pen, { x, z }: Point, metres: number, colour: string, style: 'fill' | 'stroke'): void {
  pen.beginPath();
  pen.arc(x, z, metres, 0, 2 * Math.PI);
  pen.fillStyle = pen.strokeStyle = colour;
  pen[style]();
}

/** The land alone. Ground that nobody can walk is darker. */
export function drawChart(pen: Pen, terrain: Terrain): void {
  const cells = document.createElement('canvas');
  cells.width = cells.height = CELLS;
  const image = new ImageData(CELLS, CELLS);
  const [hit, place] = [{ y: 0, slopeX: 0, slopeZ: 0 }, new Vector3()];
  for (let cell = 0; cell < CELLS * CELLS; cell++) {
    const { y, slopeX, slopeZ } = castDown(terrain, cellX(cell), cellZ(cell), hit);
    const isWet = y < WATER_LEVEL;
    const colour = isWet
      ? WATER
      : groundColour(terrain, place.set(cellX(cell), y, cellZ(cell)), 1 / Math.hypot(1, slopeX, slopeZ));
    const light = isWet
      ? 1
      : (terrain.open[cell] ? 1.05 : 0.55) + Math.max(-0.15, Math.min(0.15, (slopeX - slopeZ) * 0.2));
    image.data.set([...colour.map((part) => part * light * 255), 255], cell * 4);
  }
  softPen(cells).putImageData(image, 0, 0);
  pen.drawImage(cells, 0, 0, pen.canvas.width, pen.canvas.height);
  pen.lineWidth = 2;
  for (const field of terrain.fields)
    circle(pen, field, FIELD_METRES, field.yield > 1 ? '#ffd84a' : '#d8c062', 'fill');
  for (const zone of terrain.spawnZones) circle(pen, zone, ZONE_METRES, '#c79bf2', 'stroke');
}

/** What moves on it: buildings, units, the coming wave, pings and alerts, and what the camera sees. */
export function drawCounters(pen: Pen, frame: Frame): void {
  const { picture, camera, pointing, seconds } = frame;
  const { units, buildings } = picture.snapshot;
  const square = (x: number, z: number, half: number, colour: string): void => {
    pen.fillStyle = colour;
    pen.fillRect(x - half, z - half, 2 * half, 2 * half);
  };
  for (const slot of living(buildings))
    square(buildings.x[slot], buildings.z[slot], BUILDINGS[buildings.kind[slot]].halfMetres + 0.5, '#f6edd6');
  const dot = units.alive.length > 1024 ? 0.4 : 1.2;
  for (const slot of living(units)) {
    const colour = units.team[slot] === Team.horde ? '#ff3b30' : frame.kiltOf(units.seat[slot]).css;
    square(picture.x[slot], picture.z[slot], UNITS[units.kind[slot]].radiusMetres + dot, colour);
  }
  pen.lineWidth = 3;
  picture.terrain.spawnZones.forEach((zone, index) => {
    if (frame.nextZones.includes(index))
      circle(pen, zone, ZONE_METRES + 2 + Math.sin(seconds * 4) * 2, '#ff3b30', 'stroke');
    if (index === pointing.zone) circle(pen, zone, ZONE_METRES + 2, '#f2c14e', 'stroke');
  });
  for (const beacon of pointing.beacons) {
    const age = seconds - beacon.at;
    if (age < BEACON_SECONDS)
      circle(
        pen,
        beacon,
        22 - (age % 1) * 18,
        beacon.seat === null ? '#ff3b30' : frame.kiltOf(beacon.seat).css,
        'stroke',
      );
  }
  pen.lineWidth = 1.5;
  pen.strokeStyle = '#fff6d8';
  pen.beginPath();
  for (const [right, down] of [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ]) {
    const { x, z } = camera.groundAt({ x: right * camera.width, y: down * camera.height });
    pen.lineTo(x, z);
  }
  pen.closePath();
  pen.stroke();
}
