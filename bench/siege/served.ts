import { local } from '../../shared/master/receiver-profile.ts';
import { MAP_MIDDLE, ticks } from '../../shared/rules/scale.ts';
import { HeadlessMatch } from '../../shared/testing/headless-match.ts';
import { mean, quantile, round, sum } from '../harness/statistics.ts';
import { assertWorkload } from '../harness/workload.ts';
import { Accuracy, History } from '../wire/accuracy.ts';
import { IpCounter } from '../wire/ip-counter.ts';
import { cameraOnFront, FAIR } from '../wire/workload.ts';
import { createSiege, HEIGHT_TICK, SEATS, type Job } from './workload.ts';

/** Each player looks at the outer wall on a side of their own, from the usual distance. The host is the first. */
const VIEWS = [
  { title: 'East wall', dx: 36, dz: 0, metres: 66 },
  { title: 'North wall', dx: 0, dz: -36, metres: 66 },
  { title: 'West wall', dx: -36, dz: 0, metres: 66 },
  { title: 'South wall', dx: 0, dz: 36, metres: 66 },
];
const SPECTATOR = { title: 'The whole fort, from 150 m', dx: 0, dz: 0, metres: 150 };
const SETTLING_TICKS = ticks(5);

export interface Served {
  peakUnits: number;
  leastUnits: number;
  killsPerSecond: number;
  breaches: number;
  tickMs: Record<'mean' | 'p99', number>;
  guests: { title: string; onScreen: number; kbits: number; errorPixelsP99: number; snapshots: number }[];
}

/** The height of the last night, with a host and three guests. In the `far` part, the last guest looks from afar instead. */
export function measureServed({ part, units, seconds }: Job): Served {
  const world = createSiege(units);
  const match = new HeadlessMatch(world);
  const history = new History(world);
  const views = part === 'far' ? [...VIEWS.slice(0, -1), SPECTATOR] : VIEWS;
  const players = SEATS.map((seat) => {
    // The host's page gets a delay too, so that its decoding is not timed as the master's work.
    const player =
      seat === 0
        ? match.join(0, { delayMs: 1 }, {}, local(world.settings))
        : match.join(seat, FAIR.conditions);
    const camera = cameraOnFront(world, views[seat].metres);
    camera.lookAt({ x: MAP_MIDDLE + views[seat].dx, z: MAP_MIDDLE + views[seat].dz });
    player.replica.reportCamera(camera.report);
    return { ...player, title: views[seat].title, accuracy: new Accuracy(history, camera) };
  });
  const guests = players.slice(1);
  while (world.match.tick < HEIGHT_TICK - SETTLING_TICKS) match.tick();
  match.run(SETTLING_TICKS, () => history.record());

  const tickMs: number[] = [];
  const advance = match.master.advance.bind(match.master);
  match.master.advance = (): number => {
    const began = performance.now();
    const waitMs = advance();
    tickMs.push(performance.now() - began);
    return waitMs;
  };
  const counters = guests.map(({ masterLink }) => new IpCounter(masterLink, () => match.nowMs));
  const before = { ...world.match, snapshots: guests.map(({ replica }) => replica.counts.snapshots) };
  const alive = Array.from({ length: ticks(seconds) }, () => {
    match.tick();
    history.record();
    for (const { accuracy, replica } of guests) accuracy.recordDrawn(replica);
    return sum(world.units.alive);
  });
  const [kills, breaches] = [world.match.kills - before.kills, world.match.breaches - before.breaches];
  assertWorkload(
    kills > 0 && (breaches > 0 || seconds < 10) && !world.match.outcome,
    'towers firing and walls falling',
    {
      kills,
      breaches,
    },
  );
  return {
    peakUnits: Math.max(...alive),
    leastUnits: Math.min(...alive),
    killsPerSecond: round(kills / seconds, 0),
    breaches,
    tickMs: { mean: round(mean(tickMs)), p99: round(quantile(tickMs, 0.99)) },
    guests: guests.map(({ title, accuracy, replica }, index) => ({
      title,
      onScreen: Math.round(accuracy.pixels.length / accuracy.frames),
      kbits: round(counters[index].kbits(seconds).direct),
      errorPixelsP99: round(quantile(accuracy.pixels, 0.99), 2),
      snapshots: round((replica.counts.snapshots - before.snapshots[index]) / seconds),
    })),
  };
}
