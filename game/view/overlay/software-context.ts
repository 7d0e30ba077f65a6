/**
 * A 2D context that draws on the CPU. With software WebGL, thousands of small shapes on an accelerated canvas would
 * stall the main thread, which also forwards the match's packets.
 */
export const softwareContext = (canvas: HTMLCanvasElement | null): CanvasRenderingContext2D =>
  canvas?.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
