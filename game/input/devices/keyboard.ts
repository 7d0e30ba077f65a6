import { AbilityKind } from '../../../shared/rules/abilities.ts';
import { ACTIONS, type Action, type ActionName } from '../actions.ts';
import { actionFor, keyOf } from '../bindings.ts';
import type { Commander } from '../commander.ts';
import { ControlScheme } from '../control-scheme.ts';

const PAN_PIXELS_PER_SECOND = 900;
const TURN_RADIANS_PER_SECOND = 1.8;
const DOUBLE_PRESS_MS = 400;

/** Whether the key belongs to a text field, a focused button or a dialog, and not to the game. */
function isForPageControl({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  return (
    !!target.closest('input, textarea, select, dialog') ||
    (code === 'Space' && target.matches('button, summary'))
  );
}

/** Handles keys until `signal` aborts. Returns a per-frame function that moves the camera by the held keys. */
export function listenToKeys(commander: Commander, signal: AbortSignal): (seconds: number) => void {
  const held = new Set<string>();
  let last = { code: '', at: 0 };

  function onKeyDown(event: KeyboardEvent): void {
    const { code, shiftKey, timeStamp } = event;
    // macOS sends no keyup events while the Command key is down.
    if (event.metaKey) held.clear();
    if (isForPageControl(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const ability = commander.chieftain.isInHand && actionFor(code, ControlScheme.chieftain);
    const name = ability && ability in AbilityKind ? ability : actionFor(code, commander.context.scheme());
    if (code) held.add(code);
    if (name) event.preventDefault();
    if (event.repeat) return;
    if (name) (ACTIONS[name] as Action).run?.(commander, shiftKey);
    if (code === 'Escape' && !commander.cancel()) commander.selector.select([]);
    // Shift sets a group, because the browser reserves Ctrl + digit for switching tabs.
    const group = /^Digit(\d)$/.exec(code)?.[1];
    if (group && shiftKey) commander.groups.set(Number(group));
    else if (group)
      commander.groups.recall(Number(group), last.code === code && timeStamp - last.at < DOUBLE_PRESS_MS);
    last = { code: shiftKey ? '' : code, at: timeStamp };
  }
  addEventListener('keydown', onKeyDown, { signal });
  addEventListener('keyup', ({ code }) => held.delete(code), { signal });
  // After Alt+Tab, the keyup event goes to another window.
  addEventListener('blur', () => held.clear(), { signal });

  const isDown = (name: ActionName, arrow = ''): number => Number(held.has(arrow) || held.has(keyOf(name)));
  return (seconds) => {
    const { camera } = commander;
    const metres = PAN_PIXELS_PER_SECOND * camera.metresPerPixel * seconds;
    const right = isDown('panRight', 'ArrowRight') - isDown('panLeft', 'ArrowLeft');
    const down = isDown('panDown', 'ArrowDown') - isDown('panUp', 'ArrowUp');
    camera.pan(right * metres, down * metres);
    camera.yaw += (isDown('turnRight') - isDown('turnLeft')) * TURN_RADIANS_PER_SECOND * seconds;
  };
}
