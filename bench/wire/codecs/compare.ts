import { recordBattle, type Trace } from '../../harness/battle.ts';
import { COLUMNS, TOLERANCE_STEPS, type Codec, type Column, type Precision } from './codec.ts';
import { colyseus } from './colyseus.ts';
import { glenhold } from './glenhold.ts';
import { predictiveDelta, quantisedDelta } from './quantised-delta.ts';

export const CODECS = { glenhold, quantisedDelta, predictiveDelta, colyseus };
export type CodecName = keyof typeof CODECS;

/** Throws unless the decoder holds a snapshot: every live unit's position to the precision, and its columns exactly. */
export function assertDecoded(
  codec: Codec,
  { tick, units }: Trace[number],
  precision: Precision,
  columns: readonly Column[],
): void {
  const maxError = precision === 'exact' ? 0 : TOLERANCE_STEPS;
  for (let slot = 0; slot < units.alive.length; slot++) {
    const error = Math.hypot(codec.read('x', slot) - units.x[slot], codec.read('z', slot) - units.z[slot]);
    const isPlaced = !units.alive[slot] || error <= maxError;
    if (!isPlaced || columns.some((column) => codec.read(column, slot) !== units[column][slot]))
      throw new Error(`A codec decoded slot ${slot} wrongly at tick ${tick}.`);
  }
}

/** The bits of a trace's positions, with every decoded snapshot checked. The first is a full state, and is not counted. */
export function countPositionBits(name: CodecName, trace: Trace, precision: Precision): number {
  const codec = CODECS[name](trace, precision, []);
  let total = 0;
  trace.forEach((snapshot, index) => {
    const bits = codec.transmit(index);
    assertDecoded(codec, snapshot, precision, []);
    if (index > 0) total += bits;
  });
  return total;
}

export interface TimingJob {
  codec: CodecName;
  units: number;
  seconds: number;
  passes: number;
}

/** Microseconds to encode and decode a snapshot, in the fastest pass over the trace. Earlier passes warm up the JIT. */
export function timeCodec({ codec: name, units, seconds, passes }: TimingJob): Record<Precision, number> {
  const trace = recordBattle(units, seconds);
  function timePass(precision: Precision): number {
    const codec = CODECS[name](trace, precision, COLUMNS);
    codec.transmit(0);
    const began = performance.now();
    for (let index = 1; index < trace.length; index++) codec.transmit(index);
    const micros = ((performance.now() - began) * 1000) / (trace.length - 1);
    assertDecoded(codec, trace[trace.length - 1], precision, COLUMNS);
    return micros;
  }
  const fastest = (precision: Precision): number =>
    Math.min(...Array.from({ length: passes }, () => timePass(precision)));
  return { coarse: fastest('coarse'), exact: fastest('exact') };
}
