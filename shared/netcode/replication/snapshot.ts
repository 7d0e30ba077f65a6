import { tableIn } from '../codec/columns.ts';
import { FNV_OFFSET, fnvMix, fold16 } from '../fnv.ts';
import type { FieldsPart, ListPart, Part, Schema, TablePart } from './schema.ts';

/** A column for each name, all of them views of `cells`. */
export type List<Name extends string> = Record<Name | 'cells', Uint16Array>;
export type Rows<Name extends string> = Record<Name | 'cells', Uint32Array>;

export type ValueOfPart<Of> =
  Of extends FieldsPart<infer Name>
    ? Record<Name, number>
    : Of extends TablePart<infer Name>
      ? Rows<Name>
      : Of extends ListPart<infer Name>
        ? List<Name>
        : never;

/** The state at one tick, at the precision of the wire format. An empty slot is zero in every column. */
export type SnapshotOf<Of extends Schema> = { tick: number } & { [Name in keyof Of]: ValueOfPart<Of[Name]> };

/** What every snapshot has, whatever its schema. */
export interface AnySnapshot {
  tick: number;
  units: List<'alive' | 'team' | 'seat' | 'generation' | 'x' | 'z'>;
}

/** A snapshot on the master, which also knows which units stand still. Those are sent exactly. */
export type SourceSnapshot<Snapshot extends AnySnapshot = AnySnapshot> = Snapshot & { resting: Uint8Array };

/** One part of a snapshot, for code that walks a schema. */
export const partIn = <Of extends Part>(snapshot: AnySnapshot, name: string, _part: Of): ValueOfPart<Of> =>
  (snapshot as unknown as Record<string, ValueOfPart<Of>>)[name];

export function columnsOver<Name extends string, Of extends Uint16Array | Uint32Array>(
  names: readonly Name[],
  cells: Of,
): Record<Name | 'cells', Of> {
  const rows = cells.length / names.length;
  const columns: Record<string, Of> = { cells };
  const { buffer, byteOffset, BYTES_PER_ELEMENT: size } = cells;
  // The constructor is quicker than `subarray`, and this runs for every snapshot at both ends.
  const View = size === 2 ? Uint16Array : Uint32Array;
  for (let index = 0; index < names.length; index++)
    columns[names[index]] = new View(buffer as ArrayBuffer, byteOffset + index * rows * size, rows) as Of;
  return columns;
}

export function emptySnapshot<Snapshot extends AnySnapshot>(
  schema: Schema,
  tick: number,
): SourceSnapshot<Snapshot> {
  const snapshot: Record<string, unknown> = { tick, resting: new Uint8Array(schema.units.rows) };
  for (const name in schema) {
    const part = schema[name];
    if (part.type === 'fields') {
      const fields: Record<string, number> = (snapshot[name] = {});
      for (const field of part.names) fields[field] = 0;
    } else {
      const size = part.names.length * part.rows;
      snapshot[name] = columnsOver(
        part.names,
        part.type === 'list' ? new Uint16Array(size) : new Uint32Array(size),
      );
    }
  }
  return snapshot as unknown as SourceSnapshot<Snapshot>;
}

/**
 * A snapshot of a state: each replicated column is copied from the state's column of the same name. The caller fills
 * in the rest: the register's positions, `resting`, and any column that the state does not have.
 */
export function copyState<Snapshot extends AnySnapshot>(
  schema: Schema,
  state: object,
  tick: number,
): SourceSnapshot<Snapshot> {
  const snapshot = emptySnapshot<Snapshot>(schema, tick);
  for (const name in schema) {
    const part = schema[name];
    if (part.type === 'fields') {
      const [from, to] = [
        (state as Record<string, Record<string, number>>)[name],
        partIn(snapshot, name, part),
      ];
      for (const field of part.names) to[field] = from[field] ?? 0;
      continue;
    }
    const [from, to] = [tableIn(state, name), partIn(snapshot, name, part)];
    for (const column of part.names) {
      const isPosition = name === 'units' && (column === 'x' || column === 'z');
      if (column in from && !isPosition) to[column].set(from[column]);
    }
    if (part.type !== 'list') continue;
    const { alive, generation } = to;
    for (let slot = 0; slot < part.rows; slot++) if (alive[slot] === 0) generation[slot] = 0;
  }
  return snapshot;
}

/** The slots of a list that are in use. */
export function living({ alive }: { alive: Uint16Array }): number[] {
  const slots: number[] = [];
  for (let slot = 0; slot < alive.length; slot++) if (alive[slot]) slots.push(slot);
  return slots;
}

export function isSameUnit({ units: a }: AnySnapshot, { units: b }: AnySnapshot, slot: number): boolean {
  return a.alive[slot] === 1 && b.alive[slot] === 1 && a.generation[slot] === b.generation[slot];
}

/** Hashes 16-bit cells two at a time. */
function mixPairs(start: number, cells: Uint16Array): number {
  let hash = start;
  for (let index = 1; index < cells.length; index += 2)
    hash = fnvMix(hash, cells[index - 1] | (cells[index] << 16));
  return cells.length % 2 === 1 ? fnvMix(hash, cells[cells.length - 1]) : hash;
}

function mixEach(start: number, numbers: ArrayLike<number>): number {
  let hash = start;
  for (let index = 0; index < numbers.length; index++) hash = fnvMix(hash, numbers[index]);
  return hash;
}

/** Sixteen bits of FNV-1a over everything in a snapshot. */
export function checksum(schema: Record<string, Part>, snapshot: AnySnapshot): number {
  let hash = fnvMix(FNV_OFFSET, snapshot.tick);
  for (const name in schema) {
    const part = schema[name];
    if (part.type === 'list') hash = mixPairs(hash, partIn(snapshot, name, part).cells);
    else if (part.type === 'table') hash = mixEach(hash, partIn(snapshot, name, part).cells);
    else hash = mixEach(hash, Object.values(partIn(snapshot, name, part)));
  }
  return fold16(hash);
}
