import { HEADER_BYTES } from '../../shared/netcode/transport/headers.ts';
import type { Replica } from '../../shared/replica/replica.ts';

export const PURPOSES = ['positions', 'launches', 'health', 'commands', 'checkpoints', 'overhead'] as const;
export type Rates = Record<(typeof PURPOSES)[number], number>;

/** One second of a replica's Connection. Rates are in kbit/s. */
export interface Sample {
  incoming: Rates;
  outgoing: Rates;
  /** The share of the master's packets that never came. */
  loss: number;
}

export const SAMPLES_KEPT = 60;

export const total = (rates: Rates): number => PURPOSES.reduce((sum, purpose) => sum + rates[purpose], 0);

const totalsOf = ({ bytes, connection: { counts, ackWindow } }: Replica): Record<string, number> => ({
  ...bytes,
  ...counts,
  arrived: ackWindow.count,
  expected: ackWindow.expected,
});

/** The last minute of a replica's traffic, by what it was for. */
export class Traffic {
  samples: Sample[] = [];
  private last: { replica: Replica; at: number; totals: Record<string, number> } | null = null;

  poll(replica: Replica, route: keyof typeof HEADER_BYTES, now: number): void {
    const { last } = this;
    if (last?.replica === replica && now - last.at < 1000) return;
    const totals = totalsOf(replica);
    this.last = { replica, at: now, totals };
    if (last?.replica !== replica) return;

    const grown = (name: string): number => totals[name] - last.totals[name];
    const rate = (name: string): number => (grown(name) * 8) / (now - last.at);
    const withOverhead = (known: Partial<Rates>, way: 'In' | 'Out'): Rates => {
      const rates = {
        positions: 0,
        launches: 0,
        health: 0,
        commands: 0,
        checkpoints: 0,
        overhead: 0,
        ...known,
      };
      const all = rate(`bytes${way}`) + rate(`packets${way}`) * HEADER_BYTES[route];
      return { ...rates, overhead: Math.max(0, all - total(rates)) };
    };
    const [positions, launches, health, commands] = ['positions', 'launches', 'health', 'commandsIn'].map(
      rate,
    );
    const sample = {
      incoming: withOverhead(
        { positions, launches, health, commands, checkpoints: rate('trickledIn') },
        'In',
      ),
      outgoing: withOverhead({ commands: rate('commandsOut') }, 'Out'),
      loss: Math.max(0, 1 - grown('arrived') / Math.max(1, grown('expected'))),
    };
    this.samples = [...this.samples, sample].slice(-SAMPLES_KEPT);
  }
}
