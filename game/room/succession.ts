import { livingMaster, type RoomState } from '../../shared/protocol/room.ts';

/** How long the master must be unheard before a claim: less if the server has lost it too. */
const SILENT_MS = { here: 4000, away: 1500 };
/** Each heir leaves this long to the one before it. */
const TURN_MS = 2500;

export interface Standing {
  seat: number;
  /** How long this page has listened in vain for the master. */
  silentMs: number;
  /** How long the server has said that the master's page is gone. */
  vacantMs: number;
}

/** Whether this player should now ask the server to make it the master. */
export function shouldClaim(room: RoomState, { seat, silentMs, vacantMs }: Standing): boolean {
  const master = livingMaster(room);
  // A master that has reloaded comes last: the others have the match in memory, and are already playing.
  const rank = (each: number): number => (each === room.master.seat ? Infinity : each);
  const before = room.members.filter(
    (member) => member.presence === 'here' && rank(member.seat) < rank(seat),
  );
  const waitMs = before.length * TURN_MS;
  if (!master) return vacantMs >= waitMs;
  return silentMs >= SILENT_MS[master.presence === 'here' ? 'here' : 'away'] + waitMs;
}
