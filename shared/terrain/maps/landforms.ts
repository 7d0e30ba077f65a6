import { clamp } from '../../netcode/clamp.ts';
import type { Layout } from './layouts.ts';

// How a land's ground differs from a glen's. Saves hold a landform's name, so none of this may change.

type Noise = (metres: number, shift: number) => number;

interface Landform {
  /** Each takes a glen's height at a place, and returns the land's: for the valley floor, the hills, and their sum. */
  floor(height: number, noise: Noise): number;
  hills(height: number, noise: Noise): number;
  land(height: number, metresFromFloor: number): number;
}

export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** Level steps of `metres`, with short ramps between them. */
function stepped(height: number, metres: number): number {
  const step = Math.floor(height / metres);
  return (step + smoothstep(0.7, 1, height / metres - step)) * metres;
}

const same = (height: number): number => height;
const GLEN: Landform = { floor: same, hills: same, land: same };

const LANDFORMS: Record<NonNullable<Layout['landform']>, Landform> = {
  fjords: { ...GLEN, hills: (height) => height * 1.45 },
  dunes: {
    ...GLEN,
    floor: (height, noise) => height + (0.5 - Math.abs(noise(23, 11))) * 0.9,
    hills: (height, noise) => height * 0.35 + (1 - Math.abs(noise(30, 17))) * 5.5,
  },
  terraces: {
    // A step is lower than what a unit can climb.
    floor: (height, noise) => stepped(height + 2 + noise(34, 23) * 1.7, 1.4),
    hills: (height) => height * 1.2,
    land: (height, metresFromFloor) => (metresFromFloor > 7 ? stepped(height, 3.2) : height),
  },
};

export const landformOf = (name: Layout['landform']): Landform => (name ? LANDFORMS[name] : GLEN);
