import { signal } from '@preact/signals';
import type { ActionName } from '../actions.ts';
import { keyOf } from '../bindings.ts';

type LayoutMap = Pick<ReadonlyMap<string, string>, 'get'>;

const FALLBACK_LABELS: Record<string, string> = {
  Period: '.',
  Comma: ',',
  Slash: '/',
  Semicolon: ';',
  Quote: '’',
  Backquote: '`',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Delete: 'Del',
  Backspace: '⌫',
};

/** The labels printed on the player's keys. Falls back to QWERTY where the browser has no Keyboard Map API. */
export class KeyboardLayout {
  private readonly layoutMap = signal<LayoutMap | null>(null);

  constructor() {
    const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<LayoutMap> } };
    keyboard?.getLayoutMap().then(
      (map) => (this.layoutMap.value = map),
      () => undefined,
    );
  }

  /** The label of the key that is bound to an action, or '' if there is none. */
  labelFor(action: ActionName): string {
    const code = keyOf(action);
    return (
      this.layoutMap.value?.get(code)?.trim().toUpperCase() ||
      (FALLBACK_LABELS[code] ?? code.replace(/^Key/, ''))
    );
  }
}
