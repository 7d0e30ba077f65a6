import * as v from 'valibot';
import { MAP_METRES } from '../../rules/scale.ts';
import { LANDFORM_NAMES, type Layout } from './layouts.ts';

// A Layout that comes from a file or another player. The counts bound the time that its terrain takes to build.

/** As JSON. */
export const MAX_LAYOUT_LENGTH = 8192;

const between = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(min), v.maxValue(max));
const upTo = <Item>(max: number, item: v.GenericSchema<Item>, min = 0): v.GenericSchema<Item[]> =>
  v.pipe(v.array(item), v.minLength(min), v.maxLength(max));

/** Whatever stands at a place needs some room around it. */
const coordinate = between(8, MAP_METRES - 8);
const place = { x: coordinate, z: coordinate };
const metres = between(1, MAP_METRES);
const circle = { ...place, metres };
const way = upTo(16, v.object(circle), 1);

const LAYOUT = v.object({
  seed: v.pipe(between(0, 0xffffffff), v.integer()),
  clearingMetres: between(16, MAP_METRES),
  riseMetres: between(0, 32),
  rimMetres: v.optional(between(0, 32)),
  roads: upTo(8, way),
  tracks: v.optional(upTo(8, way)),
  landform: v.optional(v.picklist(LANDFORM_NAMES)),
  fields: upTo(8, v.object({ ...place, yield: v.pipe(between(0, 100), v.integer()) })),
  lochs: upTo(16, v.object({ ...place, acrossMetres: metres, downMetres: metres })),
  sides: v.optional(
    v.object({
      homes: upTo(2, v.object(circle), 2),
      camps: upTo(32, v.object({ ...circle, kind: v.string(), isGreat: v.boolean() })),
      lanes: upTo(16, way),
      tracks: upTo(64, way),
    }),
  ),
});

/** Null unless it is a valid Layout that has all that a mode needs. `own` is one of that mode's. */
export function readLayout(value: unknown, own: Layout): Layout | null {
  const { success, output } = v.safeParse(LAYOUT, value);
  if (!success || JSON.stringify(output).length > MAX_LAYOUT_LENGTH) return null;
  const shape = ({ roads, tracks = [], fields, sides }: Layout): string =>
    [roads.length > 0, tracks.length, fields.length > 0, sides?.camps.length].join();
  const hasKnownCamps = (output.sides?.camps ?? []).every(({ kind }) =>
    own.sides?.camps.some((camp) => camp.kind === kind),
  );
  return shape(output) === shape(own) && hasKnownCamps ? output : null;
}
