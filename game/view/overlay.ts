import { BUILDINGS } from '../../shared/rules/buildings.ts';
import { BUILDING_SLOTS, REGISTER_SLOTS } from '../../shared/rules/scale.ts';
import { NO_TARGET } from '../../shared/rules/targets.ts';
import { UNITS } from '../../shared/rules/units.ts';
import { heightAt, type Point } from '../../shared/terrain/mesh.ts';
import type { Projected } from './camera.ts';
import type { Frame } from './frame.ts';

export type Pen = CanvasRenderingContext2D;

const PALE = '#fff6d8';
const REFUSED = '#ff6a55';

function above({ camera, picture }: Frame, x: number, z: number, metres: number): Projected | null {
  return camera.project(x, heightAt(picture.terrain, x, z) + metres, z);
}

/** Begins a closed path through points on the ground. */
function trace(pen: Pen, frame: Frame, points: Point[]): void {
  pen.beginPath();
  for (const { x, z } of points) {
    const pixel = above(frame, x, z, 0);
    if (pixel) pen.lineTo(pixel.x, pixel.y);
  }
  pen.closePath();
}

export function traceFootprint(pen: Pen, frame: Frame, kind: number, { x, z }: Point): void {
  const half = BUILDINGS[kind].halfMetres;
  const corners = [-1, 1, 1, -1].map((side, index) => ({
    x: x + side * half,
    z: z + (index < 2 ? -half : half),
  }));
  trace(pen, frame, corners);
}

function outline(pen: Pen, frame: Frame, kind: number, at: Point, colour: string): void {
  pen.strokeStyle = colour;
  pen.lineWidth = 2;
  traceFootprint(pen, frame, kind, at);
  pen.stroke();
  const { weapon } = BUILDINGS[kind];
  pen.setLineDash([8, 6]);
  for (const metres of weapon ? [weapon.rangeMetres, weapon.minRangeMetres] : []) {
    const angles = Array.from({ length: 72 }, (_, index) => (index * Math.PI) / 36);
    const ring = angles.map((angle) => ({
      x: at.x + Math.sin(angle) * metres,
      z: at.z + Math.cos(angle) * metres,
    }));
    trace(pen, frame, ring);
    pen.stroke();
  }
  pen.setLineDash([]);
}

function bar(pen: Pen, at: Projected | null, metres: number, share: number, colour: string): void {
  if (!at) return;
  const width = Math.max(12, Math.min(90, metres * at.scale));
  pen.fillStyle = '#141a16cc';
  pen.fillRect(at.x - width / 2 - 1, at.y - 1, width + 2, 5);
  pen.fillStyle = colour;
  pen.fillRect(at.x - width / 2, at.y, width * Math.min(1, share), 3);
}

function label(pen: Pen, at: Projected | null, text: string, colour: string): void {
  if (!at) return;
  pen.font = '700 13px Nunito, sans-serif';
  pen.textAlign = 'center';
  pen.lineJoin = 'round';
  pen.lineWidth = 4;
  pen.strokeStyle = '#141a16';
  pen.strokeText(text, at.x, at.y - 6);
  pen.fillStyle = colour;
  pen.fillText(text, at.x, at.y - 6);
}

const healthColour = (team: number): string => (team === 0 ? '#8fdc62' : '#ff7a5c');

/** What is written over the scene: health on the hurt, ranges, the build ghost's verdict, the selection box. */
export function drawOverlay(pen: Pen, frame: Frame): void {
  const { picture, camera, pointing } = frame;
  const { units, buildings } = picture.snapshot;
  for (let slot = 0; slot < REGISTER_SLOTS; slot++) {
    const rule = UNITS[units.kind[slot]];
    if (!units.alive[slot] || units.health[slot] >= rule.health) continue;
    const at = camera.project(picture.x[slot], picture.y[slot] + rule.heightMetres + 0.6, picture.z[slot]);
    bar(pen, at, rule.radiusMetres * 2, units.health[slot] / rule.health, healthColour(units.team[slot]));
  }
  for (let slot = 0; slot < BUILDING_SLOTS; slot++) {
    if (!buildings.alive[slot]) continue;
    const rule = BUILDINGS[buildings.kind[slot]];
    const place = { x: buildings.x[slot], z: buildings.z[slot] };
    const top = above(frame, place.x, place.z, rule.heightMetres + 3);
    const built = buildings.percentBuilt[slot] / 100;
    const health = buildings.health[slot] / rule.health;
    if (built < 1) bar(pen, top, rule.halfMetres * 2, built, '#f2c14e');
    else if (health < 1) bar(pen, top, rule.halfMetres * 2, health, healthColour(buildings.team[slot]));
    if (built === 1 && rule.weapon && buildings.crew[slot] === NO_TARGET)
      label(pen, top, 'Needs a man', '#f2c14e');
    if (slot === pointing.selectedBuilding) outline(pen, frame, buildings.kind[slot], place, PALE);
  }
  for (const ghost of pointing.ghosts) outline(pen, frame, ghost.kind, ghost, ghost.refusal ? REFUSED : PALE);
  const ghost = pointing.ghosts.at(-1);
  if (ghost) {
    const { title, cost, heightMetres } = BUILDINGS[ghost.kind];
    const top = above(frame, ghost.x, ghost.z, heightMetres + 3);
    label(
      pen,
      top,
      ghost.refusal ?? `${title}: ${(cost ?? 0) * pointing.ghosts.length}`,
      ghost.refusal ? REFUSED : PALE,
    );
  }
  if (pointing.box) {
    const [from, to] = pointing.box;
    pen.fillStyle = '#fff6d822';
    pen.strokeStyle = PALE;
    pen.lineWidth = 1;
    pen.fillRect(from.x, from.y, to.x - from.x, to.y - from.y);
    pen.strokeRect(from.x, from.y, to.x - from.x, to.y - from.y);
  }
}
