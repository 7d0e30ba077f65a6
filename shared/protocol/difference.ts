import { REGISTER_SLOTS } from '../rules/scale.ts';
import { BitWriter, Malformed, type BitStream } from './bit-stream.ts';
import { decode } from './codec.ts';
import { codePositions, noMotion, type Baseline } from './positions.ts';
import {
  BUILDING_FORMAT,
  checksum,
  emptySnapshot,
  MATCH_FIELDS,
  UNIT_FORMAT,
  type List,
  type ListFormat,
  type Snapshot,
} from './snapshot.ts';

/** One difference, coded. `result` is what its reader now holds. */
export interface Difference {
  result: Baseline;
  /** False if the checksum does not match the result, which must then not be used. */
  sound: boolean;
  positionBits: number;
}

const emptyBaseline = (tick: number): Baseline => ({
  ...emptySnapshot(tick),
  motion: noMotion(REGISTER_SLOTS),
});

/** A full snapshot is the difference from this. */
const NOTHING = emptyBaseline(-1);

/** Removals and spawns, then each changing column. Returns which slots have a new occupant. */
function codeList<Fixed extends string, Changing extends string>(
  stream: BitStream,
  format: ListFormat<Fixed, Changing>,
  base: List<NoInfer<Fixed | Changing>>,
  truth: List<NoInfer<Fixed | Changing>>,
  out: List<NoInfer<Fixed | Changing>>,
): Uint8Array {
  const slots = base.alive.length;
  const fixed = Object.keys(format.fixed) as Fixed[];
  const changing = Object.keys(format.changing) as Changing[];
  const columns = ['alive' as const, ...fixed, ...changing];
  for (const name of columns) out[name].set(base[name]);

  const isNew = new Uint8Array(slots);
  const replaced = (slot: number): boolean =>
    truth.alive[slot] !== base.alive[slot] ||
    (truth.alive[slot] === 1 && fixed.some((name) => truth[name][slot] !== base[name][slot]));
  for (let slot = 0; (slot = stream.nextMarked(slot, slots, replaced)) < slots; slot++) {
    for (const name of columns) out[name][slot] = 0;
    isNew[slot] = out.alive[slot] = stream.bits(truth.alive[slot], 1);
    if (isNew[slot])
      for (const name of fixed) out[name][slot] = format.fixed[name](stream, truth[name][slot]);
  }

  for (const name of changing) {
    const wanted = truth[name];
    const held = out[name];
    const differs = (slot: number): boolean => wanted[slot] !== held[slot];
    for (let slot = 0; (slot = stream.nextMarked(slot, slots, differs)) < slots; slot++) {
      if (!out.alive[slot]) throw new Malformed('an empty slot changes');
      held[slot] = format.changing[name](stream, wanted[slot]);
    }
  }
  return isNew;
}

function codeMatch(stream: BitStream, base: Snapshot, truth: Snapshot, out: Snapshot): void {
  Object.assign(out.match, base.match);
  const fields = MATCH_FIELDS.length;
  const differs = (index: number): boolean =>
    truth.match[MATCH_FIELDS[index]] !== base.match[MATCH_FIELDS[index]];
  for (let index = 0; (index = stream.nextMarked(index, fields, differs)) < fields; index++) {
    out.match[MATCH_FIELDS[index]] = stream.golomb(truth.match[MATCH_FIELDS[index]], 4);
  }
}

/** Both directions. When reading, `truth` is a stand-in whose values the stream ignores. */
function codeDifference(stream: BitStream, base: Baseline, truth: Snapshot, tick: number): Difference {
  const result = emptyBaseline(tick);
  codeMatch(stream, base, truth, result);
  codeList(stream, BUILDING_FORMAT, base.buildings, truth.buildings, result.buildings);
  const isNew = codeList(stream, UNIT_FORMAT, base.units, truth.units, result.units);
  const before = stream.position;
  codePositions(stream, base, truth, result, isNew);
  const positionBits = stream.position - before;
  const sum = checksum(result);
  return { result, sound: stream.bits(sum, 16) === sum, positionBits };
}

/** Codes `truth` against `base`, or whole if there is none. */
export function encodeDifference(base: Baseline | null, truth: Snapshot): Difference & { bytes: Uint8Array } {
  const writer = new BitWriter();
  return { ...codeDifference(writer, base ?? NOTHING, truth, truth.tick), bytes: writer.finish() };
}

/** Null if the bytes are malformed. `base` is never changed, so a bad difference harms nothing. */
export function decodeDifference(base: Baseline | null, tick: number, bytes: Uint8Array): Difference | null {
  return decode((stream) => codeDifference(stream, base ?? NOTHING, NOTHING, tick), bytes);
}
