import { UnitKind, UNITS } from '../../../shared/rules/units.ts';
import { settings } from '../../settings.ts';
import { drawBandCaptions } from '../../modes/skirmish/captions.ts';
import { drawCaptions } from './captions.ts';
import { drawFlat } from './flat-view.ts';
import type { Frame } from '../frame.ts';
import { healthBar, penScale, type Pen } from './painter.ts';

/** From farther off than this many pixels a metre, a crowd's health bars would hide the crowd. */
const MIN_BAR_SCALE = 9;
/** With more hurt than this in view, only the great and the selected keep their bars. */
const MAX_BARS = 40;
const DEFAULT_FONT_PIXELS = 14;

function drawHealth(context: Pen, frame: Frame): void {
  const { interpolated, camera, feedback } = frame;
  const { units } = interpolated.snapshot;
  const hurt: number[] = [];
  for (let slot = 0; slot < units.alive.length; slot++) {
    if (!units.alive[slot] || units.health[slot] >= UNITS[units.kind[slot]].health) continue;
    // A Chieftain's bar goes with his name.
    if (
      units.kind[slot] !== UnitKind.chieftain &&
      camera.sees(interpolated.x[slot], interpolated.y[slot], interpolated.z[slot], 2)
    )
      hurt.push(slot);
  }
  const selected = new Set(feedback.selected.length > MAX_BARS ? [] : feedback.selected);
  for (const slot of hurt) {
    const { heightMetres, radiusMetres, mass, health } = UNITS[units.kind[slot]];
    if (hurt.length > MAX_BARS && mass <= 2 && !selected.has(slot)) continue;
    const at = camera.project(
      interpolated.x[slot],
      interpolated.y[slot] + heightMetres * 1.15 + 0.5,
      interpolated.z[slot],
    );
    if (at && at.scale * mass >= MIN_BAR_SCALE)
      healthBar(context, at, radiusMetres * 1.7, units.health[slot] / health, frame.isFoe(units.team[slot]));
  }
}

/** A flat canvas over the scene, for what is written on it and, with no 3D, for the match itself. */
export class Overlay {
  private context: Pen | null = null;
  private made = '';

  constructor(private readonly field: HTMLElement) {}

  /** With `isSoft` it is drawn in memory; see `softPen`. */
  draw(frame: Frame, isFlat: boolean, isSoft: boolean): void {
    const { width, height } = frame.camera;
    const ratio = Math.min(devicePixelRatio, 2);
    const wanted = [width, height, ratio, isSoft, settings.peek().interfaceScale].join();
    if (!this.context || this.made !== wanted) {
      const canvas = Object.assign(document.createElement('canvas'), {
        width: width * ratio,
        height: height * ratio,
      });
      this.context?.canvas.remove();
      this.context = canvas.getContext('2d', { willReadFrequently: isSoft });
      this.made = wanted;
      this.field.append(canvas);
      penScale.value = Math.max(
        0.9,
        parseFloat(getComputedStyle(document.documentElement).fontSize) / DEFAULT_FONT_PIXELS,
      );
    }
    const context = this.context as Pen;
    // A canvas that the browser has had to restore forgets its transform.
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width, height);
    if (isFlat) drawFlat(context, frame);
    drawHealth(context, frame);
    drawCaptions(context, frame);
    if (frame.interpolated.terrain.homes.length > 0) drawBandCaptions(context, frame);
  }
}
