import type { MatchSettings } from '../../shared/rules/match.ts';
import { makeGlen } from '../../shared/terrain/generator.ts';
import { layoutOf } from '../../shared/terrain/layouts.ts';
import type { Terrain } from '../../shared/terrain/mesh.ts';

let last: { key: string; terrain: Terrain } | undefined;

/** The land for these settings. The last is kept, so that a match starts on what its lobby has already made. */
export function groundFor(settings: MatchSettings): Terrain {
  const key = JSON.stringify(layoutOf(settings));
  if (last?.key !== key) last = { key, terrain: makeGlen(settings) };
  return last.terrain;
}
