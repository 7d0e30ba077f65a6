import { writeFileSync } from 'node:fs';
import { exitWith, readOptions } from '../harness/options.ts';
import { isJobProcess, serveJob } from '../harness/processes.ts';
import { report } from '../harness/report.ts';
import { drawChart } from './chart.ts';
import { timeCodec } from './codecs/compare.ts';
import { measureWire } from './measure.ts';
import { bandwidthByCodec, headline, tables } from './tables.ts';

async function main(): Promise<void> {
  const { quick, write, chart } = readOptions();
  if (quick && chart) exitWith('--chart needs a full run, so it cannot be used with --quick.');
  const results = await measureWire(import.meta.url, quick);
  await report('wire', { json: results, tables: tables(results), headline: headline(results) });
  if (!write && !chart) return;
  const sizes = results.sizes.map(({ units }) => units);
  writeFileSync('docs/bandwidth.svg', drawChart(sizes, bandwidthByCodec(results.sizes)));
}

await (isJobProcess() ? serveJob(timeCodec) : main());
