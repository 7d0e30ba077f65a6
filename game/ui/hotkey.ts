import { useLayoutEffect } from 'preact/hooks';

/**
 * Calls `action` when a key, given by its code or its character, is pressed. `action` returns true if it handled the
 * key.
 */
export function useHotkey(code: string, action: (event: KeyboardEvent) => boolean): void {
  // A layout effect, because waiting for the next paint would lose a key pressed as the match opens.
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if ([event.code, event.key].includes(code) && !event.defaultPrevented && action(event))
        event.preventDefault();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
}

export const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.matches('input:not([type=checkbox], [type=range]), textarea');
