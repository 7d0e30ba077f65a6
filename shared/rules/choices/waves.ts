import { byPlayers } from '../match.ts';
import { TICK_HZ, ticks } from '../scale.ts';
import { UnitKind, type UnitName } from '../units.ts';

export type Horde = Partial<Record<UnitName, number>>;

export interface Wave {
  /** What it is announced as. */
  title: string;
  /** The spawn zones that it comes from, in turn. The indices wrap on a map with fewer zones. */
  zones: readonly number[];
  /** Counts at a strength of 1, in spawn order: slowest first. */
  horde: Horde;
}

export const DEFAULT_WAVES = {
  /** A mode that has waves draws them. */
  list: [] as readonly Wave[],
  /** Multiplies every wave. */
  strength: 1,
  /** A further multiplier, by the number of players from one. The last entry applies to any higher number. */
  strengthByPlayers: [0.5, 1, 1.3, 1.55] as readonly number[],
  /** Each wave after the last is this share stronger than the one before. */
  endlessGrowth: 0.15,
  firstTicks: ticks(18),
  betweenTicks: ticks(56),
  /** A wave takes about this long to come in. */
  marchTicks: ticks(34),
  /** Paid for each second by which a wave is called early, and how much more for each wave that has come. */
  earlyBonus: { perSecond: 3, perWave: 1 },
  /** Paid for each wave that is beaten, and how much more for each. It does not depend on the number of players. */
  pay: { first: 120, more: 25 },
};
export type WaveRules = typeof DEFAULT_WAVES;

export interface WaveRoster {
  title: string;
  zones: number[];
  /** How many of each kind, in spawn order. */
  counts: [kind: number, count: number][];
}

/** A horde at the strength that these players meet. There is at least one of each kind. */
export function scaledCounts(
  waves: WaveRules,
  horde: Horde,
  seatedMask: number,
  growth = 1,
): WaveRoster['counts'] {
  const strength = waves.strength * byPlayers(waves.strengthByPlayers, seatedMask) * growth;
  return Object.entries(horde).map(([name, count]) => [
    UnitKind[name as UnitName],
    Math.max(1, Math.round(count * strength)),
  ]);
}

/** The units and spawn zones of a wave. Waves are numbered from 0. */
export function waveRoster(
  waves: WaveRules,
  wave: number,
  seatedMask: number,
  zonesOnMap: number,
): WaveRoster {
  const beyond = Math.max(0, wave - (waves.list.length - 1));
  const { title, zones, horde } = waves.list[wave - beyond];
  return {
    title,
    zones: [...new Set(zones.map((zone) => zone % zonesOnMap))],
    counts: scaledCounts(waves, horde, seatedMask, 1 + beyond * waves.endlessGrowth),
  };
}

/** The next scheduled wave, if any. The HUD uses this, so it announces exactly what the master will spawn. */
export function comingWave(
  waves: WaveRules,
  { wave, nextWaveTick, seatedMask }: Record<'wave' | 'nextWaveTick' | 'seatedMask', number>,
  zonesOnMap: number,
): WaveRoster | null {
  return nextWaveTick > 0 && zonesOnMap > 0 ? waveRoster(waves, wave, seatedMask, zonesOnMap) : null;
}

/** What calling the next wave now would pay. */
export const earlyBonus = ({ earlyBonus: bonus }: WaveRules, wave: number, ticksEarly: number): number =>
  Math.floor(Math.max(0, ticksEarly) / TICK_HZ) * (bonus.perSecond + bonus.perWave * wave);

/** What beating a wave pays. Waves are numbered from 1. */
export const wavePay = ({ pay }: WaveRules, wave: number): number => pay.first + pay.more * (wave - 1);

/** What a defender can expect, as a person could: the wave that is shown ahead, and the two before it. */
export function expectedHorde({ list }: WaveRules, wave: number): Horde {
  const expected: Horde = {};
  for (const { horde } of list.slice(Math.max(0, wave - 2), wave + 1))
    for (const name of Object.keys(horde) as UnitName[])
      expected[name] = (expected[name] ?? 0) + (horde[name] ?? 0);
  return expected;
}
