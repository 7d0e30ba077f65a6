import { metresInIce } from '../../../shared/terrain/maps/generator.ts';
import { WATER_LEVEL } from '../../../shared/terrain/mesh.ts';
import { NOTE } from '../../audio/music/scale.ts';
import { readIn } from '../../audio/music/tunes.ts';
import type { LandLook, Site } from '../../view/land-look.ts';
import { palette } from '../../view/scene/lighting.ts';
import { glsl } from '../../view/scene/shading.ts';
import { noise } from '../../view/terrain/relief.ts';
import type { Land } from '../land.ts';
import { draugr, huldra, trollKing } from './creatures.ts';
import { cabin, FJORD_PROPS, iceBear, reindeer } from './scenery.ts';

function wildAt(site: Site, roll: number): ReturnType<LandLook['wildAt']> {
  const { x, y, z, metresFromOpen } = site;
  if (site.takesTree && y < 26 && roll < (noise(x / 34 + 20, z / 34) + 0.35) * 0.26)
    return [noise(x / 25, z / 25 - 60) > 0.5 ? 'bareBirch' : 'snowyFir', 1];
  const cover = site.cover();
  if (!cover) return null;
  if (y < WATER_LEVEL + 0.2) return roll > 0.6 ? ['floe', 1] : null;
  if (cover.crag > 0 && metresFromOpen > 0)
    return roll > 0.85 ? ['iceSpikes', 1] : roll > 0.6 ? ['stack', 1] : null;
  if (Math.max(cover.stubble, cover.blight, cover.shingle, cover.crag, cover.path) > -0.5) return null;
  if (roll > 0.985) return ['boulder', metresFromOpen > 0 ? 1.3 : 0.25];
  if (roll > 0.96) return ['lingon', metresFromOpen > 0 ? 1.3 : 0.7];
  return cover.bracken > -1.5 && roll > 0.6 ? ['sedge', 1] : null;
}

/** How strongly the northern lights show, from the darkness of the sky. */
const DARKNESS = '(1.0 - smoothstep(0.3, 0.75, zenith.b))';
const curtain = (spot: string): string =>
  `pow(0.5 + 0.5 * sin(${spot}.y + sin(${spot}.x * 0.7 + wind * 0.21) * 1.6 + wind * 0.13), 4.0)`;

/** A minor third and a neutral seventh, as on a willow flute. */
const SCALE = { ...NOTE, c: (NOTE.A * 6) / 5, g: (NOTE.A * 11) / 6, G: (NOTE.A * 11) / 12 };

export const FJORDS: Land = {
  look: {
    // Snow, blue drifts, lichen and scree. The path is trodden snow, and the shingle is ice.
    ground: {
      base: 0xe6eef6,
      meadow: 0xd6e3f1,
      bracken: 0xbcc6c6,
      heather: 0xf6f9fd,
      path: 0xbdb6b6,
      stubble: 0xb9984f,
      blight: 0x7d7aa4,
      shingle: 0x7cc6e6,
      crag: 0x5d687c,
    },
    moveCovers({ path, shingle }, { terrain }, x, z) {
      const ice = Math.max(-9, metresInIce(terrain, x, z));
      return { shingle: Math.max(shingle, ice), path: Math.min(path, -ice) };
    },
    groundShader: /* glsl */ `
      float crack = abs(texture(noise, place.xz * 0.006).g - 0.5);
      colour = mix(colour, vec3(0.9, 0.98, 1.0), step(0.0, bare.z) * (1.1 - smoothstep(0.0, 0.02, crack) * 0.6 - smoothstep(0.0, 0.9, bare.z) * 0.5));
      vec2 spot = place.xz * 0.06;
      colour *= 1.0 + vec3(-0.22, 0.2, 0.0) * ${curtain('spot')} * ${DARKNESS};`,
    skyShader: /* glsl */ `
      vec2 across = direction.xz / (max(0.0, direction.y) + 0.25) * 2.2;
      float glow = ${curtain('across')} * smoothstep(0.02, 0.2, direction.y) * (0.75 + 0.25 * sin(across.x * 23.0 + wind));
      colour += mix(${glsl(0x2dff9a)}, ${glsl(0xb04dff)}, smoothstep(0.2, 0.6, direction.y)) * glow * 0.7 * ${DARKNESS};`,
    water: [0x5fb0c8, 0x1c5578, 0x102f55],
    light: {
      dawn: palette([1.08, 0.9, 0.88], [0.56, 0.58, 0.84], [1, 0.96, 0.98], 0xffc9b8, 0xc4c4e8, 0x6a86cc),
      day: palette([1.02, 1, 0.97], [0.6, 0.7, 0.9], [1, 1, 1], 0xf4f0e6, 0xc6dcf0, 0x5c9ce0),
      dusk: palette([0.86, 0.72, 0.86], [0.4, 0.46, 0.76], [0.92, 0.88, 1], 0xd88fb4, 0x5560a8, 0x1c2668),
      night: palette([0.46, 0.62, 0.84], [0.24, 0.34, 0.58], [0.8, 0.88, 1], 0x24587a, 0x14244e, 0x060c2c),
    },
    weather: { colour: 0xffffff, count: 2200, size: [0.1, 0.1], velocity: [1.5, -3.5, 0.5], flutter: 0.8 },
    props: FJORD_PROPS,
    wildAt,
    house: cabin,
    animals: [reindeer, iceBear],
    creatures: { draugr, huldra, trollKing },
  },
  music: {
    harmonics: [1, 0.6, 0.3, 0.34, 0.14, 0.16, 0.05, 0.06],
    airs: [
      {
        title: 'Lights over the Water',
        barPulses: 6,
        beatPulses: 2,
        pulseSeconds: 0.46,
        parts: readIn(
          SCALE,
          'e4 c B | A3 G A2 | c2 e2 g2 | e6 | a3 g e2 | d e c4 | B2 c B G2 | A6',
          'a4 g a | e3 d e2 | g2 e c d2 | B6 | c2 d2 e2 | g3 e c2 | B c B2 G2 | A6',
        ),
      },
    ],
    marches: [
      {
        title: 'The Draugr Dance',
        barPulses: 12,
        beatPulses: 4,
        pulseSeconds: 0.13,
        parts: readIn(
          SCALE,
          'A3 c e4 e2 d2 | c3 B A4 G4 | A3 c e4 g2 a2 | e4 d2 c2 B4 | A3 c e4 e2 d2 | c3 d e4 a4 | g2 e2 c2 B2 G4 | A4 A8',
          'a3 g a4 e4 | g3 e g4 d4 | e3 d c2 d2 e4 | B4 c2 B2 G4 | a3 g a4 e4 | g3 a g2 e2 d4 | c2 e2 B4 G4 | A4 A8',
        ),
      },
    ],
  },
};
