import { u32, u8 } from '../../netcode/codec/columns.ts';
import { sent } from '../../netcode/replication/schema.ts';
import type { ModeSnapshot, Snapshot } from '../../state/snapshot.ts';
import { WAVE_STATE } from '../../state/waves.ts';
import type { ModeState } from '../../state/world-state.ts';

export const COOP_STATE = {
  match: {
    ...WAVE_STATE.match,
    /** How long the finished factory has been producing. */
    factoryTicks: u32(),
    endless: sent(u8(1)),
  },
  derived: { haggis: sent(u32()) },
  tables: WAVE_STATE.tables,
} satisfies ModeState;

export const asCoop = (snapshot: Snapshot): ModeSnapshot<typeof COOP_STATE> =>
  snapshot as ModeSnapshot<typeof COOP_STATE>;
