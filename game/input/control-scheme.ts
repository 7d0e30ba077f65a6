import { Team } from '../../shared/rules/scale.ts';

/**
 * Decides which actions a player has.
 * It is the player's team, unless the mode overrides it or the player is a spectator.
 */
export const ControlScheme = { clans: Team.clans, horde: Team.horde, chieftain: 2, spectator: 3 } as const;
