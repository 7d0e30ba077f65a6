import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ACTIONS, type Action, type ActionName } from '../../input/actions.ts';
import { ACTION_NAMES, isReserved, rebind } from '../../input/bindings.ts';
import { ControlScheme } from '../../input/control-scheme.ts';
import { usesTouch } from '../../input/devices/device.ts';
import { changeSettings } from '../../settings.ts';
import { useAppState } from '../app-state.ts';

const BY_MOUSE = [
  ['Left click or drag', 'Select. Shift adds; twice takes all alike.'],
  ['Right click', 'Move, attack, harvest, repair or man. Shift or Alt queues.'],
  ['Shift + digit', 'Set a group. The digit recalls it; twice looks at it.'],
  ['Alt + click', 'Ping, on the field or the minimap.'],
  ['Middle drag, arrows', 'Move the camera. Shift + drag turns it.'],
  ['Wheel', 'Zoom. On a trackpad, pinch; two fingers move.'],
  ['Enter, Esc', 'Chat; cancel. In a Skirmish, Shift + Enter is to all.'],
  ['?, F3', 'This sheet; the network panel.'],
];

const BY_TOUCH = [
  ['Tap your own', 'Select. A double tap takes all alike.'],
  ['Tap elsewhere', 'Move, attack, harvest, repair or man.'],
  ['Drag', 'Move the camera.'],
  ['Hold, then drag', 'Select all in a box.'],
  ['Pinch, twist', 'Zoom; turn.'],
  ['To build', 'Tap or drag the ghost into place, then confirm.'],
  ['Hold a button', 'Read what it does.'],
  ['Minimap', 'Tap to look. Hold and let go to send the selected.'],
];

const GROUPS: [title: string, scheme: number | undefined][] = [
  ['Everyone', undefined],
  ['The clans', ControlScheme.clans],
  ['The horde', ControlScheme.horde],
  ['A Chieftain', ControlScheme.chieftain],
];

/** Lists every control, and lets the player rebind keys. */
export function Controls(): JSX.Element {
  const { keyboard } = useAppState();
  const [changing, setChanging] = useState<ActionName | null>(null);
  const [isRefused, setRefused] = useState(false);
  const [displaced, setDisplaced] = useState<ActionName[]>([]);
  const swaps = displaced.map(
    (name) => `${ACTIONS[name].label} had that key, and now has ${keyboard.labelFor(name) || 'none'}.`,
  );

  function onKeyDown(event: KeyboardEvent): void {
    if (!changing || event.code === 'Tab') return;
    event.preventDefault();
    const isTaken = event.key === '?' || (isReserved(event.code) && event.code !== 'Escape');
    setRefused(isTaken);
    if (isTaken) return;
    setDisplaced(event.code === 'Escape' ? [] : rebind(changing, event.code));
    setChanging(null);
  }
  function reset(): void {
    changeSettings({ keys: {} });
    setDisplaced([]);
  }
  function listenFor(name: ActionName, button: HTMLElement): void {
    // Safari does not focus a button that is clicked.
    button.focus();
    setChanging(name);
  }
  return (
    <div class="controls" onKeyDown={onKeyDown}>
      <dl translate>
        {(usesTouch.value ? BY_TOUCH : BY_MOUSE).map(([how, what]) => (
          <div key={how}>
            <dt>{how}</dt>
            <dd>{what}</dd>
          </div>
        ))}
      </dl>
      <div class="columns">
        {GROUPS.map(([title, scheme]) => (
          <section key={title} aria-label={title}>
            <h2>{title}</h2>
            {ACTION_NAMES.filter((name) => (ACTIONS[name] as Action).schemes?.[0] === scheme).map((name) => (
              <button
                key={name}
                aria-pressed={changing === name}
                onClick={({ currentTarget }) => listenFor(name, currentTarget)}
                onBlur={() => setChanging((now) => (now === name ? null : now))}
              >
                {ACTIONS[name].label}{' '}
                <kbd>{changing === name ? 'press a key' : keyboard.labelFor(name) || 'none'}</kbd>
              </button>
            ))}
          </section>
        ))}
      </div>
      <div class="spread">
        <p class={isRefused || swaps.length > 0 ? 'error' : 'small'} aria-live="polite">
          {isRefused
            ? 'That key has a meaning of its own. Press another, or Esc.'
            : swaps.join(' ') || 'To change a key, choose it and press another.'}
        </p>
        <button onClick={reset}>Reset keys</button>
      </div>
    </div>
  );
}
