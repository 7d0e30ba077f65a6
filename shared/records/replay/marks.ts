import type { MatchSetup } from '../../modes/mode.ts';
import type { Snapshot } from '../../state/snapshot.ts';
import type { Mark } from './block-info.ts';

/** What happened between two frames that a replay's timeline shows. */
export function marksBetween(
  { mode, seats }: MatchSetup,
  from: Snapshot,
  to: Snapshot,
): Omit<Mark, 'tick'>[] {
  const marks: Omit<Mark, 'tick'>[] = [];
  const [before, wave] = [from, to].map((snapshot) => mode.waves?.of(snapshot) ?? 0);
  if (wave > before) marks.push({ type: 'wave', value: wave });
  if (to.match.breaches > from.match.breaches) marks.push({ type: 'breach', value: 0 });
  for (let seat = 0; seat < seats; seat++) {
    const [was, is] = [from, to].map((snapshot) => mode.chieftainSlot?.(snapshot, seat) ?? -1);
    if (was >= 0 && is < 0) marks.push({ type: 'chieftain', value: seat });
  }
  return marks;
}
