export const MODE_NAMES = ['coop', 'battle'] as const;
export type ModeName = (typeof MODE_NAMES)[number];

interface ModeRule {
  title: string;
  summary: string;
  seats: number;
  /** The radius of the open ground in the middle of the map. */
  clearingMetres: number;
  building: boolean;
}

export const MODES: Record<ModeName, ModeRule> = {
  coop: {
    title: 'Co-op',
    summary: 'Hold the haggis factory against every wave, with a friend or alone.',
    seats: 2,
    clearingMetres: 30,
    building: true,
  },
  battle: {
    title: 'Great Battle',
    summary: 'Two armies, 256 in all, reinforced for ever. Take command, or just watch.',
    seats: 2,
    clearingMetres: 72,
    building: false,
  },
};

export const SNAPSHOT_RATES = [10, 20, 30] as const;

export interface MatchSettings {
  mode: ModeName;
  seed: number;
  /** Snapshots a second to each guest. */
  rate: (typeof SNAPSHOT_RATES)[number];
}

export const Outcome = { open: 0, held: 1, factoryFell: 2, clansFell: 3 } as const;

export const hasSeat = (mask: number, seat: number): boolean => (mask & (1 << seat)) !== 0;
