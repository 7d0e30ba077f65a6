import { livingMaster, type RoomState } from '../../protocol/room-state.ts';

/** How long the master must be unheard before a claim: less if the server has lost it too. */
const SILENT_MS = { here: 4000, away: 1500 };
/** Each heir leaves this long to the one before it. Claims that cross do no harm: the server grants one. */
const TURN_MS = 500;
/** One whose copy of the match may be old leaves this long to those who have been playing. */
const STALE_MS = 2500;
/** One who has missed this much of a master that the server still had is cut off, and the others have played on. */
const CUT_OFF_MS = 10_000;
/**
 * A master that has been heard for less than this may still be setting up, which can stall a slow device's page for
 * many seconds. Its heir would stall in turn, so it keeps its place for as long as the server has it.
 */
const SETTLED_MS = 3000;

export interface Standing {
  seat: number;
  /** How long this page has listened in vain for the master. */
  silentMs: number;
  /** How long, all told, it has been hearing the present master. */
  heardMs: number;
  /** How long the server has said that the master's page is gone. */
  vacantMs: number;
  /** How long it has said that the master is not here, whether gone or only away. */
  absentMs: number;
  /** This page has had no picture from the present master, as after a reload. */
  isStale: boolean;
}

/** Whether this player should now ask the server to make it the master. */
export function shouldClaim(room: RoomState, standing: Standing): boolean {
  const { seat, silentMs, heardMs, vacantMs, absentMs, isStale } = standing;
  const master = livingMaster(room);
  const rivals = room.members.filter(
    (member) => member.presence === 'here' && member.seat !== seat && member.seat !== room.master.seat,
  );
  const isCutOff = rivals.length > 0 && silentMs - absentMs > CUT_OFF_MS;
  const defers = rivals.length > 0 && (isStale || isCutOff || seat === room.master.seat);
  const waitMs = rivals.filter((member) => member.seat < seat).length * TURN_MS + (defers ? STALE_MS : 0);
  if (!master) return vacantMs >= waitMs;
  if (isCutOff) return absentMs >= SILENT_MS.away + waitMs;
  if (master.presence !== 'here') return silentMs >= SILENT_MS.away + waitMs;
  return heardMs >= SETTLED_MS && silentMs >= SILENT_MS.here + waitMs;
}
