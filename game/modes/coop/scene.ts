import { asCoop } from '../../../shared/modes/coop/state.ts';
import { clamp } from '../../../shared/netcode/clamp.ts';
import type { ModeScene } from '../../view/mode-scene.ts';

/** The waves by which morning has turned to day, and between which day turns to evening. */
const [MORNING_ENDS, EVENING_BEGINS, EVENING_ENDS] = [3, 7, 12];
/** The light takes about this long to move on by one wave. */
const FADE_SECONDS = 12;

/** The twelve waves take one day, from dawn to dusk. */
export const COOP_SCENE: ModeScene = {
  hasDaylight: true,
  createLayer({ shading: { daylight } }) {
    let shown: number | null = null;
    return {
      draw({ interpolated, deltaSeconds }) {
        const { wave } = asCoop(interpolated.snapshot).match;
        const step = deltaSeconds / FADE_SECONDS;
        shown = shown === null || Math.abs(wave - shown) > 2 ? wave : clamp(wave, shown - step, shown + step);
        if (shown < EVENING_BEGINS) daylight?.setHour('dawn', 'day', (shown + 1.5) / (MORNING_ENDS + 1.5));
        else daylight?.setHour('day', 'dusk', (shown - EVENING_BEGINS) / (EVENING_ENDS - EVENING_BEGINS));
      },
    };
  },
};
