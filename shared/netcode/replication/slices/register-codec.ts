import type { RangeCoder } from '../../codec/range-coder.ts';
import type { ColumnFormat } from '../column-formats.ts';
import type { ListPart } from '../schema.ts';
import type { AnySnapshot, SourceSnapshot } from '../snapshot.ts';
import { AGE_CLASSES, ageClass, MOTION_CONTEXTS, MotionCodec, type TrueMotion } from './motion-codec.ts';
import {
  ALIVE,
  HAS_BOTH,
  HAS_COLUMNS,
  HAS_MOTION,
  HOLDS,
  PRECISION,
  reckon,
  SLOT,
  updateSize,
  VX,
  VZ,
  X,
  Z,
  type ReckonedRegister,
} from './reckoned-register.ts';

/** What the writer wants to send in one tick. */
export interface Selection<Snapshot extends AnySnapshot> {
  source: SourceSnapshot<Snapshot>;
  /** An earlier snapshot, to measure velocities by. */
  previous: AnySnapshot;
  /** By slot: what its update must hold, or 0 for none; and the precision of its position. */
  holds: Uint8Array;
  precision: Int8Array;
  /** One more than the last slot with an update. */
  end: number;
}

// The contexts of the register. Those of its columns follow.
const IS_END = 0;
const IS_REPLACED = 2;
const IS_ALIVE = 3;
const COLUMNS = 5;
const MOTION = COLUMNS + 2;
const UPDATES = MOTION + 1;
const MOTION_CONTEXT = UPDATES + 4 * (1 + 6 * AGE_CLASSES);
const FIRST_COLUMN = MOTION_CONTEXT + MOTION_CONTEXTS;

/** Codes a slice's updates. They are in the register's order, with one flag for each slot in place of ids. */
export class RegisterCodec {
  readonly contexts: number;
  /** How many bits the last `code` spent on columns. */
  columnBits = 0;
  private readonly motion: MotionCodec;
  /** The register's columns after `alive`, the fixed ones first. */
  private readonly columns: { format: ColumnFormat; context: number }[];
  private readonly scratch: Int32Array;
  private readonly real: TrueMotion = { x: 0, z: 0, vx: 0, vz: 0, stops: 0, precision: 0 };

  constructor(private readonly part: ListPart) {
    this.motion = new MotionCodec(part.teams);
    let context = FIRST_COLUMN;
    this.columns = [...part.once, ...part.onChange].map((format) => {
      const placed = { format, context };
      context += part.teams * (3 + 2 * format.contexts);
      return placed;
    });
    this.contexts = context;
    this.scratch = new Int32Array(part.rows * updateSize(part));
  }

  code(
    coder: RangeCoder,
    register: ReckonedRegister,
    tick: number,
    selection: Selection<AnySnapshot>,
    fromSlot: number,
    maxBits: number,
    isFirst: number,
  ): Int32Array {
    const { movedTick, precision, vx, vz } = register;
    const { alive } = register.units;
    const { holds, end } = selection;
    const size = updateSize(this.part);
    let at = 0;
    let slot = fromSlot;
    this.motion.reset();
    this.columnBits = 0;
    for (let recent = 0, isFull = isFirst === 1 && coder.position >= maxBits; slot < alive.length; slot++) {
      const distance = +(precision[slot] >= 5) + +(precision[slot] >= 8);
      const isStill = +((vx[slot] | vz[slot]) === 0);
      const state =
        alive[slot] * (1 + (2 * distance + isStill) * AGE_CLASSES + ageClass(tick - movedTick[slot]));
      const isEnd = isFull || slot >= end;
      const isMarked = coder.bit(
        UPDATES + 4 * state + (recent & 2) + ((recent >> 3) & 1),
        +(isEnd || holds[slot] > 0),
      );
      recent = (recent << 1) | isMarked;
      if (isMarked === 0) continue;
      if (!this.codeUpdate(coder, register, tick, selection, slot, at, isEnd)) break;
      at += size;
      isFull = coder.position >= maxBits;
    }
    return this.scratch.slice(0, at);
  }

  /** False if the slot's mark stands for the end of the slice instead. */
  private codeUpdate(
    coder: RangeCoder,
    register: ReckonedRegister,
    tick: number,
    selection: Selection<AnySnapshot>,
    slot: number,
    at: number,
    isEnd: boolean,
  ): boolean {
    const { scratch: out, motion, real } = this;
    const { alive, team, x, z } = register.units;
    const source = selection.source.units.cells;
    const precision = register.precision[slot];
    const isQuiet = +(tick - register.changedTick[slot] > 64);
    const wanted = selection.holds[slot];
    const isReplaced = coder.isWriter && this.isReplaced(register.units.cells, source, slot);
    if (coder.isWriter) this.measure(selection, slot);
    const wantsPlain =
      !isEnd && !isReplaced && wanted === HAS_MOTION && real.stops === 0 && real.precision === precision;
    const isPlain =
      alive[slot] === 1 &&
      motion.codeIsPlain(coder, MOTION_CONTEXT, team[slot], precision, isQuiet, wantsPlain);
    out[at + SLOT] = slot;
    let holds = HAS_MOTION;
    if (!isPlain) {
      if (coder.flag(IS_END + alive[slot], isEnd)) return false;
      if (alive[slot] === 0 || coder.flag(IS_REPLACED, isReplaced)) {
        this.codeOccupant(coder, source, slot, at, alive[slot]);
        return true;
      }
      if (coder.flag(COLUMNS + isQuiet, (wanted & HAS_COLUMNS) > 0)) {
        holds = coder.flag(MOTION, wanted === HAS_BOTH) ? HAS_BOTH : HAS_COLUMNS;
        register.copyColumns(slot, out, at);
        this.codeColumns(coder, source, slot, at, 0);
      }
    }

    const age = tick - register.movedTick[slot];
    out[at + HOLDS] = holds;
    out[at + X] = reckon(x[slot], (out[at + VX] = register.vx[slot]), age);
    out[at + Z] = reckon(z[slot], (out[at + VZ] = register.vz[slot]), age);
    out[at + PRECISION] = precision;
    if (holds & HAS_MOTION)
      motion.codeCorrection(coder, MOTION_CONTEXT, out, at, slot, team[slot], age, isPlain, real);
    return true;
  }

  private isReplaced(was: Uint16Array, is: Uint16Array, slot: number): boolean {
    const { rows, once } = this.part;
    let difference = 0;
    for (let cell = slot; cell <= slot + once.length * rows; cell += rows) difference |= was[cell] ^ is[cell];
    return difference !== 0;
  }

  /** A slot's new occupant, or that it has none. */
  private codeOccupant(
    coder: RangeCoder,
    source: Uint16Array,
    slot: number,
    at: number,
    wasAlive: number,
  ): void {
    const { scratch: out } = this;
    out.fill(0, at + X, at + updateSize(this.part));
    out[at + HOLDS] = HAS_BOTH;
    out[at + ALIVE] = coder.bit(IS_ALIVE + wasAlive, source[slot]);
    if (out[at + ALIVE] === 0) return;
    this.codeColumns(coder, source, slot, at, 1);
    this.motion.codeNew(coder, MOTION_CONTEXT, out, at, out[at + ALIVE + 1], this.real);
  }

  /** The changing columns, after the fixed ones for a new occupant. The team is the first, and picks their contexts. */
  private codeColumns(coder: RangeCoder, source: Uint16Array, slot: number, at: number, isNew: number): void {
    const { scratch: out, columns } = this;
    const { rows: slots, once } = this.part;
    this.columnBits -= coder.position;
    for (let column = isNew === 1 ? 0 : once.length, changed = 2 * isNew; column < columns.length; column++) {
      const { format, context } = columns[column];
      const contexts = format.contexts | 0;
      const first = (context | 0) + out[at + ALIVE + 1] * (3 + 2 * contexts);
      const value = source[(column + 1) * slots + slot];
      const cell = at + ALIVE + 1 + column;
      if (column >= once.length && !coder.flag(first + changed, value !== out[cell])) continue;
      out[cell] = format.code(coder, first + 3 + isNew * contexts, value, out[cell], slot);
      changed ||= 1;
    }
    this.columnBits += coder.position;
  }

  private measure({ source, previous, precision }: Selection<AnySnapshot>, slot: number): void {
    const { real } = this;
    const { units } = previous;
    const ticks = source.tick - previous.tick;
    const isKnown =
      ticks > 0 && units.alive[slot] === 1 && units.generation[slot] === source.units.generation[slot];
    real.x = source.units.x[slot];
    real.z = source.units.z[slot];
    real.vx = isKnown ? (((real.x - units.x[slot]) << 4) / ticks) | 0 : 0;
    real.vz = isKnown ? (((real.z - units.z[slot]) << 4) / ticks) | 0 : 0;
    real.stops = source.resting[slot];
    real.precision = precision[slot];
  }
}
