import { computed, signal } from '@preact/signals';
import * as v from 'valibot';
import { cleanName } from '../shared/protocol/names.ts';
import { QUALITIES } from './address.ts';
import { Stored } from './storage.ts';

/** In frames per second. 0 means the display's refresh rate. */
export const FRAME_CAPS = [30, 60, 120, 0] as const;
export const INTERFACE_SCALE = { min: 0.8, max: 1.5 };

const numberInRange = (min: number, max: number, fallback: number): v.GenericSchema<unknown, number> =>
  v.fallback(v.pipe(v.number(), v.minValue(min), v.maxValue(max)), fallback);

/** Each field has its own fallback, so that an invalid or missing value does not reset the others. */
const SETTINGS = v.looseObject({
  version: v.literal(1),
  name: v.fallback(v.pipe(v.string(), v.transform(cleanName)), ''),
  /** The URL's `quality` parameter overrides it. */
  quality: v.fallback(v.picklist(['auto', ...QUALITIES]), 'auto'),
  interfaceScale: numberInRange(INTERFACE_SCALE.min, INTERFACE_SCALE.max, 1),
  frameCap: v.fallback(v.picklist(FRAME_CAPS), 60),
  masterVolume: numberInRange(0, 1, 0.8),
  musicVolume: numberInRange(0, 1, 0.5),
  effectsVolume: numberInRange(0, 1, 0.8),
  muted: v.fallback(v.boolean(), false),
  /** Null follows the operating system's setting. */
  reducedMotion: v.fallback(v.nullable(v.boolean()), null),
  edgeScrolling: v.fallback(v.boolean(), true),
  showsLessons: v.fallback(v.boolean(), true),
  /** The names of the lessons that the player has done or skipped. */
  learned: v.fallback(v.array(v.string()), []),
  /** Rebound keys: an `event.code` by action name, or '' for an unbound action. */
  keys: v.fallback(v.record(v.string(), v.fallback(v.string(), '')), {}),
});
export type Settings = v.InferOutput<typeof SETTINGS>;

const stored = new Stored('localStorage', 'glenhold.settings', SETTINGS);

/** The player's settings. A single instance for the page, because it mirrors one record in localStorage. */
export const settings = signal(stored.read() ?? v.parse(SETTINGS, { version: 1 }));

export function changeSettings(change: Partial<Settings>): void {
  settings.value = { ...settings.value, ...change };
  // Another tab may have stored something else since this one loaded.
  stored.write({ ...(stored.read() ?? settings.value), ...change });
}

/** Takes on what another tab stores, so that a change here starts from it and does not undo it. */
export function followOtherTabs(): void {
  addEventListener('storage', ({ key }) => {
    if (key === 'glenhold.settings') settings.value = stored.read() ?? settings.value;
  });
}

const systemQuery = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)');
const systemReducesMotion = signal(systemQuery?.matches ?? false);
systemQuery?.addEventListener('change', ({ matches }) => (systemReducesMotion.value = matches));

/** Whether to turn off decorative motion (shake, sway, drift and flicker), leaving only the match's own. */
export const reducesMotion = computed(() => settings.value.reducedMotion ?? systemReducesMotion.value);
