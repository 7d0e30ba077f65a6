import { MAX_SEATS } from '../rules/scale.ts';
import type { RoomState } from './room-state.ts';

/** What a master enforces on behalf of its room. */
export interface RoomPolicy {
  /** The seats that may sell only what they built. */
  guardedMask: number;
  limitsPauses: boolean;
  /** The seats that have been given up. */
  left: number[];
}

export const NO_POLICY: RoomPolicy = { guardedMask: 0, limitsPauses: false, left: [] };

export const policyOf = (
  room: Pick<RoomState, 'owner' | 'mayOthersSell' | 'limitsPauses' | 'leavers'>,
): RoomPolicy => ({
  guardedMask: room.mayOthersSell ? 0 : (1 << MAX_SEATS) - 1 - (1 << room.owner),
  limitsPauses: room.limitsPauses,
  left: room.leavers.map(({ seat }) => seat),
});
