import { settings } from '../../settings.ts';
import type { Frame } from '../frame.ts';
import type { ModeScene } from '../mode-scene.ts';
import { drawCaptions } from './captions.ts';
import { drawFlat } from './flat-view.ts';
import { Painter } from './painter.ts';

/** Below this many pixels a metre, health bars would hide the crowd, so they are not drawn. */
const MIN_BAR_SCALE = 9;
/** With more damaged units than this in view, only heavy and selected ones keep their bars. */
const MAX_BARS = 40;
const DEFAULT_FONT_PIXELS = 14;

function drawHealth(painter: Painter, frame: Frame, mode: ModeScene): void {
  const { interpolated, camera, feedback, rules } = frame;
  const { units } = interpolated.snapshot;
  const { inView } = frame;
  const { health: healths, kind } = units;
  const hurt: number[] = [];
  for (let index = 0; index < inView.length; index++) {
    const slot = inView[index];
    if (healths[slot] >= rules.units[kind[slot]].health || mode.hasOwnHealthBar?.(kind[slot])) continue;
    if (camera.sees(interpolated.x[slot], interpolated.y[slot], interpolated.z[slot], 2)) hurt.push(slot);
  }
  const selected = new Set(feedback.selected.length > MAX_BARS ? [] : feedback.selected);
  for (const slot of hurt) {
    const { heightMetres, radiusMetres, mass, health } = rules.units[units.kind[slot]];
    if (hurt.length > MAX_BARS && mass <= 2 && !selected.has(slot)) continue;
    const at = camera.project(
      interpolated.x[slot],
      interpolated.y[slot] + heightMetres * 1.15 + 0.5,
      interpolated.z[slot],
    );
    if (at && at.scale * mass >= MIN_BAR_SCALE)
      painter.healthBar(at, radiusMetres * 1.7, units.health[slot] / health, frame.isFoe(units.team[slot]));
  }
}

/** The 2D canvas over the scene: health bars, captions and, without 3D, the match itself. */
export class Overlay {
  private painter: Painter | null = null;
  /** The size and settings that the canvas was created for. A change replaces it. */
  private canvasKey = '';

  constructor(
    private readonly field: HTMLElement,
    private readonly mode: ModeScene,
  ) {}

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
    drawHealth(painter, frame, mode);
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
