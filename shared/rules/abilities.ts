import { kindTable } from './kinds.ts';
import { ticks } from './scale.ts';

export interface AbilityRule {
  title: string;
  purpose: string;
  aim: 'ground' | 'unit' | 'self';
  cooldownTicks: number;
  /** If the target is farther away, the Chieftain first walks into this range. */
  rangeMetres: number;
  /** The radius of its effect. Zero if it affects only its target. */
  radiusMetres: number;
}

export type AbilityName = 'haggis' | 'charge' | 'warCry';

export const { rules: DEFAULT_ABILITIES, kinds: AbilityKind } = kindTable<AbilityName, AbilityRule>({
  haggis: {
    title: 'Haggis',
    purpose: 'Lobs a scalding haggis, which hurts and slows every foe near where it bursts.',
    aim: 'ground',
    cooldownTicks: ticks(12),
    rangeMetres: 30,
    radiusMetres: 5,
  },
  charge: {
    title: 'Charge',
    purpose: 'Rushes one foe. The blow hurts badly and knocks it back.',
    aim: 'unit',
    cooldownTicks: ticks(14),
    rangeMetres: 20,
    radiusMetres: 0,
  },
  warCry: {
    title: 'War cry',
    purpose: 'For a few seconds he and the men near him mend, and walk and strike faster.',
    aim: 'self',
    cooldownTicks: ticks(28),
    rangeMetres: 0,
    radiusMetres: 14,
  },
});

export const ABILITY_NAMES = Object.keys(AbilityKind) as AbilityName[];

/** For a Chieftain who defends a factory. `restHealShare` is of his full health, for each second out of a fight. */
export const DEFAULT_CHIEFTAIN = { isPresent: true, returnTicks: ticks(25), restHealShare: 0.02 };

/** What such a mode changes of the unit. */
export const DEFENDING_CHIEFTAIN = {
  health: 900,
  purpose: 'Fights with a claymore and three abilities. He mends when he rests, and returns when felled.',
};
