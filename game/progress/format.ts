import * as v from 'valibot';

// A player's progress, as it is stored and exported. docs/formats.md describes it.

const FORMAT = 'glenhold.progress';
/** A hundred years of days fit in it. */
export const MAX_PROGRESS_BYTES = 1_000_000;

const NAME = v.pipe(v.string(), v.regex(/^[a-z][a-zA-Z]{0,31}$/));
const SCORE = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(1e9));

/** Names that this release does not know are kept, since a later one may have stored them. */
export const PROGRESS = v.object({
  format: v.literal(FORMAT),
  version: v.literal(1),
  /** By a mission's name. `stars` has a bit for the win, and then one for each feat. */
  missions: v.record(NAME, v.object({ stars: v.pipe(SCORE, v.maxValue(7)), best: SCORE })),
  unlocks: v.array(NAME),
  /** The best score of each daily challenge, by its date. */
  days: v.record(v.pipe(v.string(), v.isoDate()), SCORE),
});
export type Progress = v.InferOutput<typeof PROGRESS>;

export const NO_PROGRESS: Progress = { format: FORMAT, version: 1, missions: {}, unlocks: [], days: {} };

export const NEWER_PROGRESS = v.object({
  format: v.literal(FORMAT),
  version: v.pipe(v.number(), v.gtValue(1)),
});

function mergeRecords<Value>(
  one: Record<string, Value>,
  other: Record<string, Value>,
  better: (a: Value, b: Value) => Value,
): Record<string, Value> {
  const merged = Object.entries(other).map(
    ([key, value]) => [key, Object.hasOwn(one, key) ? better(one[key], value) : value] as const,
  );
  return { ...one, ...Object.fromEntries(merged) };
}

/** All that either has. Nothing is lowered. */
export const mergeProgress = (one: Progress, other: Partial<Progress>): Progress => ({
  ...NO_PROGRESS,
  missions: mergeRecords(one.missions, other.missions ?? {}, (a, b) => ({
    stars: a.stars | b.stars,
    best: Math.max(a.best, b.best),
  })),
  unlocks: [...new Set([...one.unlocks, ...(other.unlocks ?? [])])],
  days: mergeRecords(one.days, other.days ?? {}, Math.max),
});

/** The progress in a file, or a sentence that says why there is none. */
export async function readProgressFile(file: Blob): Promise<Progress | string> {
  if (file.size === 0) return 'This file is empty.';
  if (file.size > MAX_PROGRESS_BYTES)
    return 'This file is too large to be Glenhold progress, which is at most 1 MB.';
  const text = await file.text().catch(() => null);
  if (text === null) return 'This file cannot be read. Is it a folder, or has it been moved?';
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  const read = v.safeParse(PROGRESS, json.output);
  if (read.success) return read.output;
  if (v.is(NEWER_PROGRESS, json.output))
    return 'This progress is from a newer Glenhold. Reload the page, or import it on a newer server.';
  return text.includes(FORMAT) ? 'This progress file is damaged.' : 'This is not a Glenhold progress file.';
}
