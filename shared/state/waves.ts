import { u16, u32 } from '../netcode/codec/columns.ts';
import { sent } from '../netcode/replication/schema.ts';
import { DEFENCE_STATE } from './defence.ts';
import type { ModeSnapshot, Snapshot } from './snapshot.ts';
import type { ModeState } from './world-state.ts';

/** What a mode adds to the World if its players defend against the waves of `rules.waves`. */
export const WAVE_STATE = {
  match: {
    /** How many waves have started, have fully spawned, and are beaten. */
    wave: sent(u16(9999)),
    wavesIn: u16(9999),
    wavesBeaten: sent(u16(9999)),
    /** How many units of the wave after `wavesIn` have spawned. */
    marched: u32(),
    /** Zero while no wave is scheduled. */
    nextWaveTick: sent(u32()),
  },
  tables: DEFENCE_STATE.tables,
} satisfies ModeState;

export const wavesIn = (snapshot: Snapshot): ModeSnapshot<typeof WAVE_STATE>['match'] =>
  (snapshot as ModeSnapshot<typeof WAVE_STATE>).match;
