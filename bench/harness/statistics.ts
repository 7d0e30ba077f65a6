/** Adding zero turns -0 into 0. */
export const round = (value: number, digits = 1): number => Number(value.toFixed(digits)) + 0;

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export const mean = (values: readonly number[]): number => sum(values) / values.length;

export const quantile = (values: readonly number[], share: number): number =>
  Float64Array.from(values).sort()[Math.min(values.length - 1, Math.floor(values.length * share))];

export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** One measurement over several runs. */
export interface Spread {
  least: number;
  median: number;
  most: number;
}

export const spread = (values: readonly number[], digits = 2): Spread => ({
  least: round(quantile(values, 0), digits),
  median: round(median(values), digits),
  most: round(quantile(values, 1), digits),
});

/** Divides run by run, so that a slow period on the machine affects both sides of a ratio. */
export const ratioSpread = (ours: readonly number[], theirs: readonly number[]): Spread =>
  spread(ours.map((value, run) => value / theirs[run]));

/** The 95% Wilson interval of a share that is `hits` of `count`. */
export function wilson(hits: number, count: number): [least: number, most: number] {
  const squared = 1.96 ** 2;
  const reach = Math.sqrt(squared * ((hits * (count - hits)) / count + squared / 4));
  return [(hits + squared / 2 - reach) / (count + squared), (hits + squared / 2 + reach) / (count + squared)];
}

/** Half the width of the 95% interval of a mean. */
export function marginOf(values: readonly number[]): number {
  const middle = mean(values);
  return (
    1.96 * Math.sqrt(mean(values.map((value) => (value - middle) ** 2)) / Math.max(1, values.length - 1))
  );
}
