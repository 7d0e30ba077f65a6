import { enumeration, u16, u32, u8 } from '../../netcode/codec/columns.ts';
import { sent } from '../../netcode/replication/schema.ts';
import { DEFENCE_STATE } from '../../state/defence.ts';
import type { ModeSnapshot, Snapshot } from '../../state/snapshot.ts';
import type { ModeState } from '../../state/world-state.ts';

/** At dusk the scouts have reported. At dawn what is left of the horde turns to stone. */
export const Phase = { day: 0, dusk: 1, night: 2, dawn: 3 } as const;

export const HISTORY_ROWS = 160;

export const SIEGE_STATE = {
  match: {
    /** How many nights have begun. */
    wave: sent(u16(9999)),
    phase: sent(enumeration(Object.keys(Phase))),
    /** When the phase began, and when it ends at the latest. Both are in ticks of play. */
    phaseTick: sent(u32()),
    phaseEndTick: sent(u32()),
    /** The size of tonight's horde, which is fixed at dusk, and how many of it have come. */
    hordeSize: sent(u32()),
    marched: sent(u32()),
    /** How many rows of `history` are filled. */
    samples: sent(u8(HISTORY_ROWS)),
  },
  derived: { horde: sent(u16()) },
  tables: {
    ...DEFENCE_STATE.tables,
    /** For the result's chart: the horde alive, and the kills so far, at even intervals. */
    history: { columns: { horde: sent(u16()), kills: sent(u32()) }, rows: HISTORY_ROWS },
  },
} satisfies ModeState;

export type SiegeSnapshot = ModeSnapshot<typeof SIEGE_STATE>;
export const asSiege = (snapshot: Snapshot): SiegeSnapshot => snapshot as SiegeSnapshot;
