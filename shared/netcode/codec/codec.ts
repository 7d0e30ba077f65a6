import { bitLength, BitReader, BitWriter, Malformed, unlessMalformed, type BitStream } from './bit-stream.ts';

/** Declares a format once, for its type, its writer and its reader. `value` is absent when reading. */
export type Codec<Value> = (stream: BitStream, value?: Value) => Value;
export type ValueOf<Of> = Of extends Codec<infer Value> ? Value : never;

// oxlint-disable-next-line typescript/no-explicit-any -- the only bound that every Codec meets
type Fields = Record<string, Codec<any>>;
type Struct<Of extends Fields> = { [Name in keyof Of]: ValueOf<Of[Name]> };
type Union<Of extends Record<string, Fields>> = {
  [Type in keyof Of]: { type: Type } & Struct<Of[Type]>;
}[keyof Of];

export const uint =
  (bits: number): Codec<number> =>
  (stream, value = 0) =>
    stream.bits(value, bits);

export const flag: Codec<boolean> = (stream, value) => stream.bits(value ? 1 : 0, 1) === 1;

/** A non-negative integer up to `max`. Values of about `order` bits are the cheapest. */
export const count =
  (order: number, max = Infinity): Codec<number> =>
  (stream, value = 0) => {
    const coded = stream.golomb(value, order);
    if (coded > max) throw new Malformed('a number is out of range');
    return coded;
  };

/** An index into a table of `size` rows. */
export const below =
  (size: number): Codec<number> =>
  (stream, value = 0) => {
    const coded = stream.bits(value, bitLength(size - 1));
    if (coded >= size) throw new Malformed('an index is out of range');
    return coded;
  };

export function oneOf<Name>(names: readonly Name[]): Codec<Name> {
  const index = below(names.length);
  return (stream, value) => names[index(stream, value === undefined ? 0 : names.indexOf(value))];
}

export function list<Item>(item: Codec<Item>, max: number, order = 0): Codec<Item[]> {
  const size = count(order, max);
  return (stream, value) => {
    const items: Item[] = [];
    for (let left = size(stream, value?.length); left > 0; left--)
      items.push(item(stream, value?.[items.length]));
    return items;
  };
}

/** How many integers are missing before each member of a set, in order. */
const gapsOf = (members: number[]): number[] =>
  [...new Set(members)]
    .sort((a, b) => a - b)
    .map((each, index, sorted) => each - (sorted[index - 1] ?? -1) - 1);

/** A set of integers below `limit`, coded as the gaps between them. It decodes sorted, without duplicates. */
export function set(limit: number): Codec<number[]> {
  const gaps = list(count(1, limit), limit, 3);
  return (stream, value) => {
    let last = -1;
    const members = gaps(stream, value && gapsOf(value)).map((gap) => (last += gap + 1));
    if (last >= limit) throw new Malformed('an index is out of range');
    return members;
  };
}

/** Bounds the work that a few bytes can ask of a reader. */
const MAX_REPEATS = 30;

/** The same as a `set`, but far smaller where its members are evenly spaced: each gap says how often it repeats. */
export function runLengthSet(limit: number): Codec<number[]> {
  const runs = list(struct({ gap: count(1, limit), repeats: count(0, MAX_REPEATS) }), limit, 1);
  return (stream, value = []) => {
    const given: ValueOf<typeof runs> = [];
    for (const gap of gapsOf(value)) {
      const run = given.at(-1);
      if (run?.gap === gap && run.repeats < MAX_REPEATS) run.repeats++;
      else given.push({ gap, repeats: 0 });
    }
    const members: number[] = [];
    for (const { gap, repeats } of runs(stream, given)) {
      const last = members.at(-1) ?? -1;
      if (last + (repeats + 1) * (gap + 1) >= limit) throw new Malformed('an index is out of range');
      for (let each = 1; each <= repeats + 1; each++) members.push(last + each * (gap + 1));
    }
    return members;
  };
}

export function bytes(max: number): Codec<Uint8Array> {
  const size = count(7, max);
  return (stream, value) => stream.bytes(value, size(stream, value?.length));
}

/** UTF-16 code units. */
export function text(max: number): Codec<string> {
  const units = list(uint(16), max, 4);
  return (stream, value) =>
    String.fromCharCode(
      ...units(
        stream,
        value?.split('').map((unit) => unit.charCodeAt(0)),
      ),
    );
}

type Values = Record<string, unknown>;

/** Writes the fields of `value`. When reading, there is no `value`, and the fields go into `into`. */
function fieldsOf(fields: Fields): (stream: BitStream, value: Values | undefined, into: Values) => Values {
  const [names, codecs] = [Object.keys(fields), Object.values(fields)];
  return (stream, value, into) => {
    for (let index = 0; index < names.length; index++) {
      if (value) codecs[index](stream, value[names[index]]);
      else into[names[index]] = codecs[index](stream);
    }
    return value ?? into;
  };
}

export function struct<Of extends Fields>(fields: Of): Codec<Struct<Of>> {
  const code = fieldsOf(fields);
  return (stream, value) => code(stream, value, {}) as Struct<Of>;
}

/** A tagged union of structs. The tag is `type`. */
export function union<Of extends Record<string, Fields>>(options: Of): Codec<Union<Of>> {
  const types = oneOf(Object.keys(options));
  const structs = Object.fromEntries(
    Object.entries(options).map(([type, fields]) => [type, fieldsOf(fields)]),
  );
  return (stream, value) => {
    const type = types(stream, value?.type as string | undefined);
    return structs[type](stream, value, { type }) as Union<Of>;
  };
}

export function encode<Value>(codec: Codec<Value>, value: Value): Uint8Array {
  const writer = new BitWriter();
  codec(writer, value);
  return writer.finish();
}

/** The value in `data`, or null if it is malformed. */
export function decode<Value>(codec: Codec<Value>, data: Uint8Array): Value | null {
  return unlessMalformed(() => {
    const reader = new BitReader(data);
    const value = codec(reader);
    reader.finish();
    return value;
  });
}
