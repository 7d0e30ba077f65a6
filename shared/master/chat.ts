import type { Input } from '../protocol/commands.ts';
import type { ToReplica } from '../protocol/messages.ts';
import { Outcome, sideOf } from '../rules/match.ts';
import { isSpectator } from '../rules/scale.ts';
import type { World } from '../sim/world.ts';

type ChatOrPing = Extract<ToReplica, { type: 'chat' | 'ping' }>;
type Announcement = Extract<ToReplica, { type: 'announcement' }>;

/** What the other players are told if an input is executed. Call before the step, while a sold building stands. */
export function announcementOf({ buildings }: World, { seat, command }: Input): Announcement | null {
  if (command.type === 'callWave')
    return { type: 'announcement', seat, action: command.type, value: command.wave };
  if (command.type === 'boon')
    return { type: 'announcement', seat, action: command.type, value: command.boon };
  if (command.type === 'sellMany') return { type: 'announcement', seat, action: command.type, value: 0 };
  if (command.type !== 'sell') return null;
  return { type: 'announcement', seat, action: command.type, value: buildings.kind[command.building] };
}

/** Whether a message from one seat reaches another. A spectator cannot pass information from one side to the other. */
export function mayReceive(
  { mode, match, seats }: World,
  seat: number,
  message: ChatOrPing | Announcement,
): boolean {
  if (isSpectator(message.seat)) return isSpectator(seat) || match.outcome !== Outcome.open;
  if (message.type === 'chat')
    return !mode.hasSides || message.toAll || (!isSpectator(seat) && sideOf(seat) === sideOf(message.seat));
  if (message.type === 'announcement' && message.action === 'callWave') return true;
  const isAlly = (other: number): boolean => mode.teamOf(other, match) === mode.teamOf(message.seat, match);
  return isSpectator(seat) ? [...Array(seats).keys()].every(isAlly) : isAlly(seat);
}
