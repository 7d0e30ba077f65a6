import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_CHAT_LENGTH } from '../../shared/protocol/messages.ts';
import { useHotkey } from './hotkey.ts';
import type { Log } from './log.ts';

export function Chat({ log, send }: { log: Log; send: (text: string) => void }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), [isOpen]);
  useHotkey('Enter', ({ target }) => {
    if (target === document.body) setOpen(true);
    return target === document.body;
  });
  function submit(event: Event): void {
    event.preventDefault();
    const text = input.current?.value.trim();
    if (text) send(text);
    setOpen(false);
  }
  return (
    <div class="chat">
      <div role="log">
        {log.lines.value
          .filter(({ until, kind }) => until > performance.now() || (isOpen && kind === 'chat'))
          .map(({ id, kind, text }) => (
            <p key={id} class={kind}>
              {text}
            </p>
          ))}
      </div>
      {isOpen && (
        <form onSubmit={submit}>
          <input
            ref={input}
            aria-label="Chat"
            maxLength={MAX_CHAT_LENGTH}
            onBlur={() => setOpen(false)}
            onKeyDown={({ code }) => code === 'Escape' && setOpen(false)}
          />
        </form>
      )}
    </div>
  );
}
