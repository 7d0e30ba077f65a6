import { signal } from '@preact/signals';

/** A touch held this long is a long press, not a tap. */
export const LONG_PRESS_MS = 450;
/** A touch that moves less than this counts as stationary. */
export const SLOP_PIXELS = 10;

/**
 * Whether the last press was a touch. Prompts and buttons follow it, since a machine may have both touch and a mouse.
 * A single instance for the page, because it mirrors a fact about the browser.
 */
export const usesTouch = signal(globalThis.matchMedia?.('(pointer: coarse)').matches ?? false);

export function trackInputDevice(): void {
  const onPointerDown = ({ pointerType }: PointerEvent): boolean =>
    (usesTouch.value = pointerType === 'touch');
  addEventListener('pointerdown', onPointerDown, { capture: true });
}
