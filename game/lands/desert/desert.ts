import { length } from '../../../shared/rules/scale.ts';
import { WATER_LEVEL } from '../../../shared/terrain/mesh.ts';
import { NOTE } from '../../audio/music/scale.ts';
import { readIn } from '../../audio/music/tunes.ts';
import type { LandLook, Site } from '../../view/land-look.ts';
import { palette } from '../../view/scene/lighting.ts';
import { noise } from '../../view/terrain/relief.ts';
import type { Land } from '../land.ts';
import { mummy, scarab, sphinx } from './creatures.ts';
import { camel, DESERT_PROPS, goat, mudHouse } from './scenery.ts';

/** How far the green reaches from an oasis's field. */
const OASIS_METRES = 15;

function wildAt(site: Site, roll: number): ReturnType<LandLook['wildAt']> {
  const { x, y, z, metresFromOpen } = site;
  const cover = site.cover();
  if (!cover) return null;
  if (y < WATER_LEVEL + 0.35) return roll < 0.5 ? ['reeds', 1] : null;
  if (cover.bracken > -5 && metresFromOpen > 0 && roll < 0.2) return ['palm', 1];
  if (site.takesTree && metresFromOpen < 24 && cover.crag < 0) {
    const isRuined = noise(x / 26 + 50, z / 26) > 0.35;
    if (isRuined && roll < 0.06) return [roll < 0.008 ? 'obelisk' : roll < 0.018 ? 'arch' : 'column', 1];
    if (roll < 0.006) return ['acacia', 1];
  }
  if (cover.crag > 0 && metresFromOpen > 0)
    return roll > 0.72 ? [metresFromOpen > 2 ? 'stack' : 'boulder', 0.9] : null;
  if (Math.max(cover.stubble, cover.blight, cover.crag, cover.path) > -0.4) return null;
  if (cover.bracken > 0) return roll > 0.85 ? ['flowers', 1] : roll > 0.25 ? ['grass', 1.2] : null;
  if (roll > 0.998) return ['ribs', 1];
  return roll > 0.965 ? [roll > 0.985 ? 'aloe' : 'thorn', metresFromOpen > 0 ? 1.4 : 0.8] : null;
}

/** A flat second under a major third, and a flat sixth. */
const SCALE = { ...NOTE, B: (NOTE.A * 16) / 15, f: (NOTE.A * 8) / 5 };

export const DESERT: Land = {
  look: {
    // Sand, paler sand and red dunes. The bracken is the green of an oasis, and the shingle its bank.
    ground: {
      base: 0xe2bd7c,
      meadow: 0xebcb8e,
      bracken: 0x84a64c,
      heather: 0xd99a5a,
      path: 0xc4a074,
      stubble: 0xb98a3c,
      blight: 0x8a6a88,
      shingle: 0x6b9a4a,
      crag: 0xb0643e,
    },
    moveCovers({ heather }, relief, x, z) {
      const fromField = Math.min(
        99,
        ...relief.terrain.fields.map((field) => length(field.x - x, field.z - z)),
      );
      const green = Math.max(OASIS_METRES - fromField, (WATER_LEVEL + 2 - relief.heightAt(x, z)) * 3);
      const bracken = green + noise(x / 7, z / 7) * 2;
      return { bracken, heather: Math.min(heather, -bracken) };
    },
    groundShader: /* glsl */ `
      float ripple = sin(place.x * 1.5 + place.z * 0.8 + texture(noise, place.xz * 0.002).r * 16.0);
      float isSand = step(max(max(growth.y, growth.w), max(max(bare.x, bare.y), bare.w)), 0.0);
      colour *= 1.0 - 0.06 * isSand * smoothstep(0.2, 0.9, ripple) * min(1.0, sharp * 0.25);`,
    water: [0x8fe6cf, 0x22a8b0, 0x147f9a],
    light: {
      dawn: palette([1.16, 0.96, 0.84], [0.6, 0.54, 0.74], [1.02, 0.96, 0.94], 0xffd2a8, 0xe6bcb4, 0x8aa0d4),
      day: palette([1.1, 1.04, 0.92], [0.66, 0.6, 0.72], [1, 1, 0.98], 0xffefc6, 0xecd8b8, 0x4f9fe0),
      dusk: palette([1.2, 0.8, 0.56], [0.5, 0.36, 0.6], [1.02, 0.88, 0.8], 0xff8a3c, 0xb0648c, 0x45368a),
      night: palette([0.52, 0.56, 0.92], [0.26, 0.26, 0.54], [0.82, 0.82, 1], 0x4a4488, 0x221e52, 0x0a0a2c),
    },
    weather: { colour: 0xf6dfae, count: 700, size: [0.55, 0.03], velocity: [17, -0.6, 3], flutter: 1.2 },
    props: DESERT_PROPS,
    wildAt,
    house: mudHouse,
    animals: [goat, camel],
    creatures: { scarab, mummy, sphinx },
  },
  music: {
    harmonics: [0.7, 0.8, 0.66, 0.5, 0.4, 0.3, 0.16, 0.1, 0.06],
    airs: [
      {
        title: 'A Long Way to Water',
        barPulses: 8,
        beatPulses: 2,
        pulseSeconds: 0.34,
        parts: readIn(
          SCALE,
          'A2 B c d4 | c d c B c4 | d2 e f e4 | d c B c A4 | e3 f g2 f2 | e f e d e4 | d2 c2 B c B G | A8',
          'e2 a4 g f | g3 f e4 | f2 e d e2 d c | d8 | c2 d e f3 e | d e d c B4 | c3 B G2 B2 | A8',
        ),
      },
    ],
    marches: [
      {
        title: 'Sand in the Porridge',
        barPulses: 8,
        beatPulses: 4,
        pulseSeconds: 0.15,
        parts: readIn(
          SCALE,
          'A3 B c2 d2 | e3 f e2 d2 | c3 d c2 B2 | c B A2 A4 | A3 B c2 d2 | e3 g f2 e2 | d c d2 B2 G2 | A4 A4',
          'e3 a a2 g2 | f3 g f2 e2 | d3 f e2 d2 | c d e2 e4 | a3 g f2 e2 | f e d2 e d c2 | d c B2 c B G2 | A4 A4',
        ),
      },
    ],
  },
};
