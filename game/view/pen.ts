import { BUILDINGS } from '../../shared/rules/buildings.ts';
import { heightAt, type Point } from '../../shared/terrain/mesh.ts';
import type { Projected } from './camera.ts';
import type { Frame } from './frame.ts';

export type Pen = CanvasRenderingContext2D;

/**
 * A pen that draws in memory. Where WebGL is in software, thousands of small shapes sent to it would
 * stall the page, and with it the packets that pass through the page.
 */
export const softPen = (canvas: HTMLCanvasElement | null): Pen =>
  canvas?.getContext('2d', { willReadFrequently: true }) as Pen;

export function above({ camera, picture }: Frame, { x, z }: Point, metres: number): Projected | null {
  return camera.project(x, heightAt(picture.terrain, x, z) + metres, z);
}

/** Begins a closed path through points on the ground. */
function trace(pen: Pen, frame: Frame, points: Point[]): void {
  pen.beginPath();
  for (const point of points) {
    const pixel = above(frame, point, 0);
    if (pixel) pen.lineTo(pixel.x, pixel.y);
  }
  pen.closePath();
}

export function traceFootprint(pen: Pen, frame: Frame, kind: number, { x, z }: Point): void {
  const half = BUILDINGS[kind].halfMetres;
  trace(
    pen,
    frame,
    [-1, 1, 1, -1].map((side, index) => ({ x: x + side * half, z: z + (index < 2 ? -half : half) })),
  );
}

/** `refine` gives the true radius towards a point on the rim. */
export function traceCircle(
  pen: Pen,
  frame: Frame,
  { x, z }: Point,
  metres: number,
  refine: (rim: Point) => number = () => metres,
): void {
  const ring = Array.from({ length: 60 }, (_, index) => {
    const out = (far: number): Point => ({
      x: x + Math.sin((index * Math.PI) / 30) * far,
      z: z + Math.cos((index * Math.PI) / 30) * far,
    });
    return out(refine(out(metres)));
  });
  trace(pen, frame, ring);
}

export function bar(pen: Pen, at: Projected | null, metres: number, share: number, colour: string): void {
  if (!at) return;
  const width = Math.max(12, Math.min(90, metres * at.scale));
  pen.fillStyle = '#141a16cc';
  pen.fillRect(at.x - width / 2 - 1, at.y - 1, width + 2, 5);
  pen.fillStyle = colour;
  pen.fillRect(at.x - width / 2, at.y, width * Math.min(1, share), 3);
}

export function label(pen: Pen, at: Projected | null, text: string, colour: string): void {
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
