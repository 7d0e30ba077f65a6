import { choiceOption } from './settings.ts';

export const DIFFICULTIES = ['easy', 'normal', 'hard'] as const;
export const DIFFICULTY = choiceOption('difficulty', DIFFICULTIES, 'normal');
