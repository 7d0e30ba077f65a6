import type { Notice } from '../../../shared/replica/replica.ts';
import { uiOf } from '../../modes/registry.ts';
import type { ShownMatch } from '../../shown-match.ts';
import { nameOf } from '../text.ts';

/** What a player has done, as a line for the log. Null if it is no news to this player, or names nothing known. */
export function describeAnnouncement(
  match: ShownMatch,
  { seat, action, value }: Extract<Notice, { type: 'announcement' }>,
): string | null {
  const name = nameOf(match.room, seat);
  const { boons, buildings } = match.setup.rules;
  if (action === 'callWave')
    return `${name} ${uiOf(match.room.settings).describeCall?.(value) ?? (value > 0 ? `called wave ${value}` : 'ended the head start')}.`;
  if (action === 'boon')
    return value < boons.length ? `${name} picked ${boons[value].title}. ${boons[value].purpose}` : null;
  if (seat === match.seat) return null;
  if (action === 'sellMany') return `${name} sold several buildings.`;
  return value < buildings.length ? `${name} sold a ${buildings[value].title.toLowerCase()}.` : null;
}
