import { encode } from '../../shared/protocol/codec.ts';
import { TO_MASTER } from '../../shared/protocol/messages.ts';
import { ticks } from '../../shared/rules/scale.ts';
import { report, round } from '../report.ts';
import { colyseus, ours, timeSideBySide } from './codecs.ts';
import { runBattle } from './workload.ts';

/** Long enough for several checkpoints to trickle through. */
const SECONDS = 180;
const PLAIN_BYTES_PER_UNIT = 4;

const run = runBattle(SECONDS, { delayMs: 50 });
const rough = runBattle(SECONDS, { delayMs: 75, loss: 0.05 });
const [ourMicros, colyseusMicros] = timeSideBySide(run.trace, [ours, colyseus(false)]);

/** The same battle, were its positions to take these bytes and all else to stay. */
const withPositions = (bytes: number): { bitsPerMovingUnit: number; kbits: number } => ({
  bitsPerMovingUnit: round((bytes * 8) / run.moves),
  kbits: round(run.kbits.direct + ((bytes - run.positionBytes) * 8) / SECONDS / 1000),
});
const layouts = {
  Glenhold: withPositions(run.positionBytes),
  'Plain, 4 bytes a unit': withPositions(run.alive * run.trace.length * PLAIN_BYTES_PER_UNIT),
  '@colyseus/schema': withPositions(colyseus(true)(run.trace).bytes),
};

// Every other slot, as in a Great Battle, where the two armies alternate in the register.
const units = Array.from({ length: 21 }, (_, index) => 40 + index * 2);
const move = { type: 'move', units, x: 40_000, z: 30_000 } as const;
const figures = {
  bitsPerMovingUnit: layouts.Glenhold.bitsPerMovingUnit,
  timeVsColyseus: round(ourMicros / colyseusMicros, 2),
  moveCommandBytes: encode(TO_MASTER, { type: 'command', seenTick: ticks(600), command: move }).length,
  kbits: { direct: round(run.kbits.direct), turn: round(run.kbits.turn), relay: round(run.kbits.relay) },
  roughKbits: round(rough.kbits.direct),
  layouts,
  workload: { alive: round(run.alive), moving: round(run.moving), projectiles: round(run.projectiles) },
  resyncs: run.resyncs + rough.resyncs,
};

report(
  figures,
  [['Great Battle, 256 units, 10 Hz', 'average'], ...Object.entries(figures.workload)],
  [
    ['Positions as', 'bits per moving unit', 'kbit/s, direct'],
    ...Object.entries(layouts).map(([name, { bitsPerMovingUnit, kbits }]) => [
      name,
      bitsPerMovingUnit,
      kbits,
    ]),
  ],
  [
    ['IP bytes at the guest, 100 ms round trip', 'kbit/s'],
    ...Object.entries(figures.kbits),
    ['direct, at 150 ms and 5% loss', figures.roughKbits],
  ],
  [
    ['Also', ''],
    ['Encode and decode, µs a snapshot', round(ourMicros)],
    ['The same in @colyseus/schema', round(colyseusMicros)],
    ['A move order for 21 units, bytes', figures.moveCommandBytes],
    ['Resyncs', figures.resyncs],
  ],
);
