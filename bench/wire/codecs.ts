import { Decoder, Encoder, schema, t } from '@colyseus/schema';
import { USUAL_SETTINGS } from '../../shared/modes/registry.ts';
import {
  decodeDelta,
  encodeDelta,
  noBaseline,
  type Baseline,
} from '../../shared/netcode/replication/delta.ts';
import type { SourceSnapshot } from '../../shared/netcode/replication/position-delta.ts';
import { uniformTolerance } from '../../shared/netcode/replication/tolerance.ts';

/** Encodes and decodes a trace. Returns the bytes that passed, and the X that the reader ends with for each slot. */
export type Carry = (trace: readonly SourceSnapshot[]) => { bytes: number; lastX: number[] };

/** 4 cm, in steps. */
const TOLERANCE_STEPS = 10;

export const ours: Carry = (trace) => {
  const nothing = noBaseline({ ...USUAL_SETTINGS, mode: 'battle', units: trace[0].units.alive.length });
  const tolerances = uniformTolerance(1);
  let sent: Baseline = nothing;
  let held: Baseline = nothing;
  let bytes = 0;
  for (const snapshot of trace) {
    const delta = encodeDelta(sent, snapshot, tolerances);
    sent = delta.result;
    held = decodeDelta(held, nothing, snapshot.tick, delta.bytes)?.result ?? nothing;
    bytes += delta.bytes.length;
  }
  return { bytes, lastX: [...held.units.x] };
};

/** Both coordinates share one field, which is the smallest that this library can make a position. */
const Unit = schema({ xz: t.uint32(), health: t.uint16(), target: t.uint16(), occupant: t.uint16() }, 'Unit');
const State = schema({ units: t.array(Unit) }, 'State');
Encoder.BUFFER_SIZE = 1 << 19;

/** With `positionsOnly`, nothing else ever changes, so that its bytes are those of the positions. */
export const colyseus =
  (positionsOnly: boolean): Carry =>
  (trace) => {
    const [state, mirror] = [new State(), new State()];
    const rows = Array.from(
      trace[0].units.alive,
      () => new Unit({ xz: 0, health: 0, target: 0, occupant: 0 }),
    );
    state.units.push(...rows);
    const [encoder, decoder] = [new Encoder(state), new Decoder(mirror)];
    let bytes = 0;
    for (const { units } of trace) {
      rows.forEach((row, slot) => {
        row.xz = units.x[slot] * 0x10000 + units.z[slot];
        if (positionsOnly) return;
        row.health = units.health[slot];
        row.target = units.target[slot];
        row.occupant = (units.generation[slot] << 8) | (units.kind[slot] << 3) | units.seat[slot];
      });
      const patch = encoder.encode();
      decoder.decode(patch);
      encoder.discardChanges();
      bytes += patch.length;
    }
    return { bytes, lastX: mirror.units.map((row) => row.xz >>> 16) };
  };

/** The quickest of several turns each, taken alternately, in microseconds a snapshot. */
export function timeSideBySide(trace: readonly SourceSnapshot[], carriers: Carry[]): number[] {
  const best = carriers.map(() => Infinity);
  for (let turn = 0; turn < 5; turn++) {
    carriers.forEach((carry, index) => {
      const began = performance.now();
      const { lastX } = carry(trace);
      best[index] = Math.min(best[index], ((performance.now() - began) * 1000) / trace.length);
      if (trace[trace.length - 1].units.x.some((x, slot) => !(Math.abs(x - lastX[slot]) <= TOLERANCE_STEPS)))
        throw new Error('A codec lost the positions.');
    });
  }
  return best;
}
