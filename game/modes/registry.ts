import type { ModeName } from '../../shared/modes/registry.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import { battle } from './battle/ui.tsx';
import { coop } from './coop/ui.tsx';
import type { ModeUi } from './mode-ui.ts';
import { skirmish } from './skirmish/ui.tsx';
import { versus } from './versus/ui.tsx';

export const MODE_UIS: Record<ModeName, ModeUi> = { coop, versus, skirmish, battle };

export const uiOf = ({ mode }: MatchSettings): ModeUi => MODE_UIS[mode as ModeName];

/** The settings for the title screen's "Play now" button. */
export const PLAY_NOW = { mode: 'coop', difficulty: 'easy' } as const;

/** The match behind the menus. */
export const BACKDROP = { mode: 'battle', seed: 1 } as const;
