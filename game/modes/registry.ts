import type { ModeName } from '../../shared/modes/registry.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import { battle } from './battle/ui.tsx';
import { daily } from './coop/daily.tsx';
import { coop } from './coop/ui.tsx';
import type { ModeUi } from './mode-ui.ts';
import { siege } from './siege/ui.tsx';
import { skirmish } from './skirmish/ui.tsx';
import { tour } from './tour/ui.tsx';
import { versus } from './versus/ui.tsx';

export const MODE_UIS: Record<ModeName, ModeUi> = { siege, coop, tour, daily, versus, skirmish, battle };

export const uiOf = ({ mode }: MatchSettings): ModeUi => MODE_UIS[mode as ModeName];

/** The settings for the title screen's "Play now" button. */
export const PLAY_NOW = { mode: 'coop', difficulty: 'easy' } as const;

/** The settings for the title screen's "The last night" button. */
export const LAST_NIGHT = { mode: 'siege', start: 'last' } as const;

/** The match behind the menus. */
export const BACKDROP = {
  mode: 'siege',
  start: 'last',
  units: 1024,
  difficulty: 'easy',
  map: 'pass',
  seed: 1,
} as const;
export { AT_DUSK as BACKDROP_SCENE } from './siege/scene.ts';
