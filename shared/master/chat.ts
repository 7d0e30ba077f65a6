import type { ToReplica } from '../protocol/messages.ts';
import { Outcome, sideOf } from '../rules/match.ts';
import { isSpectator } from '../rules/scale.ts';
import type { World } from '../sim/world.ts';

export type ChatOrPing = Extract<ToReplica, { type: 'chat' | 'ping' }>;

/** Whether chat or a ping reaches a seat. A spectator cannot pass information from one side to the other. */
export function mayReceive({ mode, match }: World, seat: number, message: ChatOrPing): boolean {
  if (isSpectator(message.seat)) return isSpectator(seat) || match.outcome !== Outcome.open;
  if (!mode.hasSides || (message.type === 'chat' && message.toAll)) return true;
  return !isSpectator(seat) && sideOf(seat) === sideOf(message.seat);
}
