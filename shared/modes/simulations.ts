import type { ModeName } from '../rules/match.ts';
import type { World } from '../sim/world.ts';
import { battle } from './battle/simulation.ts';
import { coop } from './coop/simulation.ts';
import type { Mode } from '../sim/mode.ts';
import { skirmish } from './skirmish/simulation.ts';
import { versus } from './versus/simulation.ts';

const BY_NAME: Record<ModeName, Mode> = { coop, versus, skirmish, battle };

export const modeOf = (world: World): Mode => BY_NAME[world.settings.mode];
