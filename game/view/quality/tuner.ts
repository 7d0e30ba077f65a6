import type { DetailName } from './presets.ts';

export interface Rung {
  detail: DetailName;
  /** The most drawn pixels to a CSS pixel, each way. */
  pixelRatio: number;
  /** A mean frame time above this is too slow. Finery is held to a higher standard than legibility. */
  slowMs: number;
}

/** From the best picture to the cheapest. */
export const LADDER: readonly Rung[] = [
  { detail: 'high', pixelRatio: 2, slowMs: 22 },
  { detail: 'high', pixelRatio: 1.25, slowMs: 24 },
  // A display in battery saving gives 30 frames a second whatever is drawn, and stops here.
  { detail: 'medium', pixelRatio: 1.25, slowMs: 38 },
  { detail: 'low', pixelRatio: 1, slowMs: 50 },
  { detail: 'low', pixelRatio: 0.7, slowMs: 66 },
  { detail: 'low', pixelRatio: 0.5, slowMs: Infinity },
];

/** Frames are judged this many milliseconds at a time, and never fewer than so many. */
const [WINDOW_MS, LEAST_FRAMES] = [1500, 5];
/** So many good windows earn a try at the rung above. Each time that one fails, it takes four times as many. */
const PATIENCE = 8;

/** Finds the best rung that this machine can hold, from the time between frames. */
export class Governor {
  private frames: number[] = [];
  private spentMs = 0;
  private goodWindows = 0;
  private readonly failures = LADDER.map(() => 0);

  constructor(public rung: number) {}

  /** `capMs` is the time between frames that the player asked for, which is never too slow. */
  note(frameMs: number, capMs: number): void {
    this.frames.push(frameMs);
    this.spentMs += frameMs;
    if (this.spentMs < WINDOW_MS || this.frames.length < LEAST_FRAMES) return;
    // The worst fifth are left out: a hitch, a rebuild or a spell in a hidden tab is not the picture's fault.
    const usual = this.frames.sort((a, b) => a - b).slice(0, Math.floor(this.frames.length * 0.8));
    const meanMs = usual.reduce((sum, each) => sum + each) / usual.length;
    this.frames = [];
    this.spentMs = 0;

    const limitMs = (rung: number): number => Math.max(LADDER[rung].slowMs, capMs * 1.35);
    this.goodWindows = this.rung > 0 && meanMs < limitMs(this.rung - 1) * 0.8 ? this.goodWindows + 1 : 0;
    if (meanMs > limitMs(this.rung)) {
      this.failures[this.rung++]++;
    } else if (this.rung > 0 && this.goodWindows >= PATIENCE * 4 ** this.failures[this.rung - 1]) {
      this.rung--;
      this.goodWindows = 0;
    }
  }
}
