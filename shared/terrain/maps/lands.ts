import { clamp } from '../../netcode/clamp.ts';
import { length, MAP_METRES, MAP_MIDDLE } from '../../rules/scale.ts';
import type { LandName } from '../../rules/settings.ts';
import type { Point } from '../mesh.ts';
import { metresFromRoads } from './generator.ts';
import { around, type Layout } from './layouts.ts';

export const LANDFORM_OF: Record<LandName, Layout['landform']> = {
  highlands: undefined,
  fjords: 'fjords',
  desert: 'dunes',
  terraces: 'terraces',
};

const POOL = { metres: 10, awayMetres: 20 };

/** The pool of an oasis: beside its field, on the side that is farthest from any way. */
function poolBeside({ roads, clearingMetres }: Layout, field: Point): Layout['lochs'][number] {
  const onMap = (metres: number): number => clamp(metres - MAP_MIDDLE, 8, MAP_METRES - 8);
  const room = ({ x, z }: Point): number =>
    Math.min(metresFromRoads(roads, x, z, 1), length(x - MAP_MIDDLE, z - MAP_MIDDLE) - clearingMetres);
  const sides = Array.from({ length: 8 }, (_, side) => around(side / 8, POOL.awayMetres));
  const places = sides.map(({ x, z }) => ({ x: onMap(field.x + x), z: onMap(field.z + z) }));
  const best = places.reduce((one, other) => (room(other) > room(one) ? other : one));
  return { ...best, acrossMetres: POOL.metres, downMetres: POOL.metres };
}

/** Half of the fields, rounded up, and richer for it. Each has a pool, and there is no other water. */
function withOases(layout: Layout): Layout {
  const everyOther = (isNear: boolean): Layout['fields'] =>
    layout.fields.filter((field) => field.yield <= 1 === isNear).filter((_, index) => index % 2 === 0);
  const fields = [...everyOther(true), ...everyOther(false).map((field) => ({ ...field, yield: 3 }))];
  return { ...layout, fields, lochs: fields.map((field) => poolBeside(layout, field)) };
}

/** A glen's layout, as it would be in another land. */
export function inLand(layout: Layout, land: LandName): Layout {
  if (land === 'highlands') return layout;
  const moved = { ...layout, landform: LANDFORM_OF[land] };
  if (land === 'terraces') return { ...moved, riseMetres: Math.max(6, Math.min(8, layout.riseMetres)) };
  return land === 'desert' ? withOases(moved) : moved;
}
