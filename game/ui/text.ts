import { modeOf } from '../../shared/modes/registry.ts';
import type { RoomState } from '../../shared/protocol/room-state.ts';
import { isSpectator, MAP_MIDDLE, TICK_HZ } from '../../shared/rules/scale.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import type { RouteName } from '../address.ts';
import { usesTouch } from '../input/devices/device.ts';
import { isolated } from '../session/room-news.ts';

export const ROUTE_LABELS: Record<RouteName, string> = {
  direct: 'Direct',
  turn: 'Through the TURN server',
  relay: 'Relayed by the server',
};

/** Formats ticks as minutes and seconds. With `exactly`, adds hundredths, so that any two ticks read differently. */
export function clock(ticks: number, exactly = false): string {
  const seconds = Math.max(0, Math.floor(ticks / TICK_HZ));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}${exactly ? ((ticks % TICK_HZ) / TICK_HZ).toFixed(2).slice(1) : ''}`;
}

const COMPASS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];

/** The compass direction of a place from the middle of the map. */
export const compassPoint = ({ x, z }: Point): string =>
  COMPASS[(Math.round((Math.atan2(x - MAP_MIDDLE, MAP_MIDDLE - z) * 4) / Math.PI) + 8) % 8];

function plainNameOf(room: RoomState, seat: number): string {
  const person = [...room.members, ...room.spectators].find((each) => each.seat === seat);
  if (person) return person.name;
  if (isSpectator(seat)) return 'A spectator';
  const leaver = room.leavers.find((each) => each.seat === seat);
  if (leaver && !room.bots.includes(seat)) return leaver.name;
  const { botNames } = modeOf(room.settings);
  if (botNames) return `Bot ${botNames[seat]}`;
  return room.bots.includes(seat) ? 'Bot' : `Player ${seat + 1}`;
}

/** A seat's display name, for use in a sentence. */
export const nameOf = (room: RoomState, seat: number): string => isolated(plainNameOf(room, seat));

export const thousands = (count: number): string => count.toLocaleString('en-GB');

export const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

/** Picks the wording for the player's current input device. */
export const forDevice = (mouse: string, touch: string): string => (usesTouch.value ? touch : mouse);
