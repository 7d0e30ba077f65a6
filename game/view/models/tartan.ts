import type { Kilt } from '../kilts.ts';
import { rgb } from '../scene/lighting.ts';

/** The width and height of one repeat of the pattern, in threads. */
export const THREADS = 32;
/** How often the pattern repeats in a metre of cloth. */
export const REPEATS_PER_METRE = 1.9;

/** One repeat as RGBA. The same stripes run both ways, and each pixel is the mean of the two that cross there. */
export function weave({ sett }: Kilt): Uint8ClampedArray<ArrayBuffer> {
  const half = sett.flatMap(([hex, threads]) => Array.from({ length: threads }, () => rgb(hex)));
  const stripes = [...half, ...half.toReversed()];
  return new Uint8ClampedArray(THREADS * THREADS * 4).map((_, at) => {
    const [thread, channel] = [at >> 2, at & 3];
    if (channel === 3) return 255;
    return (stripes[thread % THREADS][channel] + stripes[Math.floor(thread / THREADS)][channel]) * 127.5;
  });
}

/** Fills a canvas with a swatch, two repeats high. */
export function drawTartan(canvas: HTMLCanvasElement, kilt: Kilt): void {
  const cloth = weave(kilt);
  const image = new ImageData(canvas.width, canvas.height);
  const thread = (pixel: number): number =>
    Math.floor((pixel * 2 * THREADS) / canvas.height + THREADS / 2) % THREADS;
  for (let at = 0; at < canvas.width * canvas.height; at++) {
    const from = (thread(Math.floor(at / canvas.width)) * THREADS + thread(at % canvas.width)) * 4;
    image.data.set(cloth.subarray(from, from + 4), at * 4);
  }
  canvas.getContext('2d')?.putImageData(image, 0, 0);
}
