import type { RoomState } from '../../shared/protocol/room.ts';
import { MAP_MIDDLE, TICK_HZ } from '../../shared/rules/scale.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import type { RouteName } from '../address.ts';

export const ROUTE_WORDS: Record<RouteName, string> = {
  direct: 'Direct',
  turn: 'Through the TURN server',
  relay: 'Relayed by the server',
};

/** Minutes and seconds. With `exactly`, hundredths too, which tell any two ticks apart. */
export function clock(ticks: number, exactly = false): string {
  const seconds = Math.max(0, Math.floor(ticks / TICK_HZ));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}${exactly ? ((ticks % TICK_HZ) / TICK_HZ).toFixed(2).slice(1) : ''}`;
}

const COMPASS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];

/** Which way a place lies from the middle of the map. */
export const compassPoint = ({ x, z }: Point): string =>
  COMPASS[(Math.round((Math.atan2(x - MAP_MIDDLE, MAP_MIDDLE - z) * 4) / Math.PI) + 8) % 8];

/** Wrapped in marks that keep a name in any script from reordering the sentence around it. */
export function nameOf(room: RoomState, seat: number): string {
  return `\u2068${room.members.find((member) => member.seat === seat)?.name ?? (room.bots.includes(seat) ? 'Bot' : `Player ${seat + 1}`)}\u2069`;
}
