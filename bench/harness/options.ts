import { parseArgs } from 'node:util';

export interface Options {
  /** Print one JSON object in place of the tables. */
  json: boolean;
  /** A short run, which only shows that the benchmark works. */
  quick: boolean;
  /** Replace the benchmark's tables in the docs. */
  write: boolean;
  /** `wire`: redraw the chart. */
  chart: boolean;
  /** `balance` and `nights`: how many seeds, and which cases. */
  seeds?: string;
  cases?: string;
  /** `dedicated`: how many matches. */
  positionals: string[];
}

/** Throws on an unknown flag, and on `--write` for a partial run. */
export function parseOptions(args: string[]): Options {
  const flag = { type: 'boolean', default: false } as const;
  const text = { type: 'string' } as const;
  const { values, positionals } = parseArgs({
    args,
    options: { json: flag, quick: flag, write: flag, chart: flag, seeds: text, cases: text },
    allowPositionals: true,
  });
  if (values.write && (values.quick || values.cases !== undefined))
    throw new Error('--write needs a full run, so it cannot be used with --quick or --cases.');
  return { ...values, positionals };
}

/** The arguments after `npm run bench -- NAME`. */
export const commandLineArgs = (): string[] => process.argv.slice(3);

export function exitWith(message: string): never {
  console.error(message);
  process.exit(1);
}

/** This run's options. Exits if they are invalid, before anything is measured. */
export function readOptions(): Options {
  try {
    return parseOptions(commandLineArgs());
  } catch (error) {
    return exitWith((error as Error).message);
  }
}
