export type Row = (string | number)[];

export const round = (value: number, digits = 1): number => Number(value.toFixed(digits));

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export const quantile = (values: readonly number[], share: number): number =>
  Float64Array.from(values).sort()[Math.min(values.length - 1, Math.floor(values.length * share))];

export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** Tables for people or, with `--json`, one object on the last line. Each table's first row is its heading. */
export function report(figures: object, ...tables: Row[][]): void {
  if (process.argv.includes('--json')) return console.log(JSON.stringify(figures));
  for (const rows of tables) {
    const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
    const pad = (cell: Row[number], column: number): string =>
      column === 0 ? String(cell).padEnd(widths[0]) : String(cell).padStart(widths[column]);
    console.log(`\n${rows.map((row) => row.map(pad).join('   ')).join('\n')}`);
  }
}

/** One line that rewrites itself on a terminal. It goes to stderr, to keep out of the results. */
export function progress(text: string): void {
  process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${text}` : `${text}\n`);
}
