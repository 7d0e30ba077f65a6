import { settings } from '../../settings.ts';
import type { Frame } from '../frame.ts';
import type { ModeScene } from '../mode-scene.ts';
import { drawCaptions } from './captions.ts';
import { drawFlat } from './flat-view.ts';
import { HealthBars } from './health-bars.ts';
import { Painter } from './painter.ts';

const DEFAULT_FONT_PIXELS = 14;

/** The 2D canvas over the scene: health bars, captions and, without 3D, the match itself. */
export class Overlay {
  private readonly healthBars: HealthBars;
  private painter: Painter | null = null;
  /** The size and settings that the canvas was created for. A change replaces it. */
  private canvasKey = '';

  constructor(
    private readonly field: HTMLElement,
    private readonly mode: ModeScene,
  ) {
    this.healthBars = new HealthBars(mode);
  }

  /** `isFlat` draws the match too. `isSoftware` draws on the CPU; see `softwareContext`. */
  draw(frame: Frame, isFlat: boolean, isSoftware: boolean): void {
    const { width, height } = frame.camera;
    const ratio = Math.min(devicePixelRatio, 2);
    const key = [width, height, ratio, isSoftware, settings.peek().interfaceScale].join();
    if (!this.painter || this.canvasKey !== key) {
      this.painter?.context.canvas.remove();
      this.painter = this.createPainter(width * ratio, height * ratio, isSoftware);
      this.canvasKey = key;
    }
    const { painter, mode } = this;
    // A canvas that the browser has restored after a context loss forgets its transform.
    painter.context.setTransform(ratio, 0, 0, ratio, 0, 0);
    painter.context.clearRect(0, 0, width, height);
    if (isFlat) drawFlat(painter, frame);
    this.healthBars.draw(painter, frame);
    drawCaptions(painter, frame);
    mode.drawCaptions?.(painter, frame);
  }

  private createPainter(width: number, height: number, isSoftware: boolean): Painter {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const context = canvas.getContext('2d', { willReadFrequently: isSoftware }) as CanvasRenderingContext2D;
    this.field.append(canvas);
    const fontPixels = parseFloat(getComputedStyle(document.documentElement).fontSize);
    return new Painter(context, Math.max(0.9, fontPixels / DEFAULT_FONT_PIXELS));
  }
}
