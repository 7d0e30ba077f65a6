import type { Commander } from './commander.ts';
import { listenToKeys } from './keyboard.ts';
import { listenToMouse } from './mouse.ts';
import { listenToTouch } from './touch.ts';

/** Listens to every device until `signal` aborts. Returns what moves the camera in each frame. */
export function listenToDevices(
  viewport: HTMLElement,
  commander: Commander,
  signal: AbortSignal,
): (seconds: number) => void {
  listenToTouch(viewport, commander, signal);
  const cameraMovers = [listenToKeys(commander, signal), listenToMouse(viewport, commander, signal)];
  return (seconds) => cameraMovers.forEach((moveCamera) => moveCamera(seconds));
}
