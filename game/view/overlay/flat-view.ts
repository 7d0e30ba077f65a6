import { FIELD_METRES } from '../../../shared/rules/economy.ts';
import type { Frame } from '../frame.ts';
import { MARKER_SECONDS } from '../input-feedback.ts';
import { PALE, REFUSED, type Painter } from './painter.ts';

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
    if (buildings.rallyX[slot] === 0) continue;
    painter.traceCircle(frame, { x: buildings.rallyX[slot], z: buildings.rallyZ[slot] }, 0.5);
    context.fill();
  }
  for (const marker of feedback.markers) {
    const left = 1 - (frame.seconds - marker.at) / MARKER_SECONDS;
    if (left <= 0) continue;
    painter.traceCircle(frame, marker, 0.7 + left * 1.5);
    painter.stroke(marker.hostile ? REFUSED : PALE);
  }
  for (const slot of frame.inView) {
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
