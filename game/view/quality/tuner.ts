import type { PresetName } from './presets.ts';

export interface QualityLevel {
  preset: PresetName;
  /** The most drawn pixels to a CSS pixel, each way. */
  pixelRatio: number;
  /** A mean frame time above this is too slow. Finery is held to a higher standard than legibility. */
  slowMs: number;
}

/** From the best picture to the cheapest. */
export const QUALITY_LEVELS: readonly QualityLevel[] = [
  { preset: 'high', pixelRatio: 2, slowMs: 22 },
  { preset: 'high', pixelRatio: 1.25, slowMs: 24 },
  // A display in battery saving gives 30 frames a second whatever is drawn, and stops here.
  { preset: 'medium', pixelRatio: 1.25, slowMs: 38 },
  { preset: 'low', pixelRatio: 1, slowMs: 50 },
  { preset: 'low', pixelRatio: 0.7, slowMs: 66 },
  { preset: 'low', pixelRatio: 0.5, slowMs: Infinity },
];

/** Frames are judged this many milliseconds at a time, and never fewer than so many. */
const [WINDOW_MS, MIN_FRAMES] = [1500, 5];
/** So many good windows earn a try at the rung above. Each time that one fails, it takes four times as many. */
const WINDOWS_BEFORE_UPGRADE = 8;

/** Finds the best rung that this machine can hold, from the time between frames. */
export class QualityTuner {
  private frames: number[] = [];
  private spentMs = 0;
  private goodWindows = 0;
  private readonly failures = QUALITY_LEVELS.map(() => 0);

  constructor(public level: number) {}

  /** `capMs` is the time between frames that the player asked for, which is never too slow. */
  recordFrame(frameMs: number, capMs: number): void {
    this.frames.push(frameMs);
    this.spentMs += frameMs;
    if (this.spentMs < WINDOW_MS || this.frames.length < MIN_FRAMES) return;
    // The worst fifth are left out: a hitch, a rebuild or a spell in a hidden tab is not the picture's fault.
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
