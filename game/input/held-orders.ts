import type { Command } from '../../shared/protocol/commands.ts';
import { Stage } from '../../shared/rules/match.ts';
import { Team } from '../../shared/rules/scale.ts';
import type { InputContext } from './context.ts';

/** Why a command that the master accepts will have no effect yet, if it will not. */
export function whyHeld(context: InputContext, command: Command): string | null {
  const { stage, paused } = context.interpolated().snapshot.match;
  if (stage !== Stage.truce || paused || !('units' in command)) return null;
  if (context.team() === Team.horde)
    return 'The horde has its order, and will move when the head start is over.';
  return command.type === 'attack' ? 'Nobody fights until the head start is over.' : null;
}
