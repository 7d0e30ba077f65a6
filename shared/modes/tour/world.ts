import { scaledCounts, type Horde } from '../../rules/choices/waves.ts';
import type { ModeWorld, World } from '../../sim/world.ts';
import type { TOUR_STATE } from './state.ts';

export type TourWorld = ModeWorld<typeof TOUR_STATE>;

export const slotsOfKind = ({ alive, kind }: World['units' | 'buildings'], wanted: number): number[] =>
  [...alive.keys()].filter((slot) => alive[slot] === 1 && kind[slot] === wanted);

/** The kind of each creature of a horde, at this match's strength. */
export const kindsOf = ({ rules, match }: World, horde: Horde): number[] =>
  scaledCounts(rules.waves, horde, match.seatedMask).flatMap(([kind, count]) =>
    Array<number>(count).fill(kind),
  );
