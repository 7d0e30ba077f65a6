import { BUILDINGS } from '../../../shared/rules/buildings.ts';
import { heightAt, type Point } from '../../../shared/terrain/mesh.ts';
import type { Projected } from '../camera.ts';
import type { Frame } from '../frame.ts';

export type Pen = CanvasRenderingContext2D;

export const [PALE, GOLD, REFUSED] = ['#fff6d8', '#f2c14e', '#ff8a75'];

/**
 * A pen that draws in memory. Where WebGL is in software, thousands of small shapes sent to it would
 * stall the page, and with it the packets that pass through the page.
 */
export const softwareContext = (canvas: HTMLCanvasElement | null): Pen =>
  canvas?.getContext('2d', { willReadFrequently: true }) as Pen;

export function above({ camera, interpolated }: Frame, { x, z }: Point, metres: number): Projected | null {
  return camera.project(x, heightAt(interpolated.terrain, x, z) + metres, z);
}

/** Begins a closed path through points on the ground. */
function trace(context: Pen, frame: Frame, points: Point[]): void {
  context.beginPath();
  for (const point of points) {
    const pixel = above(frame, point, 0);
    if (pixel) context.lineTo(pixel.x, pixel.y);
  }
  context.closePath();
}

export function traceFootprint(context: Pen, frame: Frame, kind: number, { x, z }: Point): void {
  const half = BUILDINGS[kind].halfMetres;
  trace(
    context,
    frame,
    [-1, 1, 1, -1].map((side, index) => ({ x: x + side * half, z: z + (index < 2 ? -half : half) })),
  );
}

/** `refine` gives the true radius towards a point on the rim. */
export function traceCircle(
  context: Pen,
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
  trace(context, frame, ring);
}

/** How large the interface's text is just now, as a share of its usual size. What the pen writes follows it. */
export const penScale = { value: 1 };

export function bar(
  context: Pen,
  at: Projected | null,
  metres: number,
  share: number,
  colour: string,
  isNotched = false,
): void {
  if (!at) return;
  const thick = Math.round(3 * penScale.value);
  const width = Math.round(Math.max(5 * thick, Math.min(24 * thick, metres * at.scale)));
  const [left, top] = [Math.round(at.x - width / 2), Math.round(at.y)];
  context.fillStyle = '#141a16d0';
  context.fillRect(left - 1, top - 1, width + 2, thick + 2);
  context.fillStyle = colour;
  context.fillRect(left, top, Math.ceil(width * Math.min(1, share)), thick);
  if (!isNotched) return;
  context.fillStyle = '#141a16';
  for (let notch = 1; notch < 4; notch++)
    context.fillRect(left + Math.round((width * notch) / 4), top, 1, thick);
}

/** A friend's is pale and whole, and a foe's dark and notched. */
export const healthBar = (
  context: Pen,
  at: Projected | null,
  metres: number,
  share: number,
  isFoe: boolean,
): void => bar(context, at, metres, share, isFoe ? '#f0513c' : '#b4f07e', isFoe);

export function label(context: Pen, at: Projected | null, text: string, colour: string): void {
  if (!at) return;
  context.font = `700 ${Math.round(13 * penScale.value)}px Nunito, sans-serif`;
  context.textAlign = 'center';
  context.lineJoin = 'round';
  context.lineWidth = 4 * penScale.value;
  context.strokeStyle = '#141a16';
  context.strokeText(text, at.x, at.y - 6);
  context.fillStyle = colour;
  context.fillText(text, at.x, at.y - 6);
}

export function stroke(context: Pen, colour: string, dash: number[] = []): void {
  context.strokeStyle = colour;
  context.lineWidth = 2;
  context.setLineDash(dash);
  context.stroke();
  context.setLineDash([]);
}
