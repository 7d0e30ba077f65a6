import type { Quality } from '../../address.ts';
import { settings } from '../../settings.ts';
import { QUALITY_LEVELS, QualityTuner, type QualityLevel } from './tuner.ts';

const levelOf = (quality: Quality): number => QUALITY_LEVELS.findIndex(({ preset }) => preset === quality);

/** Guesses a level from the GPU and the device, to avoid a slow start. Null without WebGL. */
function initialLevel(): number | null {
  const probe = document.createElement('canvas').getContext('webgl2');
  if (!probe) return null;
  const info = probe.getExtension('WEBGL_debug_renderer_info');
  const renderer = String(probe.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? probe.RENDERER));
  probe.getExtension('WEBGL_lose_context')?.loseContext();
  if (/swiftshader|llvmpipe|software|basic render/i.test(renderer)) return levelOf('low');
  return levelOf(matchMedia('(pointer: coarse)').matches ? 'medium' : 'high');
}

/**
 * Chooses the quality from the link, the player's setting or the tuner. The page has one, so that a match starts at the
 * level that was found behind the title screen.
 */
export class QualitySelector {
  private tuner: QualityTuner | null = null;

  /** `linkQuality` overrides the player's setting. */
  constructor(private readonly linkQuality: Quality | null) {}

  get wanted(): Quality | 'auto' {
    return this.linkQuality ?? settings.peek().quality;
  }

  /** The level to draw at, while `wanted` is not 'off'. Null without WebGL. */
  select(): QualityLevel | null {
    if (!this.tuner) {
      const level = initialLevel();
      if (level === null) return null;
      this.tuner = new QualityTuner(level);
    }
    const { wanted } = this;
    return QUALITY_LEVELS[wanted === 'auto' ? this.tuner.level : levelOf(wanted)];
  }

  recordFrame(frameMs: number, capMs: number): void {
    if (this.wanted === 'auto') this.tuner?.recordFrame(frameMs, capMs);
  }
}
