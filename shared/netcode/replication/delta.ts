import { LAUNCH_CONTEXTS } from '../../protocol/launches.ts';
import { SEAT_BITS } from '../../rules/scale.ts';
import type { MatchSettings } from '../../rules/settings.ts';
import {
  BUILDING_COLUMNS,
  BUILDING_FORMAT,
  checksum,
  emptySnapshot,
  listOver,
  MATCH_FIELDS,
  UNIT_COLUMNS,
  UNIT_FORMAT,
  type Snapshot,
} from '../../state/snapshot.ts';
import { initialProbabilities, RangeCoder, SIGNED, unlessMalformed } from '../codec/range-coder.ts';
import { within } from './column-formats.ts';
import { ListCodec } from './list-delta.ts';
import {
  codePositions,
  motionIn,
  POSITION_CONTEXTS,
  type Motion,
  type SourceSnapshot,
} from './position-delta.ts';
import { MAX_TOLERANCE, uniformTolerance, type Tolerances } from './tolerance.ts';

/** A snapshot that both ends hold, with all that they have learned on the way to it. Coding against it changes none of it. */
export interface Baseline extends Snapshot {
  motion: Motion;
  /** One block, so that a copy is one allocation: the odds of every context, then `motion`, then the register. */
  store: Uint16Array;
  eventProbabilities: Uint16Array;
}

/** One difference, coded. `result` is what its reader now holds. */
export interface Delta {
  result: Baseline;
  /** False if the checksum does not match the result, which must then not be used. */
  isValid: boolean;
  positionBits: number;
  /** The coarsest that it uses. */
  tolerance: number;
}

const UNIT_LIST = new ListCodec(UNIT_FORMAT);
const BUILDING_LIST = new ListCodec(BUILDING_FORMAT);

// The contexts of the first part: the fidelity, and then four runs of numbers.
const [NEAR_TOLERANCE, FAR_TOLERANCE, NUMBERS] = [0, 8, 16];
const MOST_NUMBERS = 32;
const RUN = 1 + MOST_NUMBERS + SIGNED;
// Where the other parts' contexts begin.
const UNITS = NUMBERS + 4 * RUN;
const POSITIONS = UNITS + UNIT_LIST.contexts;
const BUILDINGS = POSITIONS + POSITION_CONTEXTS;

/** The memory that a Baseline has to itself. */
export type Memory = Pick<Baseline, 'store' | 'units' | 'motion'>;

function memoryIn(store: Uint16Array, slots: number): Memory {
  const { buffer, length } = store;
  const first = length - UNIT_COLUMNS.length * slots;
  return {
    store,
    units: listOver(UNIT_COLUMNS, new Uint16Array(buffer, 2 * first)),
    motion: motionIn(buffer, 2 * (first - 3 * slots), slots),
  };
}

/** A copy of a baseline's, for a difference to change. A `spare` saves allocating one. */
function copyOf({ store, units }: Memory, spare?: Memory): Memory {
  spare?.store.set(store);
  return spare ?? memoryIn(store.slice(), units.alive.length);
}

/** A full snapshot is the difference from this. */
export function noBaseline(settings: MatchSettings): Baseline & SourceSnapshot {
  const empty = emptySnapshot(settings, -1);
  const slots = empty.units.alive.length;
  const contexts = BUILDINGS + (empty.buildings.alive.length > 0 ? BUILDING_LIST.contexts : 0);
  const store = initialProbabilities(contexts + (3 + UNIT_COLUMNS.length) * slots).fill(0, contexts);
  return {
    ...empty,
    ...memoryIn(store, slots),
    eventProbabilities: initialProbabilities(LAUNCH_CONTEXTS),
    resting: new Uint8Array(slots),
  };
}

function codeTolerances(coder: RangeCoder, wanted: Tolerances): Tolerances {
  const near = within(coder.symbol(NEAR_TOLERANCE, 3, wanted.near), MAX_TOLERANCE);
  const far = within(coder.symbol(FAR_TOLERANCE, 3, wanted.far), MAX_TOLERANCE);
  if (near === far) return uniformTolerance(near);
  const seat = coder.raw(SEAT_BITS, wanted.seat);
  return {
    near,
    far,
    seat,
    focusX: coder.raw(6, wanted.focusX),
    focusZ: coder.raw(6, wanted.focusZ),
  };
}

/** Returns `base` itself if none of them changes. */
function codeNumbers(coder: RangeCoder, run: number, base: number[], source: number[]): number[] {
  const context = NUMBERS + run * RUN;
  const changes = source.some((value, index) => value !== base[index]);
  if (base.length === 0 || !coder.flag(context, changes)) return base;
  return base.map((was, index) => {
    if (!coder.flag(context + 1 + (index % MOST_NUMBERS), source[index] !== was)) return was;
    return within(was + coder.signed(context + 1 + MOST_NUMBERS, source[index] - was), 0x3fffffff);
  });
}

function codeMatch(coder: RangeCoder, base: Snapshot['match'], source: Snapshot['match']): Snapshot['match'] {
  const were = Object.values(base);
  const numbers = codeNumbers(coder, 0, were, Object.values(source));
  if (numbers === were) return base;
  const match = { ...base };
  for (let index = 0; index < numbers.length; index++) match[MATCH_FIELDS[index]] = numbers[index];
  return match;
}

/** Both directions. When reading, `truth` and `wanted` are stand-ins whose values the coder ignores. */
function codeDelta(
  coder: RangeCoder,
  base: Baseline,
  { store, units, motion }: Memory,
  source: SourceSnapshot,
  tick: number,
  wanted: Tolerances,
): Delta {
  const tolerances = codeTolerances(coder, wanted);
  const match = codeMatch(coder, base.match, source.match);
  const holds = codeNumbers(coder, 1, base.holds, source.holds);
  const tallies = codeNumbers(coder, 2, base.tallies, source.tallies);
  const skirmish = codeNumbers(coder, 3, base.skirmish, source.skirmish);

  let { buildings } = base;
  const sites = buildings.alive.length;
  coder.firstContext = BUILDINGS;
  if (sites > 0 && BUILDING_LIST.codeAny(coder, buildings.cells, source.buildings.cells, sites)) {
    buildings = listOver(BUILDING_COLUMNS, buildings.cells.slice());
    BUILDING_LIST.code(coder, buildings.cells, source.buildings.cells, sites);
  }

  coder.firstContext = UNITS;
  const slots = base.units.alive.length;
  if (UNIT_LIST.codeAny(coder, units.cells, source.units.cells, slots)) {
    UNIT_LIST.code(coder, units.cells, source.units.cells, slots);
  }

  coder.firstContext = POSITIONS;
  const result: Baseline = {
    tick,
    match,
    holds,
    tallies,
    skirmish,
    units,
    buildings,
    motion,
    store,
    eventProbabilities: base.eventProbabilities,
  };
  const before = coder.position;
  codePositions(coder, tick - base.tick, source, result, UNIT_LIST.isNew, tolerances);
  const positionBits = coder.position - before;
  const sum = checksum(result);
  return { result, isValid: coder.raw(16, sum) === sum, positionBits, tolerance: tolerances.far };
}

/** `spare` is an earlier result that nobody needs any more. */
export function encodeDelta(
  base: Baseline,
  source: SourceSnapshot,
  tolerances: Tolerances,
  spare?: Memory,
): Delta & { bytes: Uint8Array } {
  const memory = copyOf(base, spare);
  const coder = new RangeCoder(null, memory.store);
  const { result, positionBits } = codeDelta(coder, base, memory, source, source.tick, tolerances);
  return { result, isValid: true, positionBits, tolerance: tolerances.far, bytes: coder.finish() };
}

const EXACT = uniformTolerance(0);

/** Null if the bytes are malformed. `base` is never changed, so a bad difference harms nothing. */
export function decodeDelta(
  base: Baseline,
  nothing: SourceSnapshot,
  tick: number,
  bytes: Uint8Array,
): Delta | null {
  const memory = copyOf(base);
  return unlessMalformed(() =>
    codeDelta(new RangeCoder(bytes, memory.store), base, memory, nothing, tick, EXACT),
  );
}
