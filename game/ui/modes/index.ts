import type { ModeName } from '../../../shared/rules/match.ts';
import { battle } from './battle.tsx';
import { coop } from './coop.tsx';
import type { Face } from './face.ts';
import { skirmish } from './skirmish.tsx';
import { versus } from './versus.tsx';

export const FACES: Record<ModeName, Face> = { coop, versus, skirmish, battle };
