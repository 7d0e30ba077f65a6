import { progress } from '../harness/report.ts';
import { quantile, round } from '../harness/statistics.ts';
import type { Table } from '../harness/table.ts';
import { FAIR, ONE_WAY_MS, ROUGH, runBattle, type Guest } from './workload.ts';

/** A large battle, as a guest with a camera receives it. */
export interface Viewed {
  units: number;
  view: keyof typeof VIEWS;
  onScreen: number;
  kbits: number;
  errorPixelsP99: number;
  ticksPerSecond: number;
  successorSeconds: number;
}

const [USUAL_METRES, FARTHEST_METRES] = [66, 190];
const VIEWS = {
  usual: { title: 'Usual', ...FAIR, cameraMetres: USUAL_METRES },
  close: { title: 'Close, at 25 m', ...FAIR, cameraMetres: 25 },
  far: { title: 'Far, at 110 m', ...FAIR, cameraMetres: 110 },
  farthest: { title: 'Farthest, at 190 m', ...FAIR, cameraMetres: FARTHEST_METRES },
  rough: { title: 'Usual, rough', ...ROUGH, cameraMetres: USUAL_METRES },
  lossy: {
    title: 'Usual, 20% loss',
    conditions: { delayMs: ONE_WAY_MS, loss: 0.2 },
    cameraMetres: USUAL_METRES,
  },
} satisfies Record<string, Guest & { title: string }>;

export function measureViewed(units: number, seconds: number): Viewed[] {
  progress(`${units} units, with a camera`);
  const all = Object.keys(VIEWS) as Viewed['view'][];
  const views = units > 4096 ? all : all.filter((view) => ['usual', 'farthest', 'lossy'].includes(view));
  const { guests } = runBattle(
    units,
    seconds,
    views.map((view) => ({ ...VIEWS[view], draws: true })),
  );
  return guests.map(({ kbits, accuracy, snapshotsPerSecond, successorSeconds }, index) => ({
    units,
    view: views[index],
    onScreen: Math.round(accuracy.pixels.length / accuracy.frames),
    kbits: round(kbits.direct),
    errorPixelsP99: round(quantile(accuracy.pixels, 0.99), 2),
    ticksPerSecond: round(snapshotsPerSecond),
    successorSeconds: round(successorSeconds, 0),
  }));
}

export const viewedTable = (viewed: Viewed[]): Table => ({
  caption: 'A Great Battle as it is played, with a 1080p camera on the front:',
  rows: [
    ['Units', 'Zoom', 'On screen', 'kbit/s', 'Error, p99, px', 'Ticks applied a second', 's to a checkpoint'],
    ...viewed.map(({ units, view, ...figures }) => [units, VIEWS[view].title, ...Object.values(figures)]),
  ],
});
