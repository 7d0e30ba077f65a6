import { MAP_METRES } from '../rules/scale.ts';

/** The map is divided into square regions, so that a crowd off screen can be skipped without testing each unit. */
export const REGION_METRES = 8;
export const REGIONS_ACROSS = MAP_METRES / REGION_METRES;

const along = (metres: number): number =>
  metres < MAP_METRES ? (metres / REGION_METRES) | 0 : REGIONS_ACROSS - 1;

/** For a point on the map. */
export const regionAt = (x: number, z: number): number => along(z) * REGIONS_ACROSS + along(x);
