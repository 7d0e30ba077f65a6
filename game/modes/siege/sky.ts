import { Phase, type SiegeSnapshot } from '../../../shared/modes/siege/state.ts';
import { clamp } from '../../../shared/netcode/clamp.ts';
import { ticks } from '../../../shared/rules/scale.ts';
import type { Hour } from '../../view/scene/lighting.ts';

/** How long one light takes to turn into the next. */
const FADE_TICKS = { dusk: ticks(8), night: ticks(12), dawn: ticks(4), day: ticks(14) };

export interface Sky {
  from: Hour;
  to: Hour;
  share: number;
  /** From 0 to 1: the torches, and what the night has left on the ground. */
  torches: number;
  litter: number;
}

/** The sky at a tick of play. It follows from the snapshot alone, so it is right at once after a join. */
export function skyAt({ phase, phaseTick, wave }: SiegeSnapshot['match'], playTick: number): Sky {
  const after = (fadeTicks: number): number => clamp((playTick - phaseTick) / fadeTicks, 0, 1);
  if (phase === Phase.dusk) {
    const share = phaseTick < FADE_TICKS.dusk ? 1 : after(FADE_TICKS.dusk);
    return { from: 'day', to: 'dusk', share, torches: 0.4 * share, litter: 0 };
  }
  if (phase === Phase.night) {
    const share = after(FADE_TICKS.night);
    return { from: 'dusk', to: 'night', share, torches: 0.4 + 0.6 * share, litter: 1 };
  }
  if (phase === Phase.dawn) {
    const share = after(FADE_TICKS.dawn);
    return { from: 'night', to: 'dawn', share, torches: 1 - share, litter: 1 };
  }
  const share = wave === 0 ? 1 : after(FADE_TICKS.day);
  return { from: 'dawn', to: 'day', share, torches: 0, litter: 1 - share };
}
