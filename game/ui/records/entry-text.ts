import { modeOf, MODES, type ModeName } from '../../../shared/modes/registry.ts';
import { lookUp } from '../../../shared/records/stored-tables.ts';
import { MODE_UIS } from '../../modes/registry.ts';
import type { Entry } from '../../records/library.ts';
import { isolated } from '../../session/room-news.ts';
import { clock } from '../text.ts';

const OUTCOMES: Record<string, string> = {
  open: 'Unfinished',
  held: 'The glen was held',
  factoryFell: 'The factory fell',
  clansFell: 'The clans fell',
  tie: 'A dead heat',
};

/** A newer release at the same address may have stored modes that this page does not have. */
export const isKnown = ({ mode }: Entry): boolean => Object.hasOwn(MODES, mode);

export const titleOf = (entry: Entry): string => entry.title ?? modeOf(entry).title;

export function playersOf({ players, bots }: Entry): string {
  const names = players.map(({ name }) => isolated(name));
  if (bots.length > 0) names.push(bots.length > 1 ? `${bots.length} bots` : 'a bot');
  return new Intl.ListFormat('en-GB').format(names);
}

function resultOf({ mode, outcome, winner, players }: Entry): string {
  const side = MODE_UIS[mode as ModeName].sides?.at(winner);
  const name = players.find(({ seat }) => seat === winner)?.name;
  const wonText = outcome === 'held' ? MODE_UIS[mode as ModeName].result?.wonText : undefined;
  return (
    wonText ?? lookUp(OUTCOMES, outcome) ?? `${side ? `The ${side.name}` : isolated(name ?? 'A bot')} won`
  );
}

/** A replay's length and result, or how far a save had got. */
export const progressOf = (entry: Entry): string =>
  entry.type === 'save'
    ? `${clock(entry.playTick)} in`
    : `${clock(entry.playTick - entry.firstTick)} · ${resultOf(entry)}`;

export const dateOf = ({ updatedAt }: Entry): string =>
  new Date(updatedAt).toLocaleString('en-GB', {
    day: 'numeric',
    month: 'short',
    hour: '2-digit',
    minute: '2-digit',
  });
