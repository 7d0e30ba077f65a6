import { useLayoutEffect } from 'preact/hooks';

/** Calls `action` on a key of the interface's own, named by its code or its character. It returns true if it used the key up. */
export function useHotkey(code: string, action: (event: KeyboardEvent) => boolean): void {
  // Not after the next paint, or a key that is pressed as the match opens would be lost.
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
