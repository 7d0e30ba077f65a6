import type { ModeName } from '../../shared/rules/match.ts';
import { battle } from './battle/ui.tsx';
import { coop } from './coop/ui.tsx';
import type { Face } from './mode-ui.ts';
import { skirmish } from './skirmish/ui.tsx';
import { versus } from './versus/ui.tsx';

export const FACES: Record<ModeName, Face> = { coop, versus, skirmish, battle };
