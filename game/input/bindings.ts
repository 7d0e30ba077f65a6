import { changeSettings, settings } from '../settings.ts';
import { ACTIONS, type Action, type ActionName } from './actions.ts';
import { ControlScheme } from './control-scheme.ts';

export const ACTION_NAMES = Object.keys(ACTIONS) as ActionName[];

/** Keys that cannot be rebound: chat, cancel, control groups, the arrow keys, modifiers and focus navigation. */
export const isReserved = (code: string): boolean =>
  /^(Enter|NumpadEnter|Escape|Tab|F\d+|Digit\d|Arrow\w+|(Shift|Control|Alt|Meta)\w*|)$/.test(code);

const schemesOf = (name: ActionName): readonly number[] =>
  (ACTIONS[name] as Action).schemes ?? Object.values(ControlScheme);

const canConflict = (one: ActionName, other: ActionName): boolean =>
  schemesOf(one).some((each) => schemesOf(other).includes(each));

/**
 * The key bound to an action. '' if the player gave its default key to another action, even before this one existed.
 */
export function keyOf(name: ActionName): string {
  const { keys } = settings.value;
  const defaultKey = ACTIONS[name].key;
  return (
    keys[name] ??
    (ACTION_NAMES.some((other) => keys[other] === defaultKey && canConflict(name, other)) ? '' : defaultKey)
  );
}

export const actionFor = (code: string, scheme: number): ActionName | undefined =>
  ACTION_NAMES.find((name) => code !== '' && keyOf(name) === code && schemesOf(name).includes(scheme));

/** Binds a key to an action. An action that had the key gets this one's old key if it can. Returns those actions. */
export function rebind(name: ActionName, code: string): ActionName[] {
  const oldKey = keyOf(name);
  const displaced = ACTION_NAMES.filter(
    (other) => other !== name && keyOf(other) === code && canConflict(name, other),
  );
  const isFreeFor = (loser: ActionName): boolean =>
    !ACTION_NAMES.some((other) => other !== name && keyOf(other) === oldKey && canConflict(loser, other));
  const swapped = displaced.map((loser) => [loser, isFreeFor(loser) ? oldKey : ''] as const);
  changeSettings({ keys: { ...settings.value.keys, ...Object.fromEntries(swapped), [name]: code } });
  return displaced;
}
