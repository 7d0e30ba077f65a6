import type { ModeName } from '../../shared/rules/match.ts';
import { battle } from './battle/ui.tsx';
import { coop } from './coop/ui.tsx';
import type { ModeUi } from './mode-ui.ts';
import { skirmish } from './skirmish/ui.tsx';
import { versus } from './versus/ui.tsx';

export const MODE_UIS: Record<ModeName, ModeUi> = { coop, versus, skirmish, battle };
