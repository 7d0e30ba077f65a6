import type { Denial } from '../../shared/protocol/room.ts';

/** The ways on that a message can offer, beside going back to the title. */
type Remedy = 'reload' | 'insist' | 'retype' | 'password';

interface Trouble {
  title: string;
  detail: string;
  remedy: Remedy | null;
}

export type TroubleName = Denial | 'wrongVersion' | 'unreachable' | 'replaced' | 'masterFailed';

/** Everything that can keep a player out of a room, in the words that they see. */
export const TROUBLES: Record<TroubleName, Trouble> = {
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
    detail: 'Every seat is taken. Try again when someone has left, or host a match of your own.',
    remedy: 'reload',
  },
  seatInUse: {
    title: 'You are already in this room',
    detail: 'Another tab of this browser has your seat.',
    remedy: 'insist',
  },
  password: {
    title: 'That room has a password',
    detail: 'Ask its host for it.',
    remedy: 'password',
  },
  kicked: {
    title: 'The host has removed you',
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
