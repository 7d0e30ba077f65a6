import { clamp } from '../../../shared/netcode/clamp.ts';
import { FIELD_METRES } from '../../../shared/rules/economy.ts';
import { length, MAP_MIDDLE } from '../../../shared/rules/scale.ts';
import { metresFromRoads } from '../../../shared/terrain/maps/generator.ts';
import { WATER_LEVEL, type Point } from '../../../shared/terrain/mesh.ts';
import { ZONE_METRES } from '../../../shared/terrain/placement.ts';
import { mix, rgb, type Colour } from '../scene/lighting.ts';
import { metresBeyond, noise, type Relief } from './relief.ts';

/** The radius of the bare ground around a camp's fire. */
const CAMP_METRES = 5.5;

/** The covers, by what they are in a glen. Later ones are painted over earlier ones. */
export const COVER_NAMES = [
  'meadow',
  'bracken',
  'heather',
  'path',
  'stubble',
  'blight',
  'shingle',
  'crag',
] as const;

/** For each cover, the approximate signed distance in metres from its edge: positive inside, and negative outside. */
export type Cover = Record<(typeof COVER_NAMES)[number], number>;

/** The colour of each cover, and of the ground under them all. */
export type GroundColours = Record<keyof Cover | 'base', number>;

/** What decides the look of a land's ground. */
export interface GroundLook {
  ground: GroundColours;
  /** Moves the covers from where a glen has them. */
  moveCovers?(cover: Cover, relief: Relief, x: number, z: number): Partial<Cover>;
}

export function coverAt(look: GroundLook, relief: Relief, x: number, z: number): Cover {
  const cover = glenCoverAt(relief, x, z);
  return { ...cover, ...look.moveCovers?.(cover, relief, x, z) };
}

function glenCoverAt(relief: Relief, x: number, z: number): Cover {
  const { roads, tracks, fields, spawnZones, camps, homes } = relief.terrain;
  const y = relief.heightAt(x, z);
  const fromOpen = relief.metresFromOpen(x, z);
  const nearest = (places: readonly Point[]): number =>
    places.reduce((least, place) => Math.min(least, length(x - place.x, z - place.z)), 99);
  // Valleys stay green at any height. Only a map without roads has upland covers on its open ground.
  const valley = roads.length > 0 ? -6.4 : clamp((Math.abs(x - MAP_MIDDLE) - 62) * 0.16, -6.4, -2.4);
  const upland =
    Math.min(-0.6, valley + fromOpen * 0.8) + (fromOpen > 0 ? clamp((y - 14) * 0.2, -2, 1.2) : 0);
  const [warpedX, warpedZ] = [x + noise(x / 27, z / 27) * 2.2, z + noise(z / 27, x / 27) * 2.2];
  const yard = roads.length > 0 ? length(warpedX - MAP_MIDDLE, warpedZ - MAP_MIDDLE) - 5.5 : 99;
  // The far hills' triangles are too large for patches, so they are all heather, with crag where they are steep.
  const distant = clamp((metresBeyond(x, z) - 50) * 0.1, 0, 12);
  return {
    meadow: noise(x / 24, z / 24) * 5 + noise(x / 7, z / 7) * 1.3 + 0.6 - fromOpen * 0.1,
    bracken: upland + noise(x / 22 + 9, z / 22) * 5 + noise(x / 6, z / 6 + 9) * 0.8,
    heather: upland + noise(x / 30, z / 30 + 40) * 5 + noise(x / 7 + 5, z / 7) * 0.9 + 0.6 + distant,
    path:
      2 -
      Math.min(
        metresFromRoads(roads, warpedX, warpedZ, 0),
        metresFromRoads(tracks, warpedX, warpedZ, 0) + 0.6,
        yard,
        nearest(homes) + 2 - (homes.at(0)?.metres ?? 0),
        9,
      ) +
      noise(x / 6, z / 6) * 0.35,
    stubble: FIELD_METRES + 0.7 - nearest(fields),
    blight:
      Math.max(ZONE_METRES + 1 - nearest(spawnZones), CAMP_METRES - nearest(camps)) +
      noise(x / 4, z / 4) * 1.4,
    shingle: (WATER_LEVEL + 0.9 - y) * 2.5,
    crag: (length(...relief.slopeAt(x, z)) - (fromOpen > 6 ? 1.05 : 0.66)) * 5,
  };
}

/** The colour that the ground shader gives a cover, for the 2D maps. */
export const colourOf = ({ ground }: GroundLook, cover: Cover): Colour =>
  COVER_NAMES.reduce((under, name) => mix(under, rgb(ground[name]), cover[name] + 0.5), rgb(ground.base));
