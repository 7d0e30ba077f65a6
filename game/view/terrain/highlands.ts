import { WATER_LEVEL } from '../../../shared/terrain/mesh.ts';
import type { LandLook, Site } from '../land-look.ts';
import { coo, sheep } from '../models/animals.ts';
import { HIGHLAND_LIGHT } from '../scene/lighting.ts';
import { croft } from '../village/models.ts';
import { noise } from './relief.ts';

function wildAt(site: Site, roll: number): ReturnType<LandLook['wildAt']> {
  const { x, y, z, metresFromOpen: fromOpen } = site;
  const wood = noise(x / 38 + 20, z / 38);
  if (site.takesTree && roll < (wood + 0.22) * 0.3) {
    const kind = noise(x / 30, z / 30 - 60) + ((roll * 1000) % 0.7);
    return [kind > 0.85 ? 'birch' : kind > 0.55 ? 'pine' : 'fir', 1];
  }
  const cover = site.cover();
  if (!cover) return null;
  if (y < WATER_LEVEL + 0.35)
    return roll < 0.5 && wood > -0.2 ? ['reeds', 1] : roll > 0.9 ? ['boulder', 0.6] : null;
  if (cover.crag > 0 && fromOpen > 0 && roll > 0.55)
    return fromOpen > 2 && y > WATER_LEVEL + 3 ? ['stack', 1] : ['boulder', 0.75];
  if (Math.max(cover.stubble, cover.blight, cover.shingle, cover.crag) > -0.4) return null;
  if (cover.path > -0.3) return roll > 0.88 ? ['boulder', 0.16] : null;
  if (fromOpen > 0 && roll > 0.985) return roll > 0.999 ? ['cairn', 1] : ['boulder', 1.2];
  const size = fromOpen > 0 ? 1.35 : 0.75;
  if (cover.heather > -0.6) return roll > 0.3 ? ['heather', size] : null;
  if (cover.bracken > -0.4) return roll > 0.4 ? ['bracken', size] : null;
  if (fromOpen > 0 && roll > 0.9) return ['gorse', size];
  if (roll > 0.992) return ['thistle', 1];
  if (roll > 0.72 && noise(x / 11 + 70, z / 11) > 0.45) return ['flowers', 1];
  return roll > 0.45 - noise(x / 9, z / 9 + 30) * 0.6 ? ['grass', 1] : null;
}

export const HIGHLANDS: LandLook = {
  ground: {
    base: 0x7ba652,
    meadow: 0x8db357,
    bracken: 0xb5a158,
    heather: 0x8d7791,
    path: 0xc8b48a,
    stubble: 0xc9a04c,
    blight: 0x80789a,
    shingle: 0xd9cda6,
    crag: 0x9b9ca4,
  },
  water: [0x7fd0c4, 0x2f7fa3, 0x27608f],
  light: HIGHLAND_LIGHT,
  props: {},
  wildAt,
  house: croft,
  animals: [sheep, coo],
  creatures: {},
};
