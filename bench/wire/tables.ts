import { round, type Spread } from '../harness/statistics.ts';
import { against, judge, TARGET_HEADING, type Cell, type Table, type Target } from '../harness/table.ts';
import type { Precision } from './codecs/codec.ts';
import type { CodecName } from './codecs/compare.ts';
import type { Size, WireResults } from './measure.ts';
import { viewedTable, type Viewed } from './viewed.ts';

const NO_RECOVERY = 'survive a lost packet, checksum its state, or make a unit at rest exact';

const PEERS: { name: CodecName; title: string; omits: string }[] = [
  { name: 'quantisedDelta', title: 'Quantised delta', omits: `Check its input, ${NO_RECOVERY}` },
  { name: 'predictiveDelta', title: 'Quantised delta, predicted', omits: `Check its input, ${NO_RECOVERY}` },
  { name: 'colyseus', title: '@colyseus/schema', omits: `Search for changes, ${NO_RECOVERY}` },
];
const PRECISIONS: [Precision, string][] = [
  ['coarse', '4 cm'],
  ['exact', 'exact'],
];

const isHeadlineSize = ({ units }: Size): boolean => [256, 2048, 4096].includes(units);

/** kbit/s at each size, all within 4 cm. Ours is as measured on the network. */
export const bandwidthByCodec = (sizes: Size[]): Record<string, number[]> => ({
  Glenhold: sizes.map(({ kbits }) => kbits),
  ...Object.fromEntries(
    PEERS.map(({ name, title }) => [title, sizes.map(({ codecs }) => codecs[name].coarse.kbits)]),
  ),
});

export function headline({ sizes, viewed }: WireResults): Table {
  const shown = sizes.filter(isHeadlineSize);
  const largest = viewed.findLast(({ view }) => view === 'usual');
  return {
    caption:
      `A guest who looks at the front of ${largest?.units.toLocaleString('en-GB')} units receives ${round(largest?.kbits ?? 0, 0)} kbit/s, ` +
      `and 99 in 100 units on screen are within ${largest?.errorPixelsP99} pixels. With the whole map held to 4 cm, in kbit/s with headers:`,
    rows: [
      ['Positions sent by', ...shown.map(({ units }) => `${units.toLocaleString('en-GB')} units`)],
      ...Object.entries(bandwidthByCodec(shown)).map(([title, kbits]) => [
        title,
        ...kbits.map((each) => round(each, 0)),
      ]),
    ],
  };
}

function bitsTable({ sizes }: WireResults): Table {
  const shown = sizes.filter(isHeadlineSize);
  const [{ codecs, layouts }] = shown;
  const plain = 'Plain, 4 bytes a unit';
  const ratio = (precision: Precision, bits: number): number =>
    round(codecs.glenhold[precision].bitsPerMovingUnit / bits, 2);
  return {
    caption: 'Positions on one trace. Bits and ratios are at 256 units:',
    rows: [
      [
        'Codec',
        'Precision',
        'Bits per moving unit',
        'Ours over it',
        ...shown.map(({ units }) => `kbit/s at ${units}`),
        'It does not',
      ],
      ...PRECISIONS.flatMap(([precision, label]) =>
        [{ name: 'glenhold', title: 'Glenhold', omits: '' } as const, ...PEERS].map(
          ({ name, title, omits }) => [
            title,
            label,
            codecs[name][precision].bitsPerMovingUnit,
            ratio(precision, codecs[name][precision].bitsPerMovingUnit),
            ...shown.map((size) => size.codecs[name][precision].kbits),
            omits,
          ],
        ),
      ),
      [
        plain,
        'exact',
        layouts[plain].bitsPerMovingUnit,
        ratio('exact', layouts[plain].bitsPerMovingUnit),
        ...shown.map((size) => size.layouts[plain].kbits),
        'Compress. It is calculated, not run',
      ],
    ],
  };
}

const timeTable = ({ codecTimes }: WireResults): Table => ({
  caption: 'Time to encode and decode a snapshot of 256 units:',
  rows: [
    ['Codec', 'Precision', 'µs', 'Ours over it', 'It does not'],
    ...PRECISIONS.flatMap(([precision, label]) => [
      ['Glenhold', label, codecTimes.glenhold[precision].micros],
      ...PEERS.map(({ name, title, omits }) => {
        const { micros, oursOverThis } = codecTimes[name][precision];
        return [title, label, micros, oursOverThis, omits];
      }),
    ]),
  ],
});

function targetsTable(results: WireResults): Table {
  const { sizes, kbits, rates, decodedCentimetres, responseMs } = results;
  const row = (title: string, measured: number | Spread, target?: Target, aim?: number): Cell[] => [
    title,
    ...against(measured, target),
    ...judge(measured, aim === undefined ? undefined : { atMost: aim }),
  ];
  const at = (units: number, rowOf: (size: Size) => Cell[]): Cell[][] =>
    sizes.filter((size) => size.units === units).map(rowOf);
  const viewed = (units: number, view: Viewed['view'], rowOf: (it: Viewed) => Cell[]): Cell[][] =>
    results.viewed.filter((it) => it.units === units && it.view === view).map(rowOf);
  const roughOverFair = (size: Size): Cell[] =>
    row(`Rough over fair, ${size.units} units`, round(size.roughKbits / size.kbits, 2), { atMost: 1.3 });
  return {
    caption: 'Against the targets, and the more ambitious aims:',
    rows: [
      ['Measure', ...TARGET_HEADING, 'Aim', 'Result'],
      row('256 units, kbit/s', kbits.direct, { atMost: 28.8 }, 20),
      row('The same through TURN', kbits.turn),
      row('The same on the relay', kbits.relay),
      row('The same with exact positions, direct', results.exactKbits, { atMost: 40 }, 32),
      ...at(2048, (size) => row('2048 units, kbit/s', size.kbits, { atMost: 256 })),
      ...at(4096, (size) => row('4096 units, kbit/s', size.kbits, undefined, 256)),
      ...viewed(10_240, 'usual', (it) =>
        row('10240 units, usual zoom, kbit/s', it.kbits, { atMost: 256 }, 128),
      ),
      ...viewed(10_240, 'usual', (it) =>
        row('Its error on screen, p99, px', it.errorPixelsP99, { atMost: 2 }, 1),
      ),
      ...viewed(10_240, 'farthest', (it) =>
        row('The same from farthest away', it.errorPixelsP99, { atMost: 2 }, 1),
      ),
      ...viewed(4096, 'lossy', (it) => [
        'Ticks applied a second, 4096 units, 20% loss',
        ...against(it.ticksPerSecond, { atLeast: 7.5 }),
        ...judge(it.ticksPerSecond, { atLeast: 9 }),
      ]),
      row('3v3 from a browser master, kbit/s', results.browserSkirmishKbps, { atMost: 64 }, 45),
      row(
        'Dedicated 3v3, 5% loss: waits over 150 ms in 45 s',
        results.skirmish.lossy.longWaits,
        { atMost: 3 },
        0,
      ),
      row("Bits over the quantised delta peer's", results.bitsVsQuantisedDelta, { atMost: 0.6 }, 0.4),
      ...at(256, roughOverFair),
      ...at(2048, roughOverFair),
      row('Bits per moving unit, on the network', results.bitsPerMovingUnit, { atMost: 8 }, 5),
      row(
        "Codec time over Colyseus's, 4 cm",
        results.codecTimes.colyseus.coarse.oursOverThis,
        { atMost: 0.75 },
        0.5,
      ),
      row(
        'A move order for 21 units in alternate slots, bytes',
        results.moveCommandBytes,
        { atMost: 32 },
        12,
      ),
      row('Worst decoded error when moving, cm', decodedCentimetres.moving, { atMost: 4 }),
      row('Worst decoded error at rest, cm', decodedCentimetres.atRest, { atLeast: 0, atMost: 0 }),
      row('Drawn error, p99, cm', rates[0].drawnP99Centimetres, { atMost: 25 }, 10),
      row('Click to 10 cm drawn at a 200 ms round trip, median ms', responseMs.median, { atMost: 100 }, 33),
      row('The same, worst', responseMs.worst, { atMost: 100 }),
      row('Resyncs', results.resyncs),
    ],
  };
}

const meleeRow = (
  title: string,
  melee: WireResults['skirmish']['hosted'],
  route: 'direct' | 'relay',
): Cell[] => [
  title,
  melee.alive,
  melee.receivedKbits[route],
  melee.positionKbits.sent,
  melee.sentKbits[route],
];

export function tables(results: WireResults): Table[] {
  const { dedicated, hosted } = results.skirmish;
  return [
    {
      caption:
        'A Great Battle with no camera reported, so that the whole map is held to 4 cm, and its kbit/s at the guest:',
      rows: [
        [
          'Units',
          'Alive',
          'Moving',
          'In flight',
          'Fair',
          'Rough',
          'Positions',
          'Launches',
          'Health, targets',
          'Fair positions are',
        ],
        ...results.sizes.map((size) => [
          ...[size.units, size.alive, size.moving, size.projectiles].map((count) => round(count, 0)),
          size.kbits,
          size.roughKbits,
          size.parts.positions,
          size.parts.launches,
          size.parts.health,
          size.service,
        ]),
      ],
    },
    viewedTable(results.viewed),
    bitsTable(results),
    timeTable(results),
    {
      caption:
        "256 units at each snapshot rate. The error is between what is drawn and the master's World, on the rough network:",
      rows: [
        ['Snapshots a second', 'kbit/s, fair', 'Error, p99, cm', 'Worst change of error in 1/30 s, cm'],
        ...results.rates.map((rate) => Object.values(rate)),
      ],
    },
    {
      caption: 'The busiest 3v3 Skirmish, for the player with the most traffic:',
      rows: [
        ['Master and route', 'Units', 'kbit/s received', 'Of that, positions', 'kbit/s sent'],
        meleeRow('Dedicated, WebSocket', dedicated, 'relay'),
        meleeRow('Dedicated, direct', dedicated, 'direct'),
        meleeRow('Browser, relay', hosted, 'relay'),
        meleeRow('Browser, direct', hosted, 'direct'),
        meleeRow('The same with exact positions', results.skirmish.exact, 'direct'),
        [
          'Within 4 cm, if each slice were coded against the last, acknowledged or not (calculated)',
          hosted.alive,
          round(hosted.receivedKbits.direct - hosted.positionKbits.sent + hosted.positionKbits.chained),
          hosted.positionKbits.chained,
          '',
        ],
      ],
    },
    targetsTable(results),
  ];
}
