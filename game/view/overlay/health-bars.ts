import type { Snapshot } from '../../../shared/state/snapshot.ts';
import type { Frame } from '../frame.ts';
import type { ModeScene } from '../mode-scene.ts';
import type { Painter } from './painter.ts';

/** Below this many pixels a metre, health bars would hide the crowd, so they are not drawn. */
const MIN_BAR_SCALE = 9;
/** With more damaged units than this in view, only heavy and selected ones keep their bars. */
const MAX_BARS = 40;

/** Draws a bar over each damaged unit in view. */
export class HealthBars {
  private snapshot: Snapshot | null = null;
  /** The damaged units of that snapshot. */
  private damaged: number[] = [];

  constructor(private readonly mode: ModeScene) {}

  draw(painter: Painter, frame: Frame): void {
    const { interpolated, camera, feedback, rules } = frame;
    const { x, y, z, snapshot } = interpolated;
    const { units } = snapshot;
    if (this.snapshot !== snapshot) this.findDamaged(frame);
    const seen = this.damaged.filter((slot) => camera.sees(x[slot], y[slot], z[slot], 2));
    const selected = new Set(feedback.selected.length > MAX_BARS ? [] : feedback.selected);
    for (const slot of seen) {
      const { heightMetres, radiusMetres, mass, health } = rules.units[units.kind[slot]];
      if (seen.length > MAX_BARS && mass <= 2 && !selected.has(slot)) continue;
      const at = camera.project(x[slot], y[slot] + heightMetres * 1.15 + 0.5, z[slot]);
      if (at && at.scale * mass >= MIN_BAR_SCALE)
        painter.healthBar(at, radiusMetres * 1.7, units.health[slot] / health, frame.isFoe(units.team[slot]));
    }
  }

  private findDamaged({ interpolated: { snapshot }, rules }: Frame): void {
    const { alive, health, kind } = snapshot.units;
    this.snapshot = snapshot;
    this.damaged = [];
    for (let slot = 0; slot < alive.length; slot++)
      if (
        alive[slot] === 1 &&
        health[slot] < rules.units[kind[slot]].health &&
        !this.mode.hasOwnHealthBar?.(kind[slot])
      )
        this.damaged.push(slot);
  }
}
