import { modeOf, terrainOf } from '../../shared/modes/registry.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import type { Terrain } from '../../shared/terrain/mesh.ts';

let last: { key: string; terrain: Terrain } | undefined;

/** The land for these settings. The last is kept, so that a match starts on what its lobby has already made. */
export function cachedTerrain(settings: MatchSettings): Terrain {
  const key = JSON.stringify(modeOf(settings).layout(settings));
  if (last?.key !== key) last = { key, terrain: terrainOf(settings) };
  return last.terrain;
}
