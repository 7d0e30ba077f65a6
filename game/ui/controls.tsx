import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Team } from '../../shared/rules/scale.ts';
import { ACTIONS, type Action, type ActionName } from '../input/actions.ts';
import { ACTION_NAMES, engravingOf, isReserved, keyOf, rebind } from '../input/bindings.ts';
import { changeSettings, settings } from '../settings.ts';

const FIXED = [
  ['Left click or drag', 'Select. Shift adds; a double click takes all alike.'],
  ['Right click', 'Move, attack, harvest, repair or man. Shift queues.'],
  ['Shift + digit', 'Set a group. The digit recalls it; twice looks at it.'],
  ['Alt + click', 'Ping, on the field or the minimap.'],
  ['Middle drag, arrows, two fingers', 'Move the camera. With Shift, a middle drag turns it.'],
  ['Wheel or pinch', 'Zoom.'],
  ['Enter, F3, Esc', 'Chat; the network panel; cancel.'],
];

const GROUPS: [title: string, team: number | undefined][] = [
  ['Everyone', undefined],
  ['The clans', Team.clans],
  ['The horde', Team.horde],
];

/** Every control, and where keys are changed. */
export function Controls({ close }: { close: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [changing, setChanging] = useState<ActionName | null>(null);
  const [isRefused, setRefused] = useState(false);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  function onKeyDown(event: KeyboardEvent): void {
    if (!changing || event.code === 'Tab') return;
    event.preventDefault();
    const isTaken = isReserved(event.code) && event.code !== 'Escape';
    setRefused(isTaken);
    if (!isReserved(event.code)) rebind(changing, event.code);
    if (!isTaken) setChanging(null);
  }
  return (
    <dialog
      class="card wide controls"
      ref={dialog}
      aria-label="Controls"
      onClose={close}
      onKeyDown={onKeyDown}
    >
      <h1>Controls</h1>
      <dl>
        {FIXED.map(([how, what]) => (
          <div key={how}>
            <dt>{how}</dt>
            <dd>{what}</dd>
          </div>
        ))}
      </dl>
      <p class={isRefused ? 'error' : 'small'} role="status">
        {isRefused
          ? 'That key has a meaning of its own. Press another, or Esc.'
          : 'To change a key, click it and press another.'}
      </p>
      <div class="columns">
        {GROUPS.map(([title, team]) => (
          <section key={title} aria-label={title}>
            <h2>{title}</h2>
            {ACTION_NAMES.filter((name) => (ACTIONS[name] as Action).team === team).map((name) => (
              <button key={name} aria-pressed={changing === name} onClick={() => setChanging(name)}>
                {ACTIONS[name].label}{' '}
                <kbd>{changing === name ? 'press a key' : engravingOf(keyOf(name)) || 'none'}</kbd>
              </button>
            ))}
          </section>
        ))}
      </div>
      <div class="row">
        <label class="check">
          <input
            type="checkbox"
            checked={settings.value.edgeScrolling}
            onChange={(event) => changeSettings({ edgeScrolling: event.currentTarget.checked })}
          />
          Move the camera at the screen's edge
        </label>
        <button onClick={() => changeSettings({ keys: {} })}>Reset keys</button>
        <button class="main" onClick={close}>
          Close
        </button>
      </div>
    </dialog>
  );
}
