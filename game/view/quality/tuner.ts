import type { PresetName } from './presets.ts';

export interface QualityLevel {
  preset: PresetName;
  /** The maximum number of drawn pixels to a CSS pixel, along each axis. */
  pixelRatio: number;
  /**
   * A mean frame time above this is too slow. Decoration is given up sooner than legibility, so higher qualities
   * are stricter.
   */
  slowMs: number;
}

/** From the highest quality to the lowest. */
export const QUALITY_LEVELS: readonly QualityLevel[] = [
  { preset: 'high', pixelRatio: 2, slowMs: 22 },
  { preset: 'high', pixelRatio: 1.25, slowMs: 24 },
  // A display in battery-saving mode gives 30 frames a second whatever is drawn, so it settles here.
  { preset: 'medium', pixelRatio: 1.25, slowMs: 38 },
  { preset: 'low', pixelRatio: 1, slowMs: 50 },
  { preset: 'low', pixelRatio: 0.7, slowMs: 66 },
  { preset: 'low', pixelRatio: 0.5, slowMs: Infinity },
];

/** Frame times are evaluated in windows of at least this long, and at least this many frames. */
const [WINDOW_MS, MIN_FRAMES] = [1500, 5];
/**
 * This many fast windows in a row trigger a try at the next higher quality. Each failure there quadruples the
 * number.
 */
const WINDOWS_BEFORE_UPGRADE = 8;

/** Finds the highest quality level that this machine can sustain, from its frame times. */
export class QualityTuner {
  private frames: number[] = [];
  private spentMs = 0;
  private goodWindows = 0;
  private readonly failures = QUALITY_LEVELS.map(() => 0);

  constructor(public level: number) {}

  /** `capMs` is the frame time of the player's frame cap, which never counts as too slow. */
  recordFrame(frameMs: number, capMs: number): void {
    this.frames.push(frameMs);
    this.spentMs += frameMs;
    if (this.spentMs < WINDOW_MS || this.frames.length < MIN_FRAMES) return;
    // The slowest fifth is ignored: a hitch, a scene rebuild or time in a hidden tab says nothing about rendering cost.
    const usual = this.frames.sort((a, b) => a - b).slice(0, Math.floor(this.frames.length * 0.8));
    const meanMs = usual.reduce((sum, each) => sum + each) / usual.length;
    this.frames = [];
    this.spentMs = 0;

    const limitMs = (level: number): number => Math.max(QUALITY_LEVELS[level].slowMs, capMs * 1.35);
    this.goodWindows = this.level > 0 && meanMs < limitMs(this.level - 1) * 0.8 ? this.goodWindows + 1 : 0;
    if (meanMs > limitMs(this.level)) {
      this.failures[this.level++]++;
    } else if (
      this.level > 0 &&
      this.goodWindows >= WINDOWS_BEFORE_UPGRADE * 4 ** this.failures[this.level - 1]
    ) {
      this.level--;
      this.goodWindows = 0;
    }
  }
}
