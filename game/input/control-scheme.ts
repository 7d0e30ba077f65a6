import type { ModeName } from '../../shared/rules/match.ts';
import { isSpectator, Team } from '../../shared/rules/scale.ts';

/** What a player is in a match, which decides their keys. A Skirmish has clansmen on both teams, so a team cannot. */
export const ControlScheme = { clans: Team.clans, horde: Team.horde, chieftain: 2, watcher: 3 } as const;

export const schemeOf = (mode: ModeName, seat: number, team: number): number =>
  isSpectator(seat) ? ControlScheme.watcher : mode === 'skirmish' ? ControlScheme.chieftain : team;
