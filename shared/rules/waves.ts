import { clamp } from '../netcode/clamp.ts';
import { countSeats } from './match.ts';
import { UnitKind, type UnitName } from './units.ts';

type Horde = Partial<Record<UnitName, number>>;

interface Wave {
  /** The spawn zones that it comes from, in turn. The indices wrap on a map with fewer zones. */
  zones: readonly number[];
  /** Counts at a strength of 1, in spawn order: slowest first. */
  horde: Horde;
}

const WAVES: readonly Wave[] = [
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

export const DEFAULT_WAVES = {
  list: WAVES,
  /** Multiplies every wave. */
  strength: 1,
  /** A further multiplier, by the number of players from one. The last entry applies to any higher number. */
  strengthByPlayers: [0.78, 1, 1.1, 1.2] as readonly number[],
  /** Each wave after the last is this share stronger than the one before. */
  endlessGrowth: 0.15,
};
export type WaveRules = typeof DEFAULT_WAVES;

export interface WaveRoster {
  zones: number[];
  /** How many of each kind, in spawn order. */
  counts: [kind: number, count: number][];
}

/** The units and spawn zones of a wave. Waves are numbered from 0. */
export function waveRoster(
  waves: WaveRules,
  wave: number,
  seatedMask: number,
  zonesOnMap: number,
): WaveRoster {
  const beyond = Math.max(0, wave - (waves.list.length - 1));
  const { zones, horde } = waves.list[wave - beyond];
  const byPlayers =
    waves.strengthByPlayers[clamp(countSeats(seatedMask), 1, waves.strengthByPlayers.length) - 1];
  const strength = waves.strength * byPlayers * (1 + beyond * waves.endlessGrowth);
  return {
    zones: [...new Set(zones.map((zone) => zone % zonesOnMap))],
    counts: Object.entries(horde).map(([name, count]) => [
      UnitKind[name as UnitName],
      Math.max(1, Math.round(count * strength)),
    ]),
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
