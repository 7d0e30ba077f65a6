import type { Input } from '../protocol/commands.ts';
import type { RoomPolicy } from '../protocol/room-policy.ts';
import { hasSeat, Outcome, presentMask } from '../rules/match.ts';
import { MAX_SEATS } from '../rules/scale.ts';
import type { World } from '../sim/world.ts';

/** Who is here, and the room's policy, enter the World as inputs, like commands, so that the log holds them too. */
export function roomInputs(
  { match, mode }: World,
  policy: RoomPolicy,
  isHere: (seat: number) => boolean,
): Input[] {
  const inputs: Input[] = [];
  const add = (seat: number, command: Input['command']): number =>
    inputs.push({ seat, seenTick: 0, command });
  for (let seat = 0; seat < MAX_SEATS; seat++)
    if (isHere(seat) !== hasSeat(presentMask(match), seat))
      add(seat, { type: isHere(seat) ? 'arrive' : 'depart' });
  const { guardedMask, limitsPauses, left } = policy;
  if (guardedMask !== match.guardedMask || Number(limitsPauses) !== match.limitsPauses)
    add(0, { type: 'setPolicy', guardedMask, limitsPauses });
  if (mode.forfeitsAbsence && match.outcome === Outcome.open && left.length > 0)
    add(left[0], { type: 'resign' });
  return inputs;
}
