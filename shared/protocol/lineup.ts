import * as v from 'valibot';
import { MAX_SEATS } from '../rules/scale.ts';
import { cleanName } from './names.ts';

export const KILT_COUNT = 6;

const below = (count: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(count - 1));

export const NAME = v.pipe(v.string(), v.maxLength(1024), v.transform(cleanName));
export const SEAT = below(MAX_SEATS);
export const KILT = below(KILT_COUNT);
/** Tells one match from every other. It is random, and gives no way into the room. */
export const MATCH_ID = v.pipe(v.string(), v.maxLength(64));

/** Who has the seats of a match. */
export const LINEUP = v.object({
  players: v.pipe(v.array(v.object({ seat: SEAT, name: NAME, kilt: KILT })), v.maxLength(MAX_SEATS)),
  bots: v.pipe(v.array(SEAT), v.maxLength(MAX_SEATS)),
});
export type Lineup = v.InferOutput<typeof LINEUP>;

/** What a room knows of the save that it resumes. The World itself stays in its owner's browser until the start. */
export const SAVED_MATCH = v.object({ ...LINEUP.entries, matchId: MATCH_ID, playTick: below(2 ** 30) });
export type SavedMatch = v.InferOutput<typeof SAVED_MATCH>;
