import type { LandName } from '../../shared/rules/settings.ts';
import { HIGHLAND_MUSIC } from '../audio/music/tunes.ts';
import { HIGHLANDS } from '../view/terrain/highlands.ts';
import type { Land } from './land.ts';

const LOADERS: Record<LandName, () => Promise<Land>> = {
  highlands: () => Promise.resolve({ look: HIGHLANDS, music: HIGHLAND_MUSIC }),
  fjords: async () => (await import('./fjords/fjords.ts')).FJORDS,
  desert: async () => (await import('./desert/desert.ts')).DESERT,
  terraces: async () => (await import('./terraces/terraces.ts')).TERRACES,
};

/** Fetches a land when it is first needed. Null if it cannot be fetched. */
export const loadLand = (name: LandName): Promise<Land | null> => LOADERS[name]().catch(() => null);
