import { encode } from '../../shared/netcode/codec/codec.ts';
import { TO_MASTER } from '../../shared/protocol/messages.ts';
import { ticks } from '../../shared/rules/scale.ts';
import { runJob } from '../harness/processes.ts';
import { progress } from '../harness/report.ts';
import { median, quantile, ratioSpread, round, spread, sum, type Spread } from '../harness/statistics.ts';
import type { Precision } from './codecs/codec.ts';
import { CODECS, countPositionBits, type CodecName, type TimingJob } from './codecs/compare.ts';
import { responseTimes } from './response.ts';
import { runMelee, type Melee } from './skirmish.ts';
import { measureViewed, type Viewed } from './viewed.ts';
import { FAIR, ONE_WAY_MS, ROUGH, runBattle, type Guest, type Received, type Run } from './workload.ts';

const FULL = {
  secondsBySize: { 256: 90, 512: 20, 1024: 15, 2048: 20, 4096: 12 } as Record<number, number>,
  viewed: { sizes: [2048, 4096, 10_240], seconds: 20 },
  rateSeconds: 40,
  skirmishSeconds: 60,
  timing: { runs: 5, seconds: 40, passes: 8 },
};
const QUICK: typeof FULL = {
  secondsBySize: { 256: 3, 512: 2 },
  viewed: { sizes: [512], seconds: 2 },
  rateSeconds: 2,
  skirmishSeconds: 2,
  timing: { runs: 1, seconds: 3, passes: 2 },
};
const RATES = [10, 20, 30, 5];
const LOSSY: Guest = { conditions: { delayMs: ONE_WAY_MS, loss: 0.05 } };
const EXACT: Guest = { ...FAIR, profile: { exact: true } };
const PLAIN_BITS_PER_UNIT = 32;

/** The cost of one way to send positions. `kbits` is the guest's whole traffic, with these positions in place of ours. */
export interface Layout {
  bitsPerMovingUnit: number;
  kbits: number;
}

export interface Size {
  units: number;
  alive: number;
  moving: number;
  projectiles: number;
  kbits: number;
  roughKbits: number;
  service: string;
  parts: Received['parts'];
  /** `Glenhold` is as measured on the network, where a baseline is a round trip old. */
  layouts: Record<'Glenhold' | 'Plain, 4 bytes a unit' | '@colyseus/schema', Layout>;
  /** Every codec on the same trace, each snapshot against the one before. */
  codecs: Record<CodecName, Record<Precision, Layout>>;
}

interface Skirmish {
  alive: number;
  receivedKbits: Received['kbits'];
  sentKbits: Received['kbits'];
  longWaits: number;
  positionKbits: Melee['positionKbits'];
}

type Timing = Record<Precision, { micros: Spread; oursOverThis: Spread }>;

/** The benchmark's JSON. */
export interface WireResults {
  bitsPerMovingUnit: number;
  bitsVsQuantisedDelta: number;
  bitsVsPredictiveDelta: number;
  timeVsColyseus: number;
  codecTimes: Record<CodecName, Timing>;
  moveCommandBytes: number;
  kbits: Received['kbits'];
  exactKbits: number;
  kbpsAt256: number;
  kbpsAt256Exact: number;
  /** What a guest of a browser master receives, on the costlier of the direct route and the relay. */
  browserSkirmishKbps: number;
  sizes: Size[];
  viewed: Viewed[];
  rates: { rate: number; kbits: number; drawnP99Centimetres: number; worstJumpCentimetres: number }[];
  decodedCentimetres: { moving: number; atRest: number };
  responseMs: { median: number; worst: number };
  skirmish: Record<'dedicated' | 'hosted' | 'exact' | 'lossy', Skirmish>;
  resyncs: number;
}

const CODEC_NAMES = Object.keys(CODECS) as CodecName[];

const byCodec = <Value>(valueOf: (name: CodecName) => Value): Record<CodecName, Value> =>
  Object.fromEntries(CODEC_NAMES.map((name) => [name, valueOf(name)])) as Record<CodecName, Value>;

const byPrecision = <Value>(valueOf: (precision: Precision) => Value): Record<Precision, Value> => ({
  coarse: valueOf('coarse'),
  exact: valueOf('exact'),
});

const rounded = <Key extends string>(values: Record<Key, number>): Record<Key, number> =>
  Object.fromEntries(
    Object.entries<number>(values).map(([key, value]) => [key, round(value)]),
  ) as typeof values;

const centimetres = (metres: number): number => round(metres * 100);

const describeService = ({ accuracy }: Received): string =>
  `within ${round(accuracy.worstMoving * 100, 0)} cm`;

function summarise(units: number, seconds: number, run: Run): Size {
  const { trace, alive, moving, projectiles, moves } = run;
  const [fair, rough] = run.guests;
  const deltas = trace.length - 1;
  const layout = (bitsPerSnapshot: number): Layout => ({
    bitsPerMovingUnit: round((bitsPerSnapshot * deltas) / moves),
    kbits: round(
      fair.kbits.direct + (bitsPerSnapshot * trace.length - fair.positionBytes * 8) / seconds / 1000,
    ),
  });
  const codecs = byCodec((name) =>
    byPrecision((precision) => layout(countPositionBits(name, trace, precision) / deltas)),
  );
  return {
    ...rounded({
      units,
      alive,
      moving,
      projectiles,
      kbits: fair.kbits.direct,
      roughKbits: rough.kbits.direct,
    }),
    service: describeService(fair),
    parts: rounded(fair.parts),
    layouts: {
      Glenhold: layout((fair.positionBytes * 8) / trace.length),
      'Plain, 4 bytes a unit': layout(alive * PLAIN_BITS_PER_UNIT),
      '@colyseus/schema': codecs.colyseus.coarse,
    },
    codecs,
  };
}

function measureRates(seconds: number): WireResults['rates'] {
  progress('Snapshot rates');
  const { guests } = runBattle(256, seconds, [
    ...RATES.map((rate): Guest => ({ ...ROUGH, profile: { rate }, draws: true })),
    ...RATES.map((rate): Guest => ({ ...FAIR, profile: { rate } })),
  ]);
  return RATES.map((rate, index) => ({
    rate,
    kbits: round(guests[RATES.length + index].kbits.direct),
    drawnP99Centimetres: centimetres(quantile(guests[index].accuracy.drawn, 0.99)),
    worstJumpCentimetres: centimetres(quantile(guests[index].accuracy.jumps, 1)),
  }));
}

/** Each run of each codec has its own process, and the codecs alternate. */
async function timeCodecs(
  entry: string,
  { runs, ...plan }: typeof FULL.timing,
): Promise<WireResults['codecTimes']> {
  const samples = byCodec((): Record<Precision, number>[] => []);
  for (let run = 1; run <= runs; run++) {
    progress(`Codec time, run ${run} of ${runs}`);
    for (const codec of CODEC_NAMES)
      samples[codec].push(await runJob(entry, { codec, units: 256, ...plan } satisfies TimingJob));
  }
  return byCodec((name) =>
    byPrecision((precision) => {
      const [ours, theirs] = [samples.glenhold, samples[name]].map((all) => all.map((run) => run[precision]));
      return { micros: spread(theirs, 1), oursOverThis: ratioSpread(ours, theirs) };
    }),
  );
}

function measureSkirmish(seconds: number, isSuccessor: boolean, guest = FAIR): Skirmish {
  progress('Skirmish');
  const { alive, receivedKbits, sentKbits, longWaits, positionKbits } = runMelee(seconds, isSuccessor, guest);
  return {
    alive: round(alive),
    receivedKbits: rounded(receivedKbits),
    sentKbits: rounded(sentKbits),
    longWaits,
    positionKbits: rounded(positionKbits),
  };
}

/** A move order for 21 units in alternate slots, as one army's are in a Great Battle. */
function moveCommandBytes(): number {
  const units = Array.from({ length: 21 }, (_, index) => 40 + index * 2);
  const command = { type: 'move', units, queue: false, x: 40_000, z: 30_000 } as const;
  return encode(TO_MASTER, { type: 'command', number: 0, seenTick: ticks(600), command }).length;
}

/** `entry` is the URL of the module that serves timing jobs. */
export async function measureWire(entry: string, isQuick: boolean): Promise<WireResults> {
  const plan = isQuick ? QUICK : FULL;
  const codecTimes = await timeCodecs(entry, plan.timing);
  const guests: Received[] = [];
  const sizes = Object.entries(plan.secondsBySize).map(([units, seconds], index) => {
    progress(`${units} units`);
    const exact: Guest[] = index === 0 ? [EXACT] : [];
    const run = runBattle(Number(units), seconds, [FAIR, ROUGH, ...exact]);
    guests.push(...run.guests);
    return summarise(Number(units), seconds, run);
  });
  const [{ layouts, codecs }] = sizes;
  const [fair, , exact] = guests;
  const bitsVs = (peer: CodecName): number =>
    round(codecs.glenhold.coarse.bitsPerMovingUnit / codecs[peer].coarse.bitsPerMovingUnit, 2);
  const accuracies = [fair, exact].map(({ accuracy }) => accuracy);
  const response = responseTimes();
  const [dedicated, hosted] = [false, true].map((isSuccessor) =>
    measureSkirmish(plan.skirmishSeconds, isSuccessor),
  );
  return {
    bitsPerMovingUnit: layouts.Glenhold.bitsPerMovingUnit,
    bitsVsQuantisedDelta: bitsVs('quantisedDelta'),
    bitsVsPredictiveDelta: bitsVs('predictiveDelta'),
    timeVsColyseus: codecTimes.colyseus.coarse.oursOverThis.median,
    codecTimes,
    moveCommandBytes: moveCommandBytes(),
    kbits: rounded(fair.kbits),
    exactKbits: round(exact.kbits.direct),
    kbpsAt256: round(fair.kbits.direct),
    kbpsAt256Exact: round(exact.kbits.direct),
    browserSkirmishKbps: Math.max(hosted.receivedKbits.direct, hosted.receivedKbits.relay),
    sizes,
    viewed: plan.viewed.sizes.flatMap((units) => measureViewed(units, plan.viewed.seconds)),
    rates: measureRates(plan.rateSeconds),
    decodedCentimetres: {
      moving: centimetres(Math.max(...accuracies.map(({ worstMoving }) => worstMoving))),
      atRest: centimetres(Math.max(...accuracies.map(({ worstAtRest }) => worstAtRest))),
    },
    responseMs: { median: round(median(response), 0), worst: round(Math.max(...response), 0) },
    skirmish: {
      dedicated,
      hosted,
      exact: measureSkirmish(plan.skirmishSeconds, true, EXACT),
      lossy: measureSkirmish(Math.min(45, plan.skirmishSeconds), false, LOSSY),
    },
    resyncs: sum(guests.map(({ resyncs }) => resyncs)),
  };
}
