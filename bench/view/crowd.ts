import { toMetres } from '../../shared/rules/scale.ts';
import { recordBattle, TRACE_RATE } from '../harness/battle.ts';

const SECONDS = 4;

export type PeerName = 'instanced' | 'meshPerUnit';

/** A few seconds of a Great Battle, as JSON for a peer's page. */
export interface CrowdRecording {
  /** Frames a second. */
  rate: number;
  /** By slot. In a Great Battle, a slot's kind never changes. */
  kinds: number[];
  /** X and Z of each slot in turn, in metres, or -1 while it is empty. */
  frames: number[][];
}

export function recordCrowd(size: number): CrowdRecording {
  const trace = recordBattle(size, SECONDS);
  const slots = Array.from({ length: size }, (_, slot) => slot);
  return {
    rate: TRACE_RATE,
    kinds: slots.map((slot) => Math.max(...trace.map(({ units }) => units.kind[slot]))),
    frames: trace.map(({ units }) =>
      slots.flatMap((slot) => (units.alive[slot] ? [units.x[slot], units.z[slot]].map(toMetres) : [-1, -1])),
    ),
  };
}
