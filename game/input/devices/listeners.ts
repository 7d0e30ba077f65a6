import type { Commander } from '../commander.ts';
import { listenToKeys } from './keyboard.ts';
import { listenToMouse } from './mouse.ts';
import { listenToTouch } from './touch.ts';

/** Handles all input devices until `signal` aborts. Returns a per-frame function that moves the camera. */
export function listenToDevices(
  viewport: HTMLElement,
  commander: Commander,
  signal: AbortSignal,
): (seconds: number) => void {
  listenToTouch(viewport, commander, signal);
  const cameraMovers = [listenToKeys(commander, signal), listenToMouse(viewport, commander, signal)];
  return (seconds) => cameraMovers.forEach((moveCamera) => moveCamera(seconds));
}
