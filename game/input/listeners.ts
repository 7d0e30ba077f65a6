import type { Commander } from './commander.ts';
import { listenToKeys } from './keyboard.ts';
import { listenToMouse } from './mouse.ts';
import { listenToTouch } from './touch.ts';

/** Listens to every device until `signal` aborts. Returns what moves the camera in each frame. */
export function listenToDevices(
  field: HTMLElement,
  commander: Commander,
  signal: AbortSignal,
): (seconds: number) => void {
  listenToTouch(field, commander, signal);
  const steerers = [listenToKeys(commander, signal), listenToMouse(field, commander, signal)];
  return (seconds) => steerers.forEach((steer) => steer(seconds));
}
