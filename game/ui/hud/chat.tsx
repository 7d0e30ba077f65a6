import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_CHAT_LENGTH } from '../../../shared/protocol/messages.ts';
import type { Camera } from '../../view/camera.ts';
import { useAppState, useRefresh } from '../app-state.ts';
import { useHotkey } from '../hotkey.ts';
import { Icon } from '../icon.tsx';
import type { Log } from './log.ts';

interface Props {
  log: Log;
  camera: Camera;
  isOpen: boolean;
  setOpen: (isOpen: boolean) => void;
  /** Messages go only to the player's side, unless the player chooses to send to all. */
  hasSides: boolean;
  send: (text: string, toAll: boolean) => void;
}

/** The key is for an input method. Safari ends the composition first, and marks the key with code 229. */
const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/** The message log. A message with a place is a button that moves the camera there. */
export function LogLines({
  log,
  camera,
  showsOldChat,
}: Pick<Props, 'log' | 'camera'> & { showsOldChat?: boolean }): JSX.Element {
  const { keyboard } = useAppState();
  useRefresh();
  const lines = log.lines.value.filter(
    ({ until, kind }) => until > performance.now() || (showsOldChat && kind === 'chat'),
  );
  const lastPlaced = lines.findLast(({ place }) => place);
  return (
    <div role="log" aria-label="Messages">
      {lines.map(({ id, kind, text, place }) =>
        place ? (
          <button key={id} class={kind} onClick={() => camera.lookAt(place)}>
            <Icon name={kind === 'alert' ? 'warning' : 'ping'} />
            {text}
            {id === lastPlaced?.id && <kbd aria-hidden="true">{keyboard.labelFor('lastAlert')}</kbd>}
          </button>
        ) : (
          <p key={id} class={kind}>
            {text}
          </p>
        ),
      )}
    </div>
  );
}

/** The message log and the chat input. */
export function Chat({ log, camera, isOpen, setOpen, hasSides, send }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [choseAll, chooseAll] = useState(false);
  const toAll = choseAll || !hasSides;
  useLayoutEffect(() => (isOpen ? input.current?.focus() : chooseAll(false)), [isOpen]);
  useHotkey('Enter', ({ target, shiftKey }) => {
    const isFree = target instanceof Element && !target.closest('button, input, dialog');
    if (isFree) {
      setOpen(true);
      chooseAll(shiftKey);
    }
    return isFree;
  });
  function submit(event: Event): void {
    event.preventDefault();
    const text = input.current?.value.trim();
    if (text) send(text, toAll);
    setOpen(false);
  }
  return (
    <div class="log">
      <LogLines log={log} camera={camera} showsOldChat={isOpen} />
      {isOpen && (
        <form onSubmit={submit}>
          <input
            ref={input}
            aria-label="Chat"
            placeholder={toAll ? 'Say something' : 'Tell your side'}
            enterKeyHint="send"
            autocomplete="off"
            maxLength={MAX_CHAT_LENGTH}
            onBlur={() => setOpen(false)}
            onKeyDown={(event) => event.code === 'Escape' && !isComposing(event) && setOpen(false)}
          />
          {hasSides && (
            <button type="button" tabIndex={-1} aria-pressed={toAll} onClick={() => chooseAll(!toAll)}>
              {toAll ? 'To all' : 'To your side'}
            </button>
          )}
        </form>
      )}
    </div>
  );
}
