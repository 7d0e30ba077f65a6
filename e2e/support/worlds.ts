import { COMPETENT } from '../../shared/bots/bot.ts';
import { DEFAULT_SETTINGS, defaultRate } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import { Outcome } from '../../shared/rules/match.ts';
import { FIRST_SPECTATOR, ticks } from '../../shared/rules/scale.ts';
import type { SettingsChange } from '../../shared/rules/settings.ts';
import { navigationOf, type World } from '../../shared/sim/world.ts';
import { HeadlessMatch } from '../../shared/testing/headless-match.ts';
import { Recording } from '../../shared/testing/recording.ts';

/** Two bots play a match for so long, or to its end, and a spectator records it. */
export function playedByBots(
  settings: SettingsChange & { mode: string },
  seconds: number,
): { world: World; recording: Recording } {
  const world = createWorld({
    ...DEFAULT_SETTINGS,
    map: 'pass',
    rate: defaultRate(settings.mode),
    ...settings,
  });
  const [match, recording] = [new HeadlessMatch(world), new Recording(world, navigationOf(world).terrain)];
  for (const seat of [0, 1]) match.master.attachBot(seat, COMPETENT);
  match.join(FIRST_SPECTATOR, {}, { onSnapshot: (...shown) => recording.sampler.add(...shown) });
  while (world.match.tick < ticks(seconds) && world.match.outcome === Outcome.open) match.tick();
  match.run(10);
  return { world, recording };
}
