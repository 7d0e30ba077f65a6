import { seededRandom } from '../../../shared/netcode/random.ts';
import { FIELD_METRES } from '../../../shared/rules/economy.ts';
import { length, MAP_METRES, MAP_MIDDLE } from '../../../shared/rules/scale.ts';
import { WATER_LEVEL, type Point } from '../../../shared/terrain/mesh.ts';
import { ZONE_METRES } from '../../../shared/terrain/placement.ts';
import type { LandLook, Site } from '../land-look.ts';
import { coverAt } from './ground-cover.ts';
import { metresBeyond, type Relief } from './relief.ts';

export interface Plant extends Point {
  name: string;
  yaw: number;
  size: number;
  /** The mix between its two tints, from 0 to 1. */
  shade: number;
}

/** Woods continue past the map's edge, to help hide it. */
const WOODS_BEYOND_METRES = 40;
const WILD_TRIES = 34_000;
const STONES_PER_ZONE = 7;

function siteAt(look: LandLook, relief: Relief, x: number, z: number): Site {
  const [y, metresFromOpen] = [relief.heightAt(x, z), relief.metresFromOpen(x, z)];
  // The camera looks north by default, so a tree just south of open ground would hide units there.
  const takesTree = metresFromOpen > 5 && relief.metresFromOpen(x, z - 7) > 3 && y > WATER_LEVEL + 1.5;
  const isBare = metresBeyond(x, z) > 0 || y < WATER_LEVEL - 0.5;
  return { x, y, z, metresFromOpen, takesTree, cover: () => (isBare ? null : coverAt(look, relief, x, z)) };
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
export function plant(look: LandLook, relief: Relief, density: number): Plant[] {
  const { fields, spawnZones, camps, homes } = relief.terrain;
  const random = seededRandom(3);
  const plants: Plant[] = [];
  const put = (
    name: string,
    x: number,
    z: number,
    size: number,
    yaw = random() * 7,
    shade = random(),
  ): unknown => plants.push({ name, x, z, yaw, size, shade });
  const putAround = (name: string, { x, z }: Point, metres: number, yaw: number, size = 1): unknown =>
    put(name, x + Math.sin(yaw) * metres, z + Math.cos(yaw) * metres, size, yaw);

  const ruin = ruinSite(relief);
  if (ruin) put('ruin', ruin.x, ruin.z, 1, 0.3);
  for (let tries = 0; tries < WILD_TRIES * density; tries++) {
    const [x, z] = [0, 1].map(() => random() * (MAP_METRES + 2 * WOODS_BEYOND_METRES) - WOODS_BEYOND_METRES);
    const wild = look.wildAt(siteAt(look, relief, x, z), random());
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
