import type { MatchSettings } from '../../shared/rules/match.ts';
import { generateTerrain } from '../../shared/terrain/generator.ts';
import { layoutOf } from '../../shared/terrain/layouts.ts';
import type { Terrain } from '../../shared/terrain/mesh.ts';

let last: { key: string; terrain: Terrain } | undefined;

/** The land for these settings. The last is kept, so that a match starts on what its lobby has already made. */
export function cachedTerrain(settings: MatchSettings): Terrain {
  const key = JSON.stringify(layoutOf(settings));
  if (last?.key !== key) last = { key, terrain: generateTerrain(settings) };
  return last.terrain;
}
