/** A Viewer divides the 16-bit map into this many squares along each axis. */
export const VIEWER_SQUARES = 64;
const SQUARE_BITS = 10;

/** What one player can see, square by square. The game works it out from their camera. */
export interface Viewer {
  /** How many steps a unit there may be out of place, without the player being able to tell. */
  tolerance: Uint16Array;
  /** 1 where the square is on screen, or nearly. */
  isSeen: Uint8Array;
}

/** `x` and `z` are in steps. */
export const squareAt = (x: number, z: number): number =>
  (z >> SQUARE_BITS) * VIEWER_SQUARES + (x >> SQUARE_BITS);

/** Sees the whole map alike. */
export const uniformViewer = (tolerance: number): Viewer => ({
  tolerance: new Uint16Array(VIEWER_SQUARES ** 2).fill(tolerance),
  isSeen: new Uint8Array(VIEWER_SQUARES ** 2).fill(1),
});
