import type { ModeWorld } from '../../sim/world.ts';
import type { SKIRMISH_STATE } from './state.ts';

export type SkirmishWorld = ModeWorld<typeof SKIRMISH_STATE>;
