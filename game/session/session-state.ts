import { readRoomCode } from '../../shared/protocol/room-code.ts';
import type { Admission, JoinError } from '../../shared/protocol/room-events.ts';
import { isStarted, type RoomState } from '../../shared/protocol/room-state.ts';
import { isSpectator } from '../../shared/rules/scale.ts';
import type { Intent } from '../address.ts';
import type { SessionErrorName } from './errors.ts';
import type { Failure } from './links/dial.ts';
import { isOffline } from './offline-room.ts';

/** So many dials fail before a player is told: one who is in a room, and one who is not yet. */
const DIALS_BEFORE = { outage: 2, error: 3 };

export interface ServerStatus {
  /** The socket has its seat. One that closes is dialled again, and is an outage only if that fails. */
  isSeated: boolean;
  /** Why it is of no use just now, if it is not. A match on WebRTC goes on all the same. */
  outage: SessionErrorName | null;
  /** It has said that it is about to restart. That can come during an outage, on a socket that was in doubt. */
  isWarned: boolean;
}

interface Connecting {
  phase: 'connecting';
  intent: Intent;
  /** It takes its seat even from another tab. */
  insists: boolean;
  server: ServerStatus;
  /** Shown while the dials go on. */
  error: SessionErrorName | null;
}

export interface InRoom {
  /**
   * A match is `loading` until its first snapshot, and `playing` from then
   * on, through any pause, result or change of master.
   */
  phase: 'lobby' | 'loading' | 'playing';
  admission: Admission;
  room: RoomState;
  server: ServerStatus;
}

/** Where this page stands with a room. */
export type SessionState =
  | { phase: 'idle' }
  | Connecting
  | InRoom
  /** The socket is closed and the seat is kept. `intent` is what a retry would ask for. */
  | { phase: 'failed'; intent: Intent | null; error: SessionErrorName }
  | { phase: 'unloaded' };

export type SessionEvent =
  // From the player and the page.
  | { type: 'begin'; intent: Intent; insists: boolean }
  | { type: 'leave' }
  | { type: 'unload' }
  | { type: 'firstSnapshot' }
  | { type: 'startedOffline'; admission: Admission }
  /** Anything that ends the stay: being kicked or replaced, the room closing, or this page's master failing. */
  | { type: 'fatal'; error: SessionErrorName }
  // From the socket.
  | { type: 'admitted'; admission: Admission }
  | { type: 'joinError'; error: JoinError }
  | { type: 'room'; room: RoomState; seat: number }
  | { type: 'restartWarning' }
  | { type: 'disconnected' }
  | { type: 'recovered' }
  | { type: 'dialFailed'; reason: Failure; failures: number };

const UP: ServerStatus = { isSeated: true, outage: null, isWarned: false };
const DIALLING: ServerStatus = { ...UP, isSeated: false };

export const isInRoom = (state: SessionState): state is InRoom => 'room' in state;

/** What this page would ask of the server now. Once it has a seat, that is always to rejoin. */
export function intentOf(state: SessionState): Intent | null {
  if (!isInRoom(state)) return 'intent' in state ? state.intent : null;
  const { room, admission } = state;
  return isOffline(room)
    ? {
        type: 'host',
        settings: room.settings,
        start: { bots: room.bots },
        ...(room.saved && { resume: { saved: room.saved, seat: 0 } }),
      }
    : { type: 'join', code: room.code, watch: isSpectator(admission.seat) };
}

const fail = (state: SessionState, error: SessionErrorName): SessionState => ({
  phase: 'failed',
  intent: intentOf(state),
  error,
});

/** The state after an event. It has no effects: RoomSession carries those out. */
export function transition(state: SessionState, event: SessionEvent): SessionState {
  switch (event.type) {
    case 'begin': {
      const { intent, insists } = event;
      if (intent.type === 'join' && readRoomCode(intent.code) === null)
        return { phase: 'failed', intent, error: 'unknown' };
      return { phase: 'connecting', intent, insists, server: DIALLING, error: null };
    }
    case 'leave':
      return { phase: 'idle' };
    case 'unload':
      return { phase: 'unloaded' };
    default:
      return 'server' in state ? whileConnected(state, event) : state;
  }
}

function whileConnected(
  state: Connecting | InRoom,
  event: Exclude<SessionEvent, { type: 'begin' | 'leave' | 'unload' }>,
): SessionState {
  const { server } = state;
  const needsNoServer = isInRoom(state) && isOffline(state.room);
  const withOutage = (outage: ServerStatus['outage']): SessionState => ({
    ...state,
    server: { ...server, outage },
  });
  switch (event.type) {
    case 'fatal':
      return fail(state, event.error);
    case 'firstSnapshot':
      return state.phase === 'loading' ? { ...state, phase: 'playing' } : state;
    case 'startedOffline':
      return { phase: 'loading', admission: event.admission, room: event.admission.room, server };
    case 'admitted': {
      const { admission } = event;
      const before: InRoom = isInRoom(state)
        ? state
        : { phase: 'lobby', admission, room: admission.room, server };
      return { ...withRoom(before, admission.room, admission), server: UP };
    }
    case 'room': {
      if (!isInRoom(state)) return state;
      const { admission } = state;
      return withRoom(
        state,
        event.room,
        event.seat === admission.seat ? admission : { ...admission, seat: event.seat },
      );
    }
    case 'joinError': {
      const { error } = event;
      const unseated = { ...state, server: { ...server, isSeated: false, outage: error } };
      // The socket asks again by itself.
      if (error === 'busy') return state.phase === 'connecting' ? { ...state, error } : unseated;
      if (needsNoServer) return unseated;
      if (state.phase !== 'playing') return fail(state, error);
      // A match in a browser outlives a server that has forgotten its room.
      const goesOn = !state.room.isDedicated && (error === 'unknown' || error === 'closed');
      return goesOn ? unseated : fail(state, error === 'seatInUse' ? 'replaced' : error);
    }
    case 'restartWarning':
      return { ...state, server: { ...server, isWarned: true } };
    case 'disconnected':
      return { ...state, server: { ...DIALLING, outage: server.isWarned ? 'restarting' : server.outage } };
    case 'recovered':
      return server.isSeated || server.outage === 'unreachable' ? withOutage(null) : state;
    case 'dialFailed': {
      const { reason, failures } = event;
      const isTemporary = reason === 'unreachable' || reason === 'restarting';
      // A server that said that it would restart is still restarting while it cannot be reached.
      if (isTemporary && server.outage === 'restarting') return state;
      // A socket that is only in doubt may yet answer, unless another version has replaced its server.
      const mayRecover = server.isSeated && reason !== 'wrongVersion';
      if (!isTemporary)
        return state.phase === 'playing' || needsNoServer || mayRecover
          ? withOutage(reason)
          : fail(state, reason);
      if (state.phase === 'connecting')
        return failures >= DIALS_BEFORE.error ? { ...state, error: reason } : state;
      // A socket that is seated but silent has already failed once.
      return failures + Number(server.isSeated) >= DIALS_BEFORE.outage ? withOutage(reason) : state;
    }
  }
}

/** The highest epoch wins here as at the server, even over a server that has forgotten it. */
function withRoom(state: InRoom, room: RoomState, admission: Admission): InRoom {
  if (room.epoch < state.room.epoch)
    return { ...state, admission: { ...admission, seat: state.admission.seat } };
  const next = { ...state, room, admission };
  if (!isStarted(room)) return { ...next, phase: 'lobby' };
  return { ...next, phase: state.phase === 'playing' && isSameMatch(state, next) ? 'playing' : 'loading' };
}

/** Whether two states have the same seat in the same match, on the same map. */
export const isSameMatch = (a: InRoom, b: InRoom): boolean =>
  a.room.began === b.room.began &&
  a.admission.seat === b.admission.seat &&
  a.room.settings.layout === b.room.settings.layout;
