import type { ToReplica } from '../protocol/messages.ts';
import { Outcome } from '../rules/match.ts';
import { isWatcher } from '../rules/scale.ts';
import { sideOf } from '../modes/skirmish/rules.ts';
import type { World } from '../sim/world.ts';

export type Said = Extract<ToReplica, { type: 'chat' | 'ping' }>;

/** Whether chat or a ping reaches a seat. Nothing passes from one side to the other by way of a spectator. */
export function hears({ settings, match }: World, seat: number, said: Said): boolean {
  if (isWatcher(said.seat)) return isWatcher(seat) || match.outcome !== Outcome.open;
  if (settings.mode !== 'skirmish' || (said.type === 'chat' && said.toAll)) return true;
  return !isWatcher(seat) && sideOf(seat) === sideOf(said.seat);
}
