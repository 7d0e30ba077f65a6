// What both saves and replays say of their match: its settings and its map.

import * as v from 'valibot';
import { layoutOf, modeOf } from '../modes/registry.ts';
import { FNV_OFFSET, fnvMix } from '../netcode/fnv.ts';
import { SETTINGS } from '../protocol/room-requests.ts';
import type { MatchSettings } from '../rules/settings.ts';
import { generateTerrain } from '../terrain/maps/generator.ts';
import { readLayout } from '../terrain/maps/layout-schema.ts';
import type { Terrain } from '../terrain/mesh.ts';
import { quoted, RecordError } from './record-error.ts';

export const MATCH_INFO = v.object({
  settings: v.record(v.string(), v.union([v.string(), v.number()])),
  layout: v.unknown(),
  terrainChecksum: v.number(),
});
export type MatchInfo = v.InferOutput<typeof MATCH_INFO>;

const checksumOf = ({ heights }: Terrain): number =>
  new Uint32Array(heights.buffer).reduce(fnvMix, FNV_OFFSET) >>> 0;

export function describeMatch(settings: MatchSettings, terrain: Terrain): MatchInfo {
  const names = ['mode', 'seed', 'rate', 'map', ...modeOf(settings).options.map(({ name }) => name)];
  return {
    settings: Object.fromEntries(names.map((name) => [name, settings[name]])),
    layout: layoutOf(settings),
    terrainChecksum: checksumOf(terrain),
  };
}

/** The settings hold the stored layout only if the mode's own has changed since. */
export function readMatch(info: MatchInfo): { settings: MatchSettings; terrain: Terrain } {
  const {
    success,
    output: settings,
    issues,
  } = v.safeParse(SETTINGS, { ...info.settings, layout: undefined });
  if (!success) {
    const [{ type, input }] = issues;
    throw type === 'picklist' && typeof input === 'string'
      ? new RecordError('newer', `It has the setting ${quoted(input)}, which is not known here.`)
      : new RecordError('damaged', 'Its settings are not valid.');
  }
  delete settings.layout;
  const own = layoutOf(settings);
  const layout = readLayout(info.layout, own);
  if (!layout) throw new RecordError('damaged', 'Its map is not valid.');
  const terrain = generateTerrain(layout);
  if (checksumOf(terrain) !== info.terrainChecksum)
    throw new RecordError('newer', 'Its map cannot be built here.');
  const json = JSON.stringify(layout);
  return {
    settings: json === JSON.stringify(readLayout(own, own)) ? settings : { ...settings, layout: json },
    terrain,
  };
}
