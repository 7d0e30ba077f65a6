import { signal } from '@preact/signals';
import { changeSettings, settings } from '../settings.ts';
import { ACTIONS, type Action, type ActionName } from './actions.ts';

export const ACTION_NAMES = Object.keys(ACTIONS) as ActionName[];

/** These have fixed meanings: chat, cancel, control groups, the camera's second set, and moving the focus. */
export const isReserved = (code: string): boolean =>
  /^(Enter|NumpadEnter|Escape|Tab|F\d+|Digit\d|Arrow\w+|(Shift|Control|Alt|Meta)\w*|)$/.test(code);

/** '' if the player has given its key to another action. */
export const keyOf = (name: ActionName): string => settings.value.keys[name] ?? ACTIONS[name].key;

const teamOf = (name: ActionName): number | undefined => (ACTIONS[name] as Action).team;

export const actionFor = (code: string, team: number): ActionName | undefined =>
  ACTION_NAMES.find((name) => code !== '' && keyOf(name) === code && (teamOf(name) ?? team) === team);

/** An action that had the key loses it. */
export function rebind(name: ActionName, code: string): void {
  const teams = teamOf(name) === undefined ? [0, 1] : [teamOf(name) ?? 0];
  const losers = teams.flatMap((team) => actionFor(code, team) ?? []);
  changeSettings({
    keys: { ...settings.value.keys, ...Object.fromEntries(losers.map((loser) => [loser, ''])), [name]: code },
  });
}

type Layout = Pick<ReadonlyMap<string, string>, 'get'>;
const layout = signal<Layout | null>(null);
const { keyboard } = globalThis.navigator as { keyboard?: { getLayoutMap(): Promise<Layout> } };
keyboard?.getLayoutMap().then(
  (map) => (layout.value = map),
  () => undefined,
);

const ENGRAVINGS: Record<string, string> = {
  Period: '.',
  Comma: ',',
  Slash: '/',
  Semicolon: ';',
  Delete: 'Del',
  Backspace: '⌫',
};

/** What is written on a key: on this player's own keyboard, where the browser tells. */
export const engravingOf = (code: string): string =>
  layout.value?.get(code)?.trim().toUpperCase() || (ENGRAVINGS[code] ?? code.replace(/^Key/, ''));
