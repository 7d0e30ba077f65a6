import type { Trace } from '../../harness/battle.ts';
import { CELL_STEPS, TOLERANCE_STEPS, type CodecFactory, type Column } from './codec.ts';
import { unzigzag, VarintStream, zigzag } from './varints.ts';

type Units = Trace[number]['units'];

/** A velocity above this, in steps a snapshot, is a new occupant of the slot, and predicts nothing. */
const MAX_VELOCITY_STEPS = 512;
const MAX_BYTES_PER_SLOT = 64;

/**
 * One end of the codec. A message is a bit mask of the slots whose position is sent, then a varint pair of zigzag
 * deltas for each of those, in cells. Each other column follows as a list of slot gaps and values that ends in zero.
 */
class Endpoint {
  /** In cells. */
  readonly x: Int32Array;
  readonly z: Int32Array;
  readonly values: Uint16Array[];
  /** In cells a snapshot. They stay zero without prediction. */
  private readonly vx: Int32Array;
  private readonly vz: Int32Array;

  constructor(
    private readonly slots: number,
    private readonly cell: number,
    private readonly columns: readonly Column[],
    private readonly predicts: boolean,
  ) {
    [this.x, this.z, this.vx, this.vz] = [0, 1, 2, 3].map(() => new Int32Array(slots));
    this.values = columns.map(() => new Uint16Array(slots));
  }

  encodePositions(units: Units, bytes: Uint8Array): VarintStream {
    const { slots, cell, x, z, vx, vz } = this;
    const out = new VarintStream(bytes, (slots + 7) >> 3);
    const toleranceSquared = cell === 1 ? 0 : TOLERANCE_STEPS ** 2;
    bytes.fill(0, 0, out.offset);
    for (let slot = 0; slot < slots; slot++) {
      const errorX = units.x[slot] - (x[slot] + vx[slot]) * cell;
      const errorZ = units.z[slot] - (z[slot] + vz[slot]) * cell;
      if (!units.alive[slot] || errorX * errorX + errorZ * errorZ <= toleranceSquared) {
        this.advance(slot, 0, 0);
        continue;
      }
      const dx = Math.round(errorX / cell) | 0;
      const dz = Math.round(errorZ / cell) | 0;
      bytes[slot >> 3] |= 1 << (slot & 7);
      out.writePair(zigzag(dx), zigzag(dz));
      this.advance(slot, dx, dz);
    }
    return out;
  }

  encodeColumns(units: Units, out: VarintStream): void {
    for (let index = 0; index < this.columns.length; index++) {
      const source = units[this.columns[index]];
      const sent = this.values[index];
      for (let slot = 0, last = -1; slot < sent.length; slot++) {
        if (source[slot] === sent[slot]) continue;
        out.write(slot - last);
        out.write((sent[slot] = source[slot]));
        last = slot;
      }
      out.write(0);
    }
  }

  decode(bytes: Uint8Array): void {
    const input = new VarintStream(bytes, (this.slots + 7) >> 3);
    for (let slot = 0; slot < this.slots; slot++) {
      if (bytes[slot >> 3] & (1 << (slot & 7)))
        this.advance(slot, unzigzag(input.readPair()), unzigzag(input.second));
      else this.advance(slot, 0, 0);
    }
    for (const values of this.values)
      for (let slot = -1, gap = input.read(); gap > 0; gap = input.read())
        values[(slot += gap)] = input.read();
  }

  private advance(slot: number, dx: number, dz: number): void {
    const moveX = this.vx[slot] + dx;
    const moveZ = this.vz[slot] + dz;
    this.x[slot] += moveX;
    this.z[slot] += moveZ;
    if (!this.predicts) return;
    const isJump = (Math.abs(moveX) + Math.abs(moveZ)) * this.cell > MAX_VELOCITY_STEPS;
    this.vx[slot] = isJump ? 0 : moveX;
    this.vz[slot] = isJump ? 0 : moveZ;
  }
}

const createCodec =
  (predicts: boolean): CodecFactory =>
  (trace, precision, columns) => {
    const [slots, cell] = [trace[0].units.alive.length, CELL_STEPS[precision]];
    const [sender, receiver] = [0, 1].map(() => new Endpoint(slots, cell, columns, predicts));
    const buffer = new Uint8Array(slots * MAX_BYTES_PER_SLOT);
    return {
      transmit(index) {
        const out = sender.encodePositions(trace[index].units, buffer);
        const positionBits = out.offset * 8;
        sender.encodeColumns(trace[index].units, out);
        receiver.decode(buffer.subarray(0, out.offset));
        return positionBits;
      },
      read: (column, slot) =>
        column === 'x' || column === 'z'
          ? receiver[column][slot] * cell
          : receiver.values[columns.indexOf(column)][slot],
    };
  };

/** Sends how far each unit has moved since the last snapshot. */
export const quantisedDelta = createCodec(false);

/** Sends how far each unit is from where its last velocity would have taken it (dead reckoning). */
export const predictiveDelta = createCodec(true);
