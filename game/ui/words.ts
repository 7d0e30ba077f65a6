import type { RoomState } from '../../shared/protocol/room.ts';
import { TICK_HZ } from '../../shared/rules/scale.ts';
import type { RouteName } from '../address.ts';

export const ROUTE_WORDS: Record<RouteName, string> = {
  direct: 'Direct',
  turn: 'Through the TURN server',
  relay: 'Relayed by the server',
};

/** Minutes and seconds. */
export function clock(ticks: number): string {
  const seconds = Math.max(0, Math.floor(ticks / TICK_HZ));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** Wrapped in marks that keep a name in any script from reordering the sentence around it. */
export function nameOf(room: RoomState, seat: number): string {
  return `\u2068${room.members.find((member) => member.seat === seat)?.name ?? `Player ${seat + 1}`}\u2069`;
}
