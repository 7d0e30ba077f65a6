import type { Spread } from './statistics.ts';

export type Cell = string | number | Spread;

export interface Table {
  caption: string;
  /** The first row is the heading. */
  rows: Cell[][];
}

/** An upper limit, a lower limit, or both. `atMost` and `atLeast` include the limit, and `under` does not. */
export interface Target {
  atLeast?: number;
  atMost?: number;
  under?: number;
}

/** Heads the three cells that `against` returns. */
export const TARGET_HEADING = ['Measured', 'Target', 'Result'];

export function formatCell(cell: Cell): string {
  if (typeof cell === 'string') return cell;
  if (typeof cell === 'number') return cell.toLocaleString('en-GB');
  return `${formatCell(cell.median)} (${formatCell(cell.least)} to ${formatCell(cell.most)})`;
}

function describe({ atLeast, atMost, under }: Target): string {
  if (under !== undefined) return `Under ${under}`;
  if (atLeast === atMost) return `${atMost}`;
  if (atLeast === undefined) return `At most ${atMost}`;
  return atMost === undefined ? `At least ${atLeast}` : `${atLeast} to ${atMost}`;
}

/** A target, and whether a measurement meets it. A spread is judged by its median. */
export function judge(measured: number | Spread, target?: Target): Cell[] {
  if (!target) return ['', ''];
  const value = typeof measured === 'number' ? measured : measured.median;
  const { atLeast = -Infinity, atMost = Infinity, under = Infinity } = target;
  return [describe(target), value >= atLeast && value <= atMost && value < under ? 'met' : '**missed**'];
}

export const against = (measured: number | Spread, target?: Target): Cell[] => [
  measured,
  ...judge(measured, target),
];

/** A Markdown table with aligned columns, under its caption. It is also what a terminal shows. */
export function toMarkdown({ caption, rows }: Table): string {
  const columns = rows[0].length;
  const cells = rows.map((row) =>
    Array.from({ length: columns }, (_, column) => formatCell(row[column] ?? '').replaceAll('|', '\\|')),
  );
  const widths = cells[0].map((_, column) => Math.max(3, ...cells.map((row) => row[column].length)));
  const [heading, ...body] = cells.map((row) => row.map((cell, column) => cell.padEnd(widths[column])));
  const lines = [heading, widths.map((width) => '-'.repeat(width)), ...body];
  return `${caption}\n\n${lines.map((row) => `| ${row.join(' | ')} |`).join('\n')}`;
}
