import { BUILDING_SLOTS, NO_SEAT, REGISTER_SLOTS } from '../../shared/rules/scale.ts';
import { UNITS } from '../../shared/rules/units.ts';
import type { Frame } from './frame.ts';
import { traceFootprint, type Pen } from './overlay.ts';

/** The match without 3D: counters on a plain field, each where a click would find it. */
export function drawFlat(pen: Pen, frame: Frame): void {
  const { picture, camera, pointing } = frame;
  const { units, buildings } = picture.snapshot;
  pen.fillStyle = '#e5dcc3';
  for (let slot = 0; slot < BUILDING_SLOTS; slot++) {
    if (!buildings.alive[slot]) continue;
    traceFootprint(pen, frame, buildings.kind[slot], { x: buildings.x[slot], z: buildings.z[slot] });
    pen.fill();
  }
  for (let slot = 0; slot < REGISTER_SLOTS; slot++) {
    if (!units.alive[slot]) continue;
    const { heightMetres, radiusMetres } = UNITS[units.kind[slot]];
    const at = camera.project(picture.x[slot], picture.y[slot] + heightMetres / 2, picture.z[slot]);
    if (!at || !camera.shows(at)) continue;
    const half = Math.max(2, radiusMetres * at.scale);
    pen.fillStyle = '#fff6d8';
    if (pointing.selected.includes(slot))
      pen.fillRect(at.x - half - 2, at.y - half - 2, half * 2 + 4, half * 2 + 4);
    pen.fillStyle = units.seat[slot] === NO_SEAT ? '#1a1420' : frame.kiltOf(units.seat[slot]).css;
    pen.fillRect(at.x - half, at.y - half, half * 2, half * 2);
  }
}
