import { u32, u8 } from '../../netcode/codec/columns.ts';
import { sent } from '../../netcode/replication/schema.ts';
import { seatMask } from '../../state/columns.ts';
import type { ModeSnapshot, Snapshot } from '../../state/snapshot.ts';
import type { ModeState } from '../../state/world-state.ts';
import { MAX_ROUNDS } from './rules.ts';

export const VERSUS_STATE = {
  match: {
    turn: sent(u8(2 * MAX_ROUNDS - 1)),
    /** When a truce or an interval ends, or when a fight began. */
    stageTick: sent(u32()),
    /**
     * The absent seats, and when they forfeit (zero if waived). `forfeitTick` is compared with `tick`, which runs
     * during a pause.
     */
    awaitedMask: sent(seatMask),
    forfeitTick: sent(u32()),
    /** What `forfeitTick` was when it was waived. */
    waivedTick: u32(),
  },
  tables: {
    /** For each seat, how long its forfeit has been counting down. */
    absences: { columns: { ticks: u32() }, rows: 2 },
    /** How long the defender held out, in each turn. */
    holds: { columns: { ticks: sent(u32()) }, rows: 2 * MAX_ROUNDS },
  },
} satisfies ModeState;

export const asVersus = (snapshot: Snapshot): ModeSnapshot<typeof VERSUS_STATE> =>
  snapshot as ModeSnapshot<typeof VERSUS_STATE>;
