import type { CDPSession, Page } from '@playwright/test';

interface Pixel {
  x: number;
  y: number;
}

/** A small phone on its side, for `newProfile`. */
export const PHONE = {
  viewport: { width: 667, height: 375 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

const STEPS = 5;
const HOLD_SECONDS = 0.6;

/** Sends real touch events. Each has its own timestamp, so a tap is not read as a hold on a busy machine. */
export class Fingers {
  private seconds = 0;

  private constructor(private readonly session: CDPSession) {}

  static async on(page: Page): Promise<Fingers> {
    return new Fingers(await page.context().newCDPSession(page));
  }

  async tap(at: Pixel, times = 1): Promise<void> {
    await this.send('touchStart', [at], null);
    await this.send('touchEnd', []);
    for (let more = times - 1; more > 0; more--) {
      await this.send('touchStart', [at], 0.1);
      await this.send('touchEnd', []);
    }
  }

  /** Holds a finger down until `meanwhile` is done. */
  async hold(at: Pixel, meanwhile?: () => Promise<void>): Promise<void> {
    await this.send('touchStart', [at], null);
    await meanwhile?.();
    await this.send('touchEnd', [], HOLD_SECONDS);
  }

  /** Moves each finger from its first pixel to its second. */
  async drag(paths: [Pixel, Pixel][], restsFirst = false): Promise<void> {
    const along = (share: number): Pixel[] =>
      paths.map(([from, to]) => ({
        x: from.x + (to.x - from.x) * share,
        y: from.y + (to.y - from.y) * share,
      }));
    await this.send('touchStart', along(0), null);
    if (restsFirst) this.seconds += HOLD_SECONDS;
    for (let step = 1; step <= STEPS; step++) await this.send('touchMove', along(step / STEPS));
    await this.send('touchEnd', []);
  }

  /** With no `laterSeconds`, it begins a new gesture. */
  private async send(
    type: `touch${'Start' | 'Move' | 'End'}`,
    pixels: Pixel[],
    laterSeconds: number | null = 0.02,
  ): Promise<void> {
    this.seconds =
      laterSeconds === null ? Math.max(Date.now() / 1000, this.seconds + 0.01) : this.seconds + laterSeconds;
    const touchPoints = pixels.map(({ x, y }, id) => ({ x, y, id }));
    await this.session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: this.seconds });
  }
}
