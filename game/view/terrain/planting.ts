import { seededRandom } from '../../../shared/netcode/random.ts';
import { FIELD_METRES } from '../../../shared/rules/economy.ts';
import { length, MAP_METRES, MAP_MIDDLE } from '../../../shared/rules/scale.ts';
import { WATER_LEVEL, type Point } from '../../../shared/terrain/mesh.ts';
import { ZONE_METRES } from '../../../shared/terrain/placement.ts';
import type { PropName } from '../models/props.ts';
import { coverAt } from './ground-cover.ts';
import { metresBeyond, noise, type Relief } from './relief.ts';

export interface Plant extends Point {
  name: PropName;
  yaw: number;
  size: number;
  /** The mix between its two tints, from 0 to 1. */
  shade: number;
}

/** Woods continue past the map's edge, to help hide it. */
const WOODS_BEYOND_METRES = 40;
const WILD_TRIES = 34_000;
const STONES_PER_ZONE = 7;

/** The prop for a position, given a random `roll` from 0 to 1. Nothing taller than a tuft stands on walkable ground. */
function wildAt(relief: Relief, x: number, z: number, roll: number): [PropName, size: number] | null {
  const fromOpen = relief.metresFromOpen(x, z);
  const wood = noise(x / 38 + 20, z / 38);
  const y = relief.heightAt(x, z);
  // The camera looks north by default, so a tree just south of open ground would hide units there.
  if (
    fromOpen > 5 &&
    relief.metresFromOpen(x, z - 7) > 3 &&
    y > WATER_LEVEL + 1.5 &&
    roll < (wood + 0.22) * 0.3
  ) {
    const kind = noise(x / 30, z / 30 - 60) + ((roll * 1000) % 0.7);
    return [kind > 0.85 ? 'birch' : kind > 0.55 ? 'pine' : 'fir', 1];
  }
  if (metresBeyond(x, z) > 0 || y < WATER_LEVEL - 0.5) return null;
  if (y < WATER_LEVEL + 0.35)
    return roll < 0.5 && wood > -0.2 ? ['reeds', 1] : roll > 0.9 ? ['boulder', 0.6] : null;
  const cover = coverAt(relief, x, z);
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

/** The best site for the ruin: a high hill in the north, where the camera faces by default. */
function ruinSite(relief: Relief): Point | undefined {
  const spots = Array.from({ length: 900 }, (_, at) => ({
    x: 30 + (at % 45) * 4.4,
    z: 16 + Math.floor(at / 45) * 4.4,
  }));
  const score = ({ x, z }: Point): number =>
    relief.heightAt(x, z) -
    length(...relief.slopeAt(x, z, 4)) * 25 -
    length(x - MAP_MIDDLE, z - MAP_MIDDLE) * 0.25;
  return spots.filter(({ x, z }) => relief.metresFromOpen(x, z) > 12).sort((a, b) => score(b) - score(a))[0];
}

/** Places every prop. A lower `density` keeps a prefix of the same plants, so the scenery matches across qualities. */
export function plant(relief: Relief, density: number): Plant[] {
  const { fields, spawnZones, camps, homes } = relief.terrain;
  const random = seededRandom(3);
  const plants: Plant[] = [];
  const put = (
    name: PropName,
    x: number,
    z: number,
    size: number,
    yaw = random() * 7,
    shade = random(),
  ): unknown => plants.push({ name, x, z, yaw, size, shade });
  const putAround = (name: PropName, { x, z }: Point, metres: number, yaw: number, size = 1): unknown =>
    put(name, x + Math.sin(yaw) * metres, z + Math.cos(yaw) * metres, size, yaw);

  const ruin = ruinSite(relief);
  if (ruin) put('ruin', ruin.x, ruin.z, 1, 0.3);
  for (let tries = 0; tries < WILD_TRIES * density; tries++) {
    const [x, z] = [0, 1].map(() => random() * (MAP_METRES + 2 * WOODS_BEYOND_METRES) - WOODS_BEYOND_METRES);
    const wild = wildAt(relief, x, z, random());
    if (wild && !(ruin && length(x - ruin.x, z - ruin.z) < 8))
      put(wild[0], x, z, wild[1] * (0.7 + random() * 0.6));
  }
  for (const field of fields) {
    for (let dz = -FIELD_METRES; dz <= FIELD_METRES; dz += 1.5) {
      for (let dx = -FIELD_METRES; dx <= FIELD_METRES; dx += density < 0.5 ? 1.1 : 0.55) {
        // A richer field stands taller and more golden.
        const [size, shade] = [
          0.62 + field.yield * 0.17 + random() * 0.2,
          (field.yield - 1) * 0.6 + random() * 0.4,
        ];
        if (length(dx, dz) < FIELD_METRES - 0.2)
          put('oats', field.x + dx, field.z + dz + random() * 0.3, size, random() * 7, shade);
      }
    }
    const away = Math.atan2(field.x - MAP_MIDDLE, field.z - MAP_MIDDLE);
    for (let rail = -3; rail <= 3; rail++) putAround('fence', field, FIELD_METRES + 0.6, away + rail * 0.27);
    for (const turn of [1.3, 1.55, -1.4]) putAround('stook', field, FIELD_METRES + 0.3, away + turn, 0.85);
  }
  for (const zone of spawnZones) {
    for (let stone = 0; stone < STONES_PER_ZONE; stone++)
      putAround(
        'menhir',
        zone,
        ZONE_METRES + 1,
        (stone / STONES_PER_ZONE) * 2 * Math.PI,
        0.85 + random() * 0.4,
      );
  }
  for (const camp of camps) {
    const { isGreat } = camp;
    put('hearth', camp.x, camp.z, 1);
    for (let post = 0; post < STONES_PER_ZONE; post += isGreat ? 1 : 2)
      putAround(
        isGreat ? 'menhir' : 'totem',
        camp,
        camp.metres * 0.85,
        (post / STONES_PER_ZONE) * 2 * Math.PI,
      );
  }
  for (const home of homes) {
    const away = Math.atan2(home.x - MAP_MIDDLE, home.z - MAP_MIDDLE);
    for (const turn of [-1, -0.5, 0, 0.5, 1]) putAround('tent', home, home.metres - 2, away + turn);
  }
  return plants;
}
