import { ticks } from './scale.ts';
import { UnitKind, type UnitName } from './units.ts';

export const COOP = {
  startingMoney: 360,
  startingMen: 8,
  /** Each wave's horn also brings this many men to every player who has fewer than `mostMen`. */
  menPerWave: 2,
  mostMen: 14,
  firstWaveTicks: ticks(50),
  betweenWavesTicks: ticks(45),
  /** Paid for each second by which a wave is called early. */
  earlyBonusPerSecond: 1,
  spawnEveryTicks: 3,
} as const;

interface Wave {
  /** The spawn zones that it comes from, in turn. */
  zones: readonly number[];
  /** For each player in the match. */
  horde: Partial<Record<UnitName, number>>;
}

export const WAVES: readonly Wave[] = [
  { zones: [0], horde: { redcap: 8 } },
  { zones: [1], horde: { redcap: 12, bogle: 2 } },
  { zones: [2], horde: { redcap: 16, bogle: 5 } },
  { zones: [0, 1], horde: { giant: 1, redcap: 20, bogle: 6 } },
  { zones: [1, 2], horde: { giant: 1, redcap: 30, bogle: 10 } },
  { zones: [0, 1, 2], horde: { giant: 2, redcap: 44, bogle: 14 } },
];

/** The kinds of a wave's units, in the order that they march. */
export function waveRoll(wave: number, players: number): number[] {
  return Object.entries(WAVES[wave].horde).flatMap(([name, count]) =>
    Array<number>(count * players).fill(UnitKind[name as UnitName]),
  );
}
