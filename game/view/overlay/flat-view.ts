import { FIELD_METRES } from '../../../shared/rules/economy.ts';
import type { Frame } from '../frame.ts';
import type { Painter } from './painter.ts';

/** Draws the match without 3D, as flat shapes at the same screen positions that picking uses. */
export function drawFlat(painter: Painter, frame: Frame): void {
  const { context } = painter;
  const { interpolated, camera, feedback, rules } = frame;
  const { units, buildings } = interpolated.snapshot;
  const selected = new Set(feedback.selected);
  context.fillStyle = '#c9ab4e';
  for (const field of interpolated.terrain.fields) {
    painter.traceCircle(frame, field, FIELD_METRES);
    context.fill();
  }
  context.fillStyle = '#e5dcc3';
  for (let slot = 0; slot < buildings.alive.length; slot++) {
    if (!buildings.alive[slot]) continue;
    painter.traceFootprint(frame, buildings.kind[slot], { x: buildings.x[slot], z: buildings.z[slot] });
    context.fill();
  }
  for (let slot = 0; slot < units.alive.length; slot++) {
    if (!units.alive[slot]) continue;
    const { heightMetres, radiusMetres } = rules.units[units.kind[slot]];
    const at = camera.project(
      interpolated.x[slot],
      interpolated.y[slot] + heightMetres / 2,
      interpolated.z[slot],
    );
    if (!at || !camera.shows(at)) continue;
    const half = Math.max(2, radiusMetres * at.scale);
    context.fillStyle = '#fff6d8';
    if (selected.has(slot)) context.fillRect(at.x - half - 2, at.y - half - 2, half * 2 + 4, half * 2 + 4);
    context.fillStyle = frame.isFoe(units.team[slot]) ? '#1a1420' : frame.kiltOf(units.seat[slot]).css;
    context.fillRect(at.x - half, at.y - half, half * 2, half * 2);
  }
}
