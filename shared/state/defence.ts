import { u16, u8 } from '../netcode/codec/columns.ts';
import { sent } from '../netcode/replication/schema.ts';
import { BOON_NAMES } from '../rules/choices/boons.ts';
import { MAX_REGISTER_SLOTS, MAX_SEATS } from '../rules/scale.ts';
import { UnitKind } from '../rules/units.ts';
import { CHIEFTAIN_COLUMNS } from './columns.ts';
import type { ModeSnapshot, Snapshot } from './snapshot.ts';
import type { ModeState, WorldState } from './world-state.ts';

/** What a mode adds to the World if its players defend one factory together, each with a Chieftain and boons. */
export const DEFENCE_STATE = {
  match: {},
  tables: {
    bands: {
      columns: { ...CHIEFTAIN_COLUMNS, chieftainSlot: sent(u16(MAX_REGISTER_SLOTS - 1)) },
      rows: MAX_SEATS,
    },
    /** For each boon: 0, or one more than the seat that took it. */
    boons: { columns: { takenBy: sent(u8(MAX_SEATS)) }, rows: BOON_NAMES.length, group: BOON_NAMES },
  },
} satisfies ModeState;

type Tables = Pick<ModeSnapshot<typeof DEFENCE_STATE>, 'bands' | 'boons'>;

/** A seat's Chieftain's slot, or -1 while he is fallen. */
export function defendingChieftain(state: Snapshot | WorldState, seat: number): number {
  const { units } = state;
  const slot = (state as Snapshot & Tables).bands.chieftainSlot[seat];
  return units.alive[slot] === 1 && units.kind[slot] === UnitKind.chieftain && units.seat[slot] === seat
    ? slot
    : -1;
}

/** The column `takenBy`. It is empty in a mode without boons. */
export const boonsIn = (state: Snapshot | WorldState): ArrayLike<number> =>
  (state as Partial<Tables>).boons?.takenBy ?? [];
