import { signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Question } from '../input/context.ts';
import { KeyboardLayout } from '../input/devices/keyboard-layout.ts';
import type { MatchScreen } from '../match-screen.ts';
import { PictureCache } from '../view/picture-cache.ts';
import type { RecordOpener } from './records/record-opener.ts';
import { RefreshTimer } from './refresh.ts';

/** Interface state that lasts as long as the page. main.tsx creates it, and components get it from a context. */
export class AppState {
  /** The screen of the match being shown, if any. */
  readonly matchScreen = signal<MatchScreen | null>(null);
  /** The dialog that is open over the current menu or match. */
  readonly openDialog = signal<'Settings' | 'Controls' | null>(null);
  /** What the player is being asked before something that cannot be undone. */
  readonly question = signal<(Question & { act: () => void }) | null>(null);
  readonly refreshTimer = new RefreshTimer();
  readonly keyboard = new KeyboardLayout();
  readonly pictures = new PictureCache();

  constructor(readonly records: RecordOpener) {}

  readonly confirm = (question: Question, act: () => void): void => {
    this.question.value = { ...question, act };
  };
}

export const AppStateContext = createContext<AppState | null>(null);

export const useAppState = (): AppState => useContext(AppStateContext) as AppState;

/**
 * Re-renders the component on each refresh. For components that read match state, which is not held in signals.
 * A child that reads any signal is skipped unless its props have changed.
 */
export const useRefresh = (): number => useAppState().refreshTimer.count.value;
