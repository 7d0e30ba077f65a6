import { writeFileSync } from 'node:fs';
import { encode } from '../../shared/netcode/codec/codec.ts';
import { TO_MASTER } from '../../shared/protocol/messages.ts';
import { ticks } from '../../shared/rules/scale.ts';
import { median, progress, quantile, report, round, type Row } from '../harness/report.ts';
import { drawChart } from './chart.ts';
import { colyseus, ours, timeSideBySide } from './codecs.ts';
import { responseTimes } from './response.ts';
import { runMelee } from './skirmish.ts';
import { FAIR, ROUGH, runBattle, type Guest, type Received, type Run } from './workload.ts';

const SECONDS_BY_SIZE = { 256: 90, 512: 20, 1024: 15, 2048: 20, 4096: 12 };
const PLAIN_BYTES_PER_UNIT = 4;
const RATES = [10, 20, 30];

const exact: Guest = { ...FAIR, profile: { exact: true } };
const drawing = RATES.map((rate): Guest => ({ ...ROUGH, profile: { rate }, draws: true }));

/** A battle's figures, beside what it would cost were its positions to take other bytes and all else to stay. */
function measure(
  units: number,
  seconds: number,
  more: Guest[] = [],
): Run & { units: number; layouts: Record<string, Record<string, number>> } {
  progress(`${units} units`);
  const run = runBattle(units, seconds, [FAIR, ROUGH, ...more]);
  const [fair] = run.guests;
  const withPositions = (bytes: number): Record<string, number> => ({
    bitsPerMovingUnit: round((bytes * 8) / run.moves),
    kbits: round(fair.kbits.direct + ((bytes - fair.positionBytes) * 8) / seconds / 1000),
  });
  const layouts = {
    Glenhold: withPositions(fair.positionBytes),
    'Plain, 4 bytes a unit': withPositions(run.alive * run.trace.length * PLAIN_BYTES_PER_UNIT),
    '@colyseus/schema': withPositions(colyseus(true)(run.trace).bytes),
  };
  return { ...run, units, layouts };
}

const runs = Object.entries(SECONDS_BY_SIZE).map(([units, seconds]) =>
  measure(Number(units), seconds, units === '256' ? [exact] : []),
);
const [usual] = runs;
const [fair, , exactly] = usual.guests;
const byRate = runBattle(256, 40, [
  ...drawing,
  ...RATES.map((rate): Guest => ({ ...FAIR, profile: { rate } })),
]).guests;
const [ourMicros, colyseusMicros] = timeSideBySide(usual.trace, [ours, colyseus(false)]);
const everyone = runs.flatMap(({ guests }) => guests).filter(({ tolerance }) => tolerance <= 1);
const centimetres = (metres: number): number => round(metres * 100);
const rounded = (values: Record<string, number>): Record<string, number> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, round(value)]));
const service = ({ tolerance, snapshotsPerSecond }: Received): string =>
  tolerance > 1 ? `backed off, ${round(snapshotsPerSecond)} Hz` : 'full';

// Every other slot, as in a Great Battle, where the two armies alternate in the register.
const units = Array.from({ length: 21 }, (_, index) => 40 + index * 2);
const move = { type: 'move', units, queue: false, x: 40_000, z: 30_000 } as const;
const response = responseTimes();
progress('Skirmish');
const [dedicated, hosted] = [false, true].map((isSuccessor) => runMelee(60, isSuccessor));
const figures = {
  bitsPerMovingUnit: usual.layouts.Glenhold.bitsPerMovingUnit,
  timeVsColyseus: round(ourMicros / colyseusMicros, 2),
  moveCommandBytes: encode(TO_MASTER, { type: 'command', seenTick: ticks(600), command: move }).length,
  kbits: rounded(fair.kbits),
  exactKbits: round(exactly.kbits.direct),
  sizes: runs.map(({ units, alive, moving, projectiles, layouts, guests: [passive, rough] }) => ({
    ...rounded({
      units,
      alive,
      moving,
      projectiles,
      kbits: passive.kbits.direct,
      roughKbits: rough.kbits.direct,
    }),
    service: [passive, rough].map(service).join('; '),
    parts: rounded(passive.parts),
    layouts,
  })),
  rates: RATES.map((rate, index) => ({
    rate,
    kbits: round(byRate[RATES.length + index].kbits.direct),
    drawnP99Centimetres: centimetres(quantile(byRate[index].accuracy.drawn, 0.99)),
    worstJumpCentimetres: centimetres(quantile(byRate[index].accuracy.jumps, 1)),
  })),
  decodedCentimetres: {
    moving: centimetres(Math.max(...everyone.map(({ accuracy }) => accuracy.worstMoving))),
    atRest: centimetres(Math.max(...everyone.map(({ accuracy }) => accuracy.worstAtRest))),
  },
  responseMs: { median: round(median(response), 0), worst: round(Math.max(...response), 0) },
  skirmish: Object.fromEntries(
    Object.entries({ dedicated, hosted }).map(([name, { alive, receivedKbits, sentKbits }]) => [
      name,
      { alive: round(alive), receivedKbits: rounded(receivedKbits), sentKbits: rounded(sentKbits) },
    ]),
  ),
  resyncs: runs.flatMap(({ guests }) => guests).reduce((sum, { resyncs }) => sum + resyncs, 0),
};

const names = Object.keys(usual.layouts);
if (process.argv.includes('--chart')) {
  const lines = names.map((name) => [name, runs.map(({ layouts }) => layouts[name].kbits)] as const);
  writeFileSync(
    'docs/bandwidth.svg',
    drawChart(
      runs.map(({ units }) => units),
      Object.fromEntries(lines),
    ),
  );
}
report(
  figures,
  [
    ['Units', 'alive', 'moving', 'projectiles', 'kbit/s', 'rough', 'service (fair; rough)'],
    ...figures.sizes.map((size) => Object.values(size).slice(0, 7) as Row),
  ],
  [
    ['Units', ...Object.keys(fair.parts)],
    ...runs.map(({ units, guests }) => [units, ...Object.values(rounded(guests[0].parts))]),
  ],
  [
    ['Positions as', 'bits per moving unit', ...runs.map(({ units }) => `kbit/s at ${units}`)],
    ...names.map((name) => [
      name,
      usual.layouts[name].bitsPerMovingUnit,
      ...runs.map(({ layouts }) => layouts[name].kbits),
    ]),
  ],
  [
    ['Snapshots a second', 'kbit/s', 'drawn error, rough, p99 cm', 'worst jump, cm'],
    ...figures.rates.map((each) => Object.values(each)),
  ],
  [
    ['Skirmish, six clicking 8 times a second', 'units', 'kbit/s received', 'kbit/s sent'],
    ...(
      [
        ['Dedicated master', dedicated, 'relay'],
        ['Browser master, on the relay', hosted, 'relay'],
        ['Browser master, direct', hosted, 'direct'],
      ] as const
    ).map(([name, { alive, receivedKbits, sentKbits }, route]) => [
      name,
      ...[alive, receivedKbits[route], sentKbits[route]].map((value) => round(value)),
    ]),
  ],
  [
    ['Also, at 256 units', ''],
    ['kbit/s through TURN; on the relay', `${figures.kbits.turn}; ${figures.kbits.relay}`],
    ['kbit/s with exact positions', figures.exactKbits],
    ['Encode and decode, µs a snapshot', round(ourMicros)],
    ['The same in @colyseus/schema', round(colyseusMicros)],
    ['A move order for 21 units, bytes', figures.moveCommandBytes],
    ['Worst decoded error, cm: moving; at rest', Object.values(figures.decodedCentimetres).join('; ')],
    ['Click to 10 cm drawn, ms: median; worst', Object.values(figures.responseMs).join('; ')],
    ['Resyncs', figures.resyncs],
  ],
);
