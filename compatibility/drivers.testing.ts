// Only the drivers here import the source, so that the tests beside them never change when the source does.
import { readFileSync } from 'node:fs';
import { vi } from 'vitest';
import { readAddress } from '../game/address.ts';
import { resumeWorld } from '../shared/master/checkpoint.ts';
import { DEFAULT_SETTINGS, setupOf } from '../shared/modes/registry.ts';
import { restoreState } from '../shared/records/stored-state.ts';
import { DEFAULT_BUILDINGS } from '../shared/rules/buildings.ts';
import { DEFAULT_UNITS } from '../shared/rules/units.ts';

export { serve } from '../signaling/clients.testing.ts';
export { readOptions } from '../signaling/config/options.ts';
export { loadOrCreateSecret as readSecret } from '../signaling/config/secret.ts';

export const fixture = (name) => readFileSync(`compatibility/fixtures/${name}`, 'utf8');

export const kindNames = () => [...DEFAULT_UNITS, ...DEFAULT_BUILDINGS].map(({ name }) => name);

/** What a link's query asks for. */
export function readLink(search) {
  const { intent, name, route, quality, linkError } = readAddress(search);
  return { ...intent, name, route, quality, error: linkError };
}

/** Loads the page's modules afresh, over a browser storage that holds `records`. */
export async function openBrowser(records) {
  const stored = new Map(Object.entries(records));
  const storage = { getItem: (key) => stored.get(key), setItem: (key, value) => stored.set(key, value) };
  vi.stubGlobal('localStorage', storage);
  vi.stubGlobal('sessionStorage', storage);
  vi.stubGlobal('navigator', {});
  vi.resetModules();
  const { settings } = await import('../game/settings.ts');
  const { ACTION_NAMES, keyOf } = await import('../game/input/bindings.ts');
  const { storedMatchOf, seatsIn } = await import('../game/session/stored-seats.ts');
  return {
    settings: settings.value,
    keys: Object.fromEntries(ACTION_NAMES.map((name) => [name, keyOf(name)])),
    async lessonNames() {
      vi.stubGlobal('Worker', class {});
      const { MODE_UIS } = await import('../game/modes/registry.ts');
      const players = [0, 1].map((scheme) => ({ context: { scheme: () => scheme } }));
      return Object.values(MODE_UIS).flatMap((ui) =>
        players.flatMap((player) => ui.lessons(player, DEFAULT_SETTINGS)).map(({ name }) => name),
      );
    },
    seatsIn: (code) => seatsIn(code, false),
    /** The stored match's ticket, and the World that a master would resume from it. */
    storedMatch(code, matchSettings) {
      const { ticket, began, state } = storedMatchOf(code);
      const setup = setupOf(matchSettings);
      return { ticket, began, world: resumeWorld(setup, restoreState(setup.declaration, state)) };
    },
  };
}
