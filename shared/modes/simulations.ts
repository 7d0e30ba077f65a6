import type { BotFactory } from '../bots/bot.ts';
import type { MatchSettings } from '../rules/settings.ts';
import { assembleWorld, type ModeSimulation, type World } from '../sim/world.ts';
import type { WorldState } from '../state/world-state.ts';
import { battleSimulation } from './battle/simulation.ts';
import { coopBots } from './coop/bot.ts';
import { coopSimulation } from './coop/simulation.ts';
import type { MatchSetup } from './mode.ts';
import { setupOf, type ModeName } from './registry.ts';
import { siegeBots } from './siege/bot.ts';
import { siegeSimulation } from './siege/simulation.ts';
import { skirmishBots } from './skirmish/bot.ts';
import { skirmishSimulation } from './skirmish/simulation.ts';
import { tourBots } from './tour/bot.ts';
import { tourSimulation } from './tour/simulation.ts';
import { versusBots } from './versus/bot.ts';
import { versusSimulation } from './versus/simulation.ts';

/**
 * The part of the mode registry that only a master runs. It is separate from registry.ts so that a page never loads the
 * simulation.
 */
const SIMULATIONS: Record<ModeName, { simulation: ModeSimulation; bots?: BotFactory }> = {
  siege: { simulation: siegeSimulation, bots: siegeBots },
  coop: { simulation: coopSimulation, bots: coopBots },
  tour: { simulation: tourSimulation, bots: tourBots },
  daily: { simulation: coopSimulation, bots: coopBots },
  versus: { simulation: versusSimulation, bots: versusBots },
  skirmish: { simulation: skirmishSimulation, bots: skirmishBots },
  battle: { simulation: battleSimulation },
};

export const worldFor = (setup: MatchSetup, state?: WorldState): World =>
  assembleWorld(setup, SIMULATIONS[setup.settings.mode as ModeName].simulation, state);

/** The World at tick 0. */
export const createWorld = (settings: MatchSettings): World => worldFor(setupOf(settings));

export const botsOf = ({ mode }: MatchSettings): BotFactory | undefined => SIMULATIONS[mode as ModeName].bots;
