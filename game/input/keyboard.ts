import { ACTIONS } from './actions.ts';
import type { Commander } from './commander.ts';

const PAN_PIXELS_PER_SECOND = 900;
const TURN_RADIANS_PER_SECOND = 1.8;

const isTyping = ({ target }: Event): boolean =>
  target instanceof Element && target.matches('input, textarea, select');

/** Listens for keys until `signal` aborts. Returns what moves the camera by the keys that are held. */
export function listenToKeys(commander: Commander, signal: AbortSignal): (seconds: number) => void {
  const held = new Set<string>();
  const onKeyDown = (event: KeyboardEvent): void => {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    held.add(event.code);
    if (event.repeat) return;
    if (event.code === 'Escape') commander.placing = null;
    Object.values(ACTIONS)
      .find(({ key }) => key === event.code)
      ?.run(commander);
  };
  addEventListener('keydown', onKeyDown, { signal });
  addEventListener('keyup', ({ code }) => held.delete(code), { signal });
  // The key's release goes to another window after alt-tab.
  addEventListener('blur', () => held.clear(), { signal });

  const any = (...codes: string[]): number => Number(codes.some((code) => held.has(code)));
  return (seconds) => {
    const { camera } = commander;
    const metres = PAN_PIXELS_PER_SECOND * camera.metresPerPixel * seconds;
    const right = any('KeyD', 'ArrowRight') - any('KeyA', 'ArrowLeft');
    const down = any('KeyS', 'ArrowDown') - any('KeyW', 'ArrowUp');
    camera.pan(right * metres, down * metres);
    camera.yaw += (any('KeyE') - any('KeyQ')) * TURN_RADIANS_PER_SECOND * seconds;
  };
}
