import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { findChromium } from '../../scripts/support/programs.js';
import { commandLineArgs, readOptions } from './options.ts';
import { assertReleasedKeys, type BenchmarkName } from './released-keys.ts';
import { toMarkdown, type Table } from './table.ts';
import { writeBlock } from './write-docs.ts';

export interface Results {
  json: object;
  /** Dotted paths of the released keys that this run's options leave out. */
  skippedKeys?: string[];
  /** For the terminal, and for the benchmark's block in docs/performance.md. */
  tables: Table[];
  /** For the benchmark's block in README.md. */
  headline?: Table;
  usesBrowser?: boolean;
}

function describeMachine(usesBrowser: boolean): string {
  const cores = availableParallelism();
  const parts = [
    `${cores} ${cores === 1 ? 'core' : 'cores'} of ${cpus()[0].model.trim()}`,
    `Node ${process.versions.node}`,
  ];
  const chromium = usesBrowser && findChromium();
  if (chromium) {
    const banner = execFileSync(chromium, ['--version'], { encoding: 'utf8', stdio: 'pipe' });
    parts.push(`Chromium ${/\d+/.exec(banner)?.[0]}`);
  }
  return parts.join(', ');
}

/** Prints tables or, with `--json`, one object on the last line. With `--write`, also updates the docs. */
export async function report(name: BenchmarkName, results: Results): Promise<void> {
  const { json, skippedKeys, tables, headline, usesBrowser = false } = results;
  const options = readOptions();
  assertReleasedKeys(name, json, skippedKeys);
  const markdown = tables.map(toMarkdown).join('\n\n');
  console.log(options.json ? JSON.stringify(json) : `\n${markdown}`);
  if (!options.write) return;
  const command = ['npm run bench --', name, ...commandLineArgs().filter((arg) => arg !== '--json')].join(
    ' ',
  );
  const source = `Written by \`${command}\` on ${describeMachine(usesBrowser)}.`;
  await writeBlock('docs/performance.md', name, `${markdown}\n\n${source}`);
  if (headline) await writeBlock('README.md', name, `${toMarkdown(headline)}\n\n${source}`);
}

/** One line that rewrites itself on a terminal. It goes to stderr, to stay out of the results. */
export function progress(text: string): void {
  process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${text}` : `${text}\n`);
}
