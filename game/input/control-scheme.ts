import { Team } from '../../shared/rules/scale.ts';

/** Which actions a player has. It is the player's team, unless the mode names another or the player only watches. */
export const ControlScheme = { clans: Team.clans, horde: Team.horde, chieftain: 2, spectator: 3 } as const;
