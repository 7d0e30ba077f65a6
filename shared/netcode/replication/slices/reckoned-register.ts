import type { ListPart } from '../schema.ts';
import { columnsOver, type AnySnapshot } from '../snapshot.ts';

/** What an update holds of its unit: the columns, the motion, or both. One that changes the occupant holds both. */
export const HAS_COLUMNS = 1;
export const HAS_MOTION = 2;
export const HAS_BOTH = HAS_COLUMNS | HAS_MOTION;

/** An update is these numbers, and then the register's columns from `alive` on, without X and Z, if it holds those. */
export const SLOT = 0;
export const HOLDS = 1;
export const X = 2;
export const Z = 3;
export const VX = 4;
export const VZ = 5;
export const PRECISION = 6;
export const ALIVE = 7;

export const updateSize = ({ names }: ListPart): number => ALIVE + names.length - 2;

/** Keeps the product of a velocity and an age within 32 bits. */
const MAX_RECKONED_TICKS = 0x7fff;

/** Not `clamp`, which V8 compiles for fractions. */
export const onMap = (steps: number): number => (steps < 0 ? 0 : steps > 0xffff ? 0xffff : steps);

/** Dead reckoning along one axis. A velocity is in sixteenths of a step a tick. */
export const reckon = (steps: number, velocity: number, ticks: number): number =>
  onMap(steps + ((Math.imul(velocity, ticks < MAX_RECKONED_TICKS ? ticks : MAX_RECKONED_TICKS) + 8) >> 4));

/** A register whose slots are of different ages. Each unit is taken to keep its velocity until its next update. */
export class ReckonedRegister {
  /** A unit's `x` and `z` are those of its `movedTick`. */
  readonly units: AnySnapshot['units'];
  readonly vx: Int16Array;
  readonly vz: Int16Array;
  /** Its last position on the move was rounded to 2 to this power, in steps. */
  readonly precision: Uint8Array;
  /** The ticks of the last updates that held its motion, and its columns. -1 before the first. */
  readonly movedTick: Int32Array;
  readonly changedTick: Int32Array;

  constructor(private readonly part: ListPart) {
    const { names, rows } = part;
    this.units = columnsOver(names, new Uint16Array(names.length * rows)) as AnySnapshot['units'];
    [this.vx, this.vz] = [new Int16Array(rows), new Int16Array(rows)];
    this.precision = new Uint8Array(rows);
    [this.movedTick, this.changedTick] = [new Int32Array(rows).fill(-1), new Int32Array(rows).fill(-1)];
  }

  /** Applies the updates of one tick, except where it holds later ones. So their order of arrival does not matter. */
  apply(tick: number, updates: Int32Array): void {
    const { movedTick, changedTick } = this;
    const { cells, x, z } = this.units;
    const [size, slots] = [updateSize(this.part), this.part.rows];
    for (let at = 0; at < updates.length; at += size) {
      const slot = updates[at + SLOT];
      if (updates[at + HOLDS] & HAS_COLUMNS && tick >= changedTick[slot]) {
        changedTick[slot] = tick;
        for (let from = at + ALIVE, to = slot; from < at + size; from++, to += slots)
          cells[to] = updates[from];
      }
      if (updates[at + HOLDS] & HAS_MOTION && tick >= movedTick[slot]) {
        movedTick[slot] = tick;
        x[slot] = updates[at + X];
        z[slot] = updates[at + Z];
        this.vx[slot] = updates[at + VX];
        this.vz[slot] = updates[at + VZ];
        this.precision[slot] = updates[at + PRECISION];
      }
    }
  }

  /** Fills in the columns of the update at `at`. */
  copyColumns(slot: number, updates: Int32Array, at: number): void {
    const { cells } = this.units;
    const [end, slots] = [at + updateSize(this.part), this.part.rows];
    for (let to = at + ALIVE, from = slot; to < end; to++, from += slots) updates[to] = cells[from];
  }

  /** A copy, with every unit where it is reckoned to be at `tick`. */
  at(tick: number): AnySnapshot['units'] {
    const { vx, vz, movedTick } = this;
    const units = columnsOver(this.part.names, this.units.cells.slice()) as AnySnapshot['units'];
    const { x, z } = units;
    for (let slot = 0; slot < x.length; slot++) {
      x[slot] = reckon(x[slot], vx[slot], tick - movedTick[slot]);
      z[slot] = reckon(z[slot], vz[slot], tick - movedTick[slot]);
    }
    return units;
  }

  /** Empties every slot that has had no update. */
  clearUnknown(): void {
    const { cells } = this.units;
    const slots = this.part.rows;
    for (let slot = 0; slot < slots; slot++)
      if (this.changedTick[slot] < 0) for (let at = slot; at < cells.length; at += slots) cells[at] = 0;
  }
}
