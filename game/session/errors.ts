import type { ConnectionError, JoinError, LobbyError } from '../../shared/protocol/room-events.ts';
import type { Availability, MasterError } from '../../shared/protocol/room-state.ts';

/** What an error page offers, besides going back to the title. */
type Remedy = 'reload' | 'insist' | 'retype' | 'password' | 'watch';

interface SessionError {
  title: string;
  detail: string;
  remedy: Remedy | null;
}

export type SessionErrorName =
  JoinError | ConnectionError | 'wrongVersion' | 'unreachable' | 'replaced' | 'masterFailed';

/** Everything that can keep a player out of a room, in the words that they see. */
export const SESSION_ERRORS: Record<SessionErrorName, SessionError> = {
  unknown: {
    title: 'No room has that code',
    detail: 'Check the code, or ask your friend to send the invite again.',
    remedy: 'retype',
  },
  closed: {
    title: 'That room has closed',
    detail: 'Everyone has left it. Ask for a new invite, or host a match of your own.',
    remedy: 'retype',
  },
  full: {
    title: 'That room is full',
    detail:
      'Every seat is taken. You can watch, try again when someone has left, or host a match of your own.',
    remedy: 'watch',
  },
  spectatorsFull: {
    title: 'That room has all the spectators it can take',
    detail: 'Eight are watching already. Try again when one has left.',
    remedy: 'reload',
  },
  seatInUse: {
    title: 'You are already in this room',
    detail: 'Another tab of this browser has your seat. To bring a friend in, send them the invite.',
    remedy: 'insist',
  },
  password: {
    title: 'That room has a password',
    detail: 'Ask its owner for it.',
    remedy: 'password',
  },
  kicked: {
    title: 'The room’s owner has removed you',
    detail: 'You cannot join that room again. Find another, or host a match of your own.',
    remedy: 'retype',
  },
  replaced: {
    title: 'Your seat has moved',
    detail: 'You are now playing this match in another tab.',
    remedy: 'insist',
  },
  malformed: {
    title: 'The server did not understand',
    detail: 'This page asked for something that the server does not offer.',
    remedy: 'reload',
  },
  origin: {
    title: 'This server does not know this address',
    detail:
      'Open the game at the server’s own address. If you run it behind a proxy, pass the Host header on, or name this address with --origin.',
    remedy: null,
  },
  busy: {
    title: 'The server is busy',
    detail: 'It can take nobody more just now. Try again in a minute.',
    remedy: 'reload',
  },
  tooManyConnections: {
    title: 'Too many are playing from your network',
    detail: 'The server limits the connections from one address. Close some tabs, or try again in a minute.',
    remedy: 'reload',
  },
  tooManyRooms: {
    title: 'Too many rooms are open from your network',
    detail: 'Join one of them, or try again when one has closed.',
    remedy: 'retype',
  },
  tooManyGuesses: {
    title: 'Too many wrong codes or passwords',
    detail: 'They came from your network. Check what you typed, wait a minute, and try again.',
    remedy: 'reload',
  },
  tooFast: {
    title: 'This page sent too much',
    detail: 'The server has hung up on it. Your seat is kept, and a reload takes you back to it.',
    remedy: 'reload',
  },
  tooLarge: {
    title: 'This page sent too large a message',
    detail: 'The server has hung up on it. Your seat is kept, and a reload takes you back to it.',
    remedy: 'reload',
  },
  idle: {
    title: 'That room has closed',
    detail: 'Nothing had happened in it for a long time.',
    remedy: 'retype',
  },
  restarting: {
    title: 'The server is restarting',
    detail: 'This page keeps trying, and goes on by itself when the server is back.',
    remedy: 'reload',
  },
  wrongVersion: {
    title: 'Glenhold has been updated',
    detail: 'This page is of another version than the server. Reload it to go on.',
    remedy: 'reload',
  },
  unreachable: {
    title: 'The server cannot be reached',
    detail: 'Check your connection. This page keeps trying, and goes on by itself when the server answers.',
    remedy: 'reload',
  },
  masterFailed: {
    title: 'This browser could not run the match',
    detail: 'If another player is in it, they carry it on, and a reload takes you back to your seat.',
    remedy: 'reload',
  },
};

/** What a lobby says when the server cannot run its match. */
export const UNAVAILABLE: Record<Exclude<Availability, 'free'>, string> = {
  full: 'The server is running as many matches as it can.',
  shareTaken: 'The server is running as many matches as it allows for one network.',
  tooLarge: 'The server does not run battles this large.',
  off: 'This server does not run matches itself.',
};

/** What a lobby says when the server has ended its match. */
export const MASTER_ERRORS: Record<MasterError, string> = {
  crashed: 'The match kept failing on the server, and had to be ended.',
  lost: 'The server was restarted, and has no save of the match that it can run.',
  abandoned: 'The match was ended, because every player was away for a minute.',
};

export const LOBBY_ERRORS: Record<LobbyError | 'tooFast', string> = {
  tooFast: 'That came too fast, and was not said.',
  crowded: 'That match has too few seats for everyone here.',
  sideFull: 'That side is full.',
};
