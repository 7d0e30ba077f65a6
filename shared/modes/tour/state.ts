import { u32, u8 } from '../../netcode/codec/columns.ts';
import { sent } from '../../netcode/replication/schema.ts';
import type { ModeSnapshot, Snapshot } from '../../state/snapshot.ts';
import { WAVE_STATE } from '../../state/waves.ts';
import type { ModeState } from '../../state/world-state.ts';

export const TOUR_STATE = {
  match: {
    ...WAVE_STATE.match,
    /** The players have arrived, and the mission is set out for their number. */
    hasOpened: u8(1),
    /** How long the finished factories have been producing, and the most that have stood. */
    factoryTicks: u32(),
    mostFactories: u8(0xff),
    mostTowers: u8(0xff),
    hasBossCome: u8(1),
    /** When the next cart sets off. Zero while one is on the road. */
    cartTick: sent(u32()),
    /** How many ambushes the present cart has met. */
    ambushes: u8(2),
    cartsDelivered: u32(),
    cartsLost: u32(),
    /** One bit for each star that the win has earned. */
    stars: sent(u8(7)),
  },
  /** How far the goal has got, and each feat's measure as it now stands. */
  derived: { progress: sent(u32()), firstFeat: sent(u32()), secondFeat: sent(u32()) },
  tables: WAVE_STATE.tables,
} satisfies ModeState;

export const asTour = (snapshot: Snapshot): ModeSnapshot<typeof TOUR_STATE> =>
  snapshot as ModeSnapshot<typeof TOUR_STATE>;
