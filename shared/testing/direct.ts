import { takesCommands, type BotStyle } from '../bots/bot.ts';
import { setupIn } from '../modes/mode.ts';
import { botsOf } from '../modes/simulations.ts';
import type { Input } from '../protocol/commands.ts';
import { ticks } from '../rules/scale.ts';
import { capture } from '../sim/capture.ts';
import { step } from '../sim/step.ts';
import { navigationOf, type World } from '../sim/world.ts';

const THINK_EVERY_TICKS = ticks(0.5);

/**
 * Returns a function that plays one tick, with a bot in each seat that has a style. They think and command as often as
 * a master's stand-ins do. Leaving out the master and the wire makes a match several times quicker.
 */
export function driveDirectly(world: World, styles: readonly (BotStyle | null)[]): () => void {
  const create = botsOf(world.settings)?.({ ...setupIn(world), terrain: navigationOf(world).terrain });
  const bots = styles.map((style, seat) => style && create?.(seat, style));
  let queues = styles.map((_, seat): Input[] => [{ seat, seenTick: 0, command: { type: 'arrive' } }]);
  return () => {
    step(
      world,
      queues.flatMap((queue) => queue.splice(0, 1)),
    );
    const { tick } = world.match;
    const snapshot = tick % THINK_EVERY_TICKS === 0 && capture(world);
    if (snapshot && takesCommands(snapshot))
      queues = bots.map((bot, seat) =>
        (bot?.think(snapshot) ?? []).map((command) => ({ seat, seenTick: tick, command })),
      );
  };
}
