import type { ModeName } from '../../rules/modes.ts';
import type { World } from '../world.ts';
import { battle } from './battle.ts';
import { coop } from './coop.ts';
import type { Mode } from './mode.ts';
import { skirmish } from './skirmish.ts';
import { versus } from './versus.ts';

const BY_NAME: Record<ModeName, Mode> = { coop, versus, skirmish, battle };

export const modeOf = (world: World): Mode => BY_NAME[world.settings.mode];
