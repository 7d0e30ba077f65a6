import { signal } from '@preact/signals';
import * as v from 'valibot';
import { cleanName } from '../shared/protocol/names.ts';
import { Stored } from './storage.ts';

/** Each field falls back alone, so that one bad value, or one not yet stored, costs no other. */
const SETTINGS = v.looseObject({
  version: v.literal(1),
  name: v.fallback(v.pipe(v.string(), v.transform(cleanName)), ''),
  edgeScrolling: v.fallback(v.boolean(), true),
  /** The keys that the player has changed: an `event.code` by the name of its action, or '' for none. */
  keys: v.fallback(v.record(v.string(), v.fallback(v.string(), '')), {}),
});
type Settings = v.InferOutput<typeof SETTINGS>;

const stored = new Stored('localStorage', 'glenhold.settings', SETTINGS);

/** What a player has chosen, kept in this browser. */
export const settings = signal(stored.read() ?? v.parse(SETTINGS, { version: 1 }));

export function changeSettings(change: Partial<Settings>): void {
  settings.value = { ...settings.value, ...change };
  // Another tab may have stored something else since this one loaded.
  stored.write({ ...(stored.read() ?? settings.value), ...change });
}
