import { createWorld } from '../modes/simulations.ts';
import type { MigrationState } from '../netcode/migration/migration-state.ts';
import { ticks } from '../rules/scale.ts';
import type { MatchSettings } from '../rules/settings.ts';
import type { World } from '../sim/world.ts';
import { loadCheckpoint, replay } from './checkpoint.ts';

/** Far more than an honest master ever leaves to replay. A forged tick must not keep the heir busy for hours. */
const MAX_REPLAY_TICKS = ticks(20 * 60);

/** The World that the last master had at `legacy.tick`, or null if the legacy is unsound. */
export function resumeWorld(settings: MatchSettings, legacy: MigrationState): World | null {
  const world =
    legacy.checkpoint.length > 0 ? loadCheckpoint(settings, legacy.checkpoint) : createWorld(settings);
  if (!world || legacy.tick < world.match.tick || legacy.tick - world.match.tick > MAX_REPLAY_TICKS)
    return null;
  replay(world, legacy.log, legacy.tick);
  return world;
}
