import { Decoder, Encoder, schema, t } from '@colyseus/schema';
import type { Trace } from '../../harness/battle.ts';
import { CELL_STEPS, type CodecFactory, type Column } from './codec.ts';

/**
 * An array for each column, with X and Z in one number. That is a byte a change smaller than the usual Schema for each
 * unit. The five columns that change only with a slot's occupant also share one number.
 */
const State = schema(
  {
    position: t.array('uint32'),
    occupant: t.array('uint32'),
    health: t.array('uint16'),
    target: t.array('uint16'),
    activity: t.array('uint8'),
  },
  'State',
);
const FIELDS = ['position', 'occupant', 'health', 'target', 'activity'] as const;
/** Where each column lies in `occupant`: its shift and its mask. */
const OCCUPANT = { alive: [0, 1], team: [1, 3], seat: [3, 7], generation: [6, 255], kind: [14, 255] };
Encoder.BUFFER_SIZE = 1 << 19;

type Field = (typeof FIELDS)[number];

function valueOf({ units }: Trace[number], field: Field, slot: number, cell: number): number {
  if (field === 'position')
    return Math.round(units.x[slot] / cell) * 0x10000 + Math.round(units.z[slot] / cell);
  if (field !== 'occupant') return units[field][slot];
  let packed = 0;
  for (const [column, [shift]] of Object.entries(OCCUPANT)) packed |= units[column as Column][slot] << shift;
  return packed;
}

/** For each snapshot, the changes to one field, as slot and value in turn. An empty slot keeps its last position. */
function changesOf(trace: Trace, field: Field, cell: number): number[][] {
  const values = new Uint32Array(trace[0].units.alive.length);
  return trace.map((snapshot) => {
    const changes: number[] = [];
    for (let slot = 0; slot < values.length; slot++) {
      if (field === 'position' && !snapshot.units.alive[slot]) continue;
      const value = valueOf(snapshot, field, slot, cell);
      if (value !== values[slot]) changes.push(slot, (values[slot] = value));
    }
    return changes;
  });
}

/** A game on Colyseus assigns only what changes, so the changes are found beforehand and only assigning is timed. */
export const colyseus: CodecFactory = (trace, precision, columns) => {
  const cell = CELL_STEPS[precision];
  const [state, mirror] = [new State(), new State()];
  const fields = (columns.length > 0 ? FIELDS : FIELDS.slice(0, 1)).map((field) => {
    state[field].push(...Array<number>(trace[0].units.alive.length).fill(0));
    return { array: state[field], changes: changesOf(trace, field, cell) };
  });
  const [encoder, decoder] = [new Encoder(state), new Decoder(mirror)];
  return {
    transmit(index) {
      for (const { array, changes } of fields) {
        const pairs = changes[index];
        for (let at = 0; at < pairs.length; at += 2) array[pairs[at]] = pairs[at + 1];
      }
      const patch = encoder.encode();
      decoder.decode(patch);
      encoder.discardChanges();
      return patch.length * 8;
    },
    read(column, slot) {
      if (column === 'x') return (mirror.position[slot] >>> 16) * cell;
      if (column === 'z') return (mirror.position[slot] & 0xffff) * cell;
      if (column === 'health' || column === 'target' || column === 'activity') return mirror[column][slot];
      const [shift, mask] = OCCUPANT[column];
      return (mirror.occupant[slot] >> shift) & mask;
    },
  };
};
