import { signal } from '@preact/signals';

/** A finger that rests this long means more than a tap. */
export const LONG_PRESS_MS = 450;
/** A finger that strays less than this has not moved. */
export const SLOP_PIXELS = 10;

/** The last press was a finger's. Prompts and buttons suit themselves to it, since one machine may have both. */
export const usesTouch = signal(globalThis.matchMedia?.('(pointer: coarse)').matches ?? false);

export function trackInputDevice(): void {
  const onPointerDown = ({ pointerType }: PointerEvent): boolean =>
    (usesTouch.value = pointerType === 'touch');
  addEventListener('pointerdown', onPointerDown, { capture: true });
}
