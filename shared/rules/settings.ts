import { clamp } from '../netcode/clamp.ts';

export const SNAPSHOT_RATES = [5, 10, 20, 30] as const;
export const MAP_NAMES = ['pass', 'loch', 'hilltop', 'random'] as const;

/** What the host chose. Master and replica derive everything else about a match from these. */
export interface MatchSettings {
  /** A name in the mode registry. */
  mode: string;
  seed: number;
  /** Snapshots a second to each guest. */
  rate: (typeof SNAPSHOT_RATES)[number];
  /** A mode that has a map of its own ignores this. */
  map: (typeof MAP_NAMES)[number];
  /**
   * The options of every mode, so that changing the mode in a lobby forgets none. A saved match whose map has been
   * redrawn since also has `layout`: see `layoutOf`.
   */
  [option: string]: string | number;
}

/** Some of the settings, by name. */
export type SettingsChange = Record<string, string | number>;

/** A setting that belongs to one mode. Links, the lobby and the server's checks all follow from it. */
export type ModeOption<Value extends string | number = string | number> = {
  /** Its key in the settings and in a link. Links are shared, so it is never changed. */
  name: string;
  defaultValue: Value;
  of(settings: MatchSettings): Value;
} & (
  | { type: 'choice'; values: readonly Value[] }
  | {
      type: 'range';
      min: number;
      max: number;
      /** It counts days from 1970. A link gives it as a date, and it is today unless it says. */ isDay?: boolean;
    }
);

export function choiceOption<const Value extends string>(
  name: string,
  values: readonly Value[],
  defaultValue: Value,
): ModeOption<Value> {
  return {
    type: 'choice',
    name,
    values,
    defaultValue,
    of: (settings) => (settings[name] ?? defaultValue) as Value,
  };
}

/** An integer from `min` to `max`. Two modes may share its name with different ranges, so `of` keeps it within this one. */
export function rangeOption(
  name: string,
  min: number,
  max: number,
  defaultValue: number,
): ModeOption<number> {
  return {
    type: 'range',
    name,
    min,
    max,
    defaultValue,
    of: (settings) => clamp((settings[name] ?? defaultValue) as number, min, max),
  };
}

export const valuesOf = (option: ModeOption): readonly (string | number)[] =>
  option.type === 'choice'
    ? option.values
    : Array.from({ length: option.max - option.min + 1 }, (_, index) => option.min + index);

export const LAND_NAMES = ['highlands', 'fjords', 'desert', 'terraces'] as const;
export type LandName = (typeof LAND_NAMES)[number];
export const LAND = choiceOption('land', LAND_NAMES, 'highlands');

export const DIFFICULTIES = ['easy', 'normal', 'hard'] as const;
export const DIFFICULTY = choiceOption('difficulty', DIFFICULTIES, 'normal');
