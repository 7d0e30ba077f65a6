import { countSeats } from './match.ts';
import { ticks } from './scale.ts';
import { choiceOption, type MatchSettings } from './settings.ts';
import { UnitKind, type UnitName } from './units.ts';

export const DIFFICULTIES = ['easy', 'normal', 'hard'] as const;
export const DIFFICULTY = choiceOption('difficulty', DIFFICULTIES, 'normal');

export const COOP = {
  startingMoney: 300,
  startingMen: 6,
  firstWaveTicks: ticks(75),
  betweenWavesTicks: ticks(68),
  /** Paid for each second by which a wave is called early. */
  earlyBonusPerSecond: 2,
  quota: 60,
  ticksPerHaggis: ticks(6),
  /** What each haggis sells for. */
  haggisPrice: 25,
  /** What each difficulty multiplies a wave by, and what playing alone does. */
  strength: { easy: 0.68, normal: 1.05, hard: 1.5 },
  aloneStrength: 0.78,
  /** Each wave after the last is this share stronger than the one before. */
  endlessGrowth: 0.15,
} as const;

type Horde = Partial<Record<UnitName, number>>;

interface Wave {
  /** The spawn zones that it comes from, in turn. A map with fewer zones counts round again. */
  zones: readonly number[];
  /** At a strength of 1, in the order that they march: the slow first. */
  horde: Horde;
}

export const WAVES: readonly Wave[] = [
  { zones: [0], horde: { redcap: 12 } },
  { zones: [1], horde: { bogle: 4, redcap: 18 } },
  { zones: [2], horde: { trow: 3, bogle: 6, redcap: 20 } },
  { zones: [0], horde: { bogle: 10, redcap: 26, kelpie: 4 } },
  { zones: [1, 2], horde: { trow: 8, bogle: 14, redcap: 32 } },
  { zones: [3], horde: { giant: 1, trow: 6, bogle: 18, redcap: 36 } },
  { zones: [0, 2], horde: { trow: 10, bogle: 24, redcap: 44, kelpie: 8 } },
  { zones: [1], horde: { giant: 2, trow: 16, bogle: 32, redcap: 50 } },
  { zones: [0, 1, 2], horde: { giant: 3, trow: 16, bogle: 44, redcap: 60, kelpie: 8 } },
  { zones: [2, 3], horde: { giant: 3, trow: 24, bogle: 64, redcap: 70, kelpie: 8 } },
  { zones: [0, 1], horde: { giant: 4, trow: 26, bogle: 96, redcap: 70, kelpie: 12 } },
  { zones: [0, 1, 2, 3], horde: { nuckelavee: 1, giant: 5, trow: 28, bogle: 120, redcap: 70, kelpie: 12 } },
];

export interface WaveRoster {
  zones: number[];
  /** How many of each kind, in the order that they march. */
  counts: [kind: number, count: number][];
}

/** Who comes in a wave, counted from 0, and from where. */
export function waveRoster(
  wave: number,
  settings: MatchSettings,
  seatedMask: number,
  zonesOnMap: number,
): WaveRoster {
  const beyond = Math.max(0, wave - (WAVES.length - 1));
  const { zones, horde } = WAVES[wave - beyond];
  const strength =
    COOP.strength[DIFFICULTY.of(settings)] *
    (countSeats(seatedMask) > 1 ? 1 : COOP.aloneStrength) *
    (1 + beyond * COOP.endlessGrowth);
  return {
    zones: [...new Set(zones.map((zone) => zone % zonesOnMap))],
    counts: Object.entries(horde).map(([name, count]) => [
      UnitKind[name as UnitName],
      Math.max(1, Math.round(count * strength)),
    ]),
  };
}

/** The wave that is on the clock, if one is. The HUD announces just what the master will send. */
export function comingWave(
  settings: MatchSettings,
  { wave, nextWaveTick, seatedMask }: Record<'wave' | 'nextWaveTick' | 'seatedMask', number>,
  zonesOnMap: number,
): WaveRoster | null {
  return nextWaveTick > 0 && zonesOnMap > 0 ? waveRoster(wave, settings, seatedMask, zonesOnMap) : null;
}
