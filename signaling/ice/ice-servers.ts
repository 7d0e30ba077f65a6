import { createHmac } from 'node:crypto';
import type { IceServer } from '../../shared/protocol/room-events.ts';

/** A page keeps its credentials for every later attempt, so they last longer than any match. */
const CREDENTIAL_SECONDS = 24 * 3600;

export const turnPassword = (secret: string, username: string): string =>
  createHmac('sha1', secret).update(username).digest('base64');

/** STUN and TURN for one room member, with the time-limited credentials that coturn defined. */
export function iceServersFor(
  turnUrls: string[],
  secret: string,
  holder: string,
  nowMs: number,
): IceServer[] {
  const username = `${Math.floor(nowMs / 1000) + CREDENTIAL_SECONDS}:${holder}`;
  const credential = turnPassword(secret, username);
  // A TURN server answers STUN on its UDP port too.
  const stunUrls = turnUrls
    .filter((url) => /^turn:[^?]*(\?transport=udp)?$/i.test(url))
    .map((url) => url.replace(/^turn:([^?]*).*/i, 'stun:$1'));
  return [...(stunUrls.length > 0 ? [{ urls: stunUrls }] : []), { urls: turnUrls, username, credential }];
}
