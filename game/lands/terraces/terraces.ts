import { length } from '../../../shared/rules/scale.ts';
import { WATER_LEVEL } from '../../../shared/terrain/mesh.ts';
import { NOTE } from '../../audio/music/scale.ts';
import { readIn } from '../../audio/music/tunes.ts';
import type { LandLook, Site } from '../../view/land-look.ts';
import { palette } from '../../view/scene/lighting.ts';
import { glsl } from '../../view/scene/shading.ts';
import { noise } from '../../view/terrain/relief.ts';
import type { Land } from '../land.ts';
import { kappa, lantern, oni } from './creatures.ts';
import { buffalo, crane, teaHouse, TERRACE_PROPS } from './scenery.ts';

function wildAt(site: Site, roll: number): ReturnType<LandLook['wildAt']> {
  const { x, y, z, metresFromOpen } = site;
  const grove = noise(x / 30 + 20, z / 30);
  if (site.takesTree && roll < (grove - 0.2) * 0.4) {
    const kind = noise(x / 34, z / 34 - 60);
    return [kind > 0.35 ? 'bamboo' : kind < -0.55 ? 'maple' : 'blossom', 1];
  }
  const cover = site.cover();
  if (!cover) return null;
  if (y < WATER_LEVEL + 0.35) return roll < 0.4 ? ['reeds', 1] : null;
  if (metresFromOpen > 0 && metresFromOpen < 5 && roll < 0.13)
    return [roll < 0.006 ? 'torii' : roll < 0.085 ? 'lanternPole' : 'stoneLantern', 1];
  if (site.takesTree && metresFromOpen < 10 && roll < 0.035) return ['blossom', 1];
  if (cover.crag > 0) return metresFromOpen > 0 && metresFromOpen < 7 && roll > 0.8 ? ['stack', 0.8] : null;
  if (Math.max(cover.stubble, cover.blight, cover.shingle, cover.path) > -0.4) return null;
  if (Math.max(cover.bracken, cover.heather) > 0) return roll > 0.3 ? ['rice', 1.2] : null;
  if (roll > 0.98) return ['azalea', metresFromOpen > 0 ? 1.5 : 0.8];
  return roll > 0.92 ? ['flowers', 1] : roll > 0.7 ? ['grass', 1] : null;
}

/** Five notes, with a minor third and a minor sixth. The tunes leave out the other two. */
const SCALE = { ...NOTE, c: (NOTE.A * 6) / 5, f: (NOTE.A * 8) / 5 };

export const TERRACES: Land = {
  look: {
    // Grass, with a stone path. The bracken is a flooded paddy, and the heather young rice.
    ground: {
      base: 0x62a456,
      meadow: 0x72b05c,
      bracken: 0x8fcfd0,
      heather: 0xb2d650,
      path: 0xbcb4a6,
      stubble: 0xc9a04c,
      blight: 0x7d6a9a,
      shingle: 0xa9b08e,
      crag: 0x679257,
    },
    moveCovers(_cover, relief, x, z) {
      const level = Math.min((0.5 - length(...relief.slopeAt(x, z, 1))) * 6, relief.metresFromOpen(x, z) - 6);
      return { bracken: level, heather: Math.min(level, noise(x / 19, z / 19 + 40) * 6) };
    },
    // A dry-stone wall half way up each step, and a crop of its own on each level, so that a player can see which ground is the higher.
    groundShader: /* glsl */ `
      float level = place.y / 1.4;
      float aboveWall = (fract(level) - 0.5) * 1.4 / max(length(rounded.xz) / rounded.y, 0.1);
      float pixel = clamp(fwidth(aboveWall), 0.01, 0.2);
      float planted = clamp(-(max(max(growth.w, bare.x), max(bare.z, max(growth.y, growth.z))) + 0.3) * sharp, 0.0, 1.0);
      float crop = mod(floor(level + 0.5), 3.0);
      vec3 tint = crop < 0.5 ? vec3(1.34, 1.12, 0.9) : crop < 1.5 ? vec3(0.9, 1.04, 1.12) : vec3(1.12, 1.12, 0.86);
      float rows = sin(dot(place.xz, crop < 0.5 ? vec2(4.0, 1.5) : crop < 1.5 ? vec2(-1.5, 4.0) : vec2(3.0, -3.0)));
      tint *= 1.0 + 0.05 * rows * min(1.0, sharp * 0.2);
      tint = mix(tint, vec3(0.72, 0.8, 0.84), rock);
      tint *= 1.0 - 0.22 * step(aboveWall, 0.0) * smoothstep(-1.5, -0.3, aboveWall);
      vec2 stone = floor(place.xz * 1.3 + fray);
      vec3 wall = ${glsl(0xb9b29c)} * (0.82 + 0.2 * fract(sin(dot(stone, vec2(12.9, 78.2))) * 437.5)) * (1.0 - 0.25 * rock);
      float isWall = 1.0 - smoothstep(-1.0, 1.0, (abs(aboveWall) - 0.34 * (1.0 - 0.6 * rock)) / pixel);
      colour = mix(colour, mix(colour * tint, wall, isWall), planted);`,
    water: [0x9ad8c4, 0x3a9a94, 0x27707c],
    light: {
      dawn: palette([1.16, 1, 0.94], [0.62, 0.6, 0.8], [1.02, 0.98, 0.98], 0xffdcd0, 0xecd0e0, 0x9ab0e0),
      day: palette([1.1, 1.06, 0.94], [0.58, 0.68, 0.8], [1, 1, 1], 0xfff0dc, 0xd0e4e6, 0x74b0e0),
      dusk: palette([1.22, 0.94, 0.8], [0.58, 0.54, 0.76], [1, 0.88, 0.88], 0xff9a86, 0xa878b0, 0x4a3e94),
      night: palette([0.74, 0.72, 1], [0.4, 0.42, 0.68], [0.88, 0.84, 1], 0x5a4490, 0x26205a, 0x0e0c34),
    },
    weather: { colour: 0xffc4dc, count: 900, size: [0.16, 0.09], velocity: [3, -1.4, 1], flutter: 1.8 },
    props: TERRACE_PROPS,
    wildAt,
    house: teaHouse,
    animals: [crane, buffalo],
    creatures: { lantern, kappa, oni },
  },
  music: {
    harmonics: [1, 0.18, 0.2, 0.05, 0.04],
    airs: [
      {
        title: 'Petals on the Paddy',
        barPulses: 8,
        beatPulses: 2,
        pulseSeconds: 0.4,
        parts: readIn(
          SCALE,
          'e4 f2 e2 | c2 B2 A4 | B3 c e2 a2 | f2 e6 | a3 f e2 c2 | e f e2 c2 B2 | c3 B A2 B2 | A8',
          'a6 f2 | e2 f a f4 | e3 c B2 c2 | e8 | f2 a2 f e c2 | B4 c2 e2 | c2 B6 | A8',
        ),
      },
    ],
    marches: [
      {
        title: 'Lanterns up the Hill',
        barPulses: 8,
        beatPulses: 4,
        pulseSeconds: 0.15,
        parts: readIn(
          SCALE,
          'A2 A2 B c e2 | f2 e2 c2 e2 | a2 f e f2 e2 | c B c2 B4 | A2 A2 B c e2 | f2 a2 f2 e2 | c e c B A2 B2 | A4 A4',
          'a2 a2 f e f2 | a2 f2 e4 | f2 f2 e c e2 | f2 e2 B4 | c2 e2 f2 a2 | f e c2 e2 c2 | B2 c B A2 B2 | A4 A4',
        ),
      },
    ],
  },
};
