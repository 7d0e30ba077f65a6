import { heightAt, type Point } from '../../../shared/terrain/mesh.ts';
import type { Projected } from '../camera.ts';
import type { Frame } from '../frame.ts';

export const [PALE, GOLD, REFUSED] = ['#fff6d8', '#f2c14e', '#ff8a75'];

/** The screen position of the point `metres` above the ground. Null behind the camera. */
export function above({ camera, interpolated }: Frame, { x, z }: Point, metres: number): Projected | null {
  return camera.project(x, heightAt(interpolated.terrain, x, z) + metres, z);
}

/** Draws labels, bars and ground outlines on the overlay's canvas. A null position draws nothing. */
export class Painter {
  /** `scale` is the interface's text size as a multiple of the default. Labels and bars follow it. */
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly scale: number,
  ) {}

  /** Begins a path around a building's footprint. */
  traceFootprint(frame: Frame, kind: number, { x, z }: Point): void {
    const half = frame.rules.buildings[kind].halfMetres;
    this.trace(
      frame,
      [-1, 1, 1, -1].map((side, index) => ({ x: x + side * half, z: z + (index < 2 ? -half : half) })),
    );
  }

  /** Begins a circular path on the ground. `refine` corrects the radius towards each point of the rim. */
  traceCircle(
    frame: Frame,
    { x, z }: Point,
    metres: number,
    refine: (rim: Point) => number = () => metres,
  ): void {
    const ring = Array.from({ length: 60 }, (_, index) => {
      const pointAt = (radius: number): Point => ({
        x: x + Math.sin((index * Math.PI) / 30) * radius,
        z: z + Math.cos((index * Math.PI) / 30) * radius,
      });
      return pointAt(refine(pointAt(metres)));
    });
    this.trace(frame, ring);
  }

  stroke(colour: string, dash: number[] = []): void {
    const { context } = this;
    context.strokeStyle = colour;
    context.lineWidth = 2;
    context.setLineDash(dash);
    context.stroke();
    context.setLineDash([]);
  }

  fill(colour: string): void {
    this.context.fillStyle = colour;
    this.context.fill();
  }

  /** A progress bar about `metres` wide, filled to `share`. */
  bar(at: Projected | null, metres: number, share: number, colour: string, isNotched = false): void {
    if (!at) return;
    const { context } = this;
    const thick = Math.round(3 * this.scale);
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

  /** A friend's bar is light and solid, and a foe's dark and notched, so that they differ in more than hue. */
  healthBar(at: Projected | null, metres: number, share: number, isFoe: boolean): void {
    this.bar(at, metres, share, isFoe ? '#f0513c' : '#b4f07e', isFoe);
  }

  label(at: Projected | null, text: string, colour: string): void {
    if (!at) return;
    const { context, scale } = this;
    context.font = `700 ${Math.round(13 * scale)}px Nunito, sans-serif`;
    context.textAlign = 'center';
    context.lineJoin = 'round';
    context.lineWidth = 4 * scale;
    context.strokeStyle = '#141a16';
    context.strokeText(text, at.x, at.y - 6);
    context.fillStyle = colour;
    context.fillText(text, at.x, at.y - 6);
  }

  /** Begins an open path through points on the ground. */
  traceLine(frame: Frame, points: readonly Point[]): void {
    const { context } = this;
    context.beginPath();
    for (const point of points) {
      const pixel = above(frame, point, 0);
      if (pixel) context.lineTo(pixel.x, pixel.y);
    }
  }

  private trace(frame: Frame, points: Point[]): void {
    this.traceLine(frame, points);
    this.context.closePath();
  }
}
