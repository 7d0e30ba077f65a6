import { u16, u32, u8 } from '../../netcode/codec/columns.ts';
import { sent } from '../../netcode/replication/schema.ts';
import { DEFENCE_STATE } from '../../state/defence.ts';
import type { ModeSnapshot, Snapshot } from '../../state/snapshot.ts';
import type { ModeState } from '../../state/world-state.ts';

export const COOP_STATE = {
  match: {
    /** How many waves have started, have fully spawned, and are beaten. */
    wave: sent(u16(9999)),
    wavesIn: u16(9999),
    wavesBeaten: sent(u16(9999)),
    /** How many units of the wave after `wavesIn` have spawned. */
    marched: u32(),
    /** Zero while no wave is scheduled. */
    nextWaveTick: sent(u32()),
    /** How long the finished factory has been producing. */
    factoryTicks: u32(),
    endless: sent(u8(1)),
  },
  derived: { haggis: sent(u32()) },
  tables: DEFENCE_STATE.tables,
} satisfies ModeState;

export const asCoop = (snapshot: Snapshot): ModeSnapshot<typeof COOP_STATE> =>
  snapshot as ModeSnapshot<typeof COOP_STATE>;
