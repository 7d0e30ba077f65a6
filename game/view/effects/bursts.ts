import { rgb } from '../scene/lighting.ts';
import type { Burst } from './effects.ts';

export const [DUST, STEAM, SMOKE] = [0xdccaa2, 0xfffcf4, 0x4d4850].map(rgb);

const burst = (
  particle: Burst['particle'],
  count: number,
  size: number,
  seconds: number,
  outwards: number,
  upwards: number,
): Burst => ({ particle, count, size, seconds, outwards, upwards });

export const BURSTS = {
  crumbs: burst('chip', 3, 0.11, 0.55, 2.4, 4),
  splash: burst('chip', 14, 0.2, 1, 5, 8),
  rubble: burst('chip', 16, 0.24, 2, 3.2, 9),
  wisp: burst('puff', 1, 0.25, 0.6, 0.6, 0.8),
  cloud: burst('puff', 7, 0.7, 0.9, 4.5, 1.2),
  smoke: burst('puff', 1, 0.9, 3.6, 0.4, 2.6),
  flame: burst('flame', 1, 0.5, 0.7, 0.5, 1.5),
  coin: burst('coin', 1, 0.24, 0.9, 0.4, 5.5),
  coins: burst('coin', 9, 0.3, 1.3, 2.4, 7),
  note: burst('note', 1, 0.3, 1.8, 1, 1.2),
};
