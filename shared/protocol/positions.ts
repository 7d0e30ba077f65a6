import { clamp } from '../rules/scale.ts';
import { bitLength, Malformed, signedGolomb, type BitStream } from './bit-stream.ts';
import type { Snapshot } from './snapshot.ts';

/** Velocities are kept in sixteenths of a step a tick. */
const FINE = 16;
/** A guess reaches no farther ahead than this: old velocities say little. */
const MAX_GUESS_TICKS = 15;
/** A unit that has just set off has no velocity yet, so the guess misses by a whole stride. */
const SETTING_OFF_ORDER = 5;

/** What both ends have learned about each unit's walk. It is worked out from snapshots, and never sent. */
export interface Motion {
  vx: Int16Array;
  vz: Int16Array;
  /** The Exp-Golomb order for the next miss: high after a bad guess, low after a good one. */
  order: Uint8Array;
}

/** A snapshot that both ends hold, with the history needed to predict from it. */
export interface Baseline extends Snapshot {
  motion: Motion;
}

export const noMotion = (slots: number): Motion => ({
  vx: new Int16Array(slots),
  vz: new Int16Array(slots),
  order: new Uint8Array(slots),
});

/**
 * X and Z for the whole register, in its order and without ids. A newcomer costs two plain 16-bit
 * integers, a walker the distance from where its last velocity would have taken it, and a unit that
 * stays at rest nothing at all.
 */
export function codePositions(
  stream: BitStream,
  base: Baseline,
  truth: Snapshot,
  out: Baseline,
  isNew: Uint8Array,
): void {
  const { alive, x, z } = out.units;
  const was = base.units;
  const { vx, vz, order } = base.motion;
  const elapsed = out.tick - base.tick;
  const ahead = Math.min(elapsed, MAX_GUESS_TICKS);

  const codeWalk = (slot: number, missOrder: number): void => {
    const guessX = was.x[slot] + Math.round((vx[slot] * ahead) / FINE);
    const guessZ = was.z[slot] + Math.round((vz[slot] * ahead) / FINE);
    const missX = signedGolomb(stream, truth.units.x[slot] - guessX, missOrder);
    // A unit that surprised us along one axis probably did along the other.
    const missZ = signedGolomb(stream, truth.units.z[slot] - guessZ, bitLength(Math.abs(missX)));
    x[slot] = guessX + missX;
    z[slot] = guessZ + missZ;
    if (x[slot] !== guessX + missX || z[slot] !== guessZ + missZ)
      throw new Malformed('a unit is off the map');
    out.motion.vx[slot] = clamp(Math.round(((x[slot] - was.x[slot]) * FINE) / elapsed), -0x7fff, 0x7fff);
    out.motion.vz[slot] = clamp(Math.round(((z[slot] - was.z[slot]) * FINE) / elapsed), -0x7fff, 0x7fff);
    out.motion.order[slot] = bitLength((Math.abs(missX) + Math.abs(missZ)) >> 2);
  };
  const wasAtRest = (slot: number): boolean =>
    alive[slot] === 1 && isNew[slot] === 0 && vx[slot] === 0 && vz[slot] === 0;
  const setsOff = (slot: number): boolean =>
    wasAtRest(slot) && (truth.units.x[slot] !== was.x[slot] || truth.units.z[slot] !== was.z[slot]);

  const slots = alive.length;
  for (let slot = 0; slot < slots; slot++) {
    if (!alive[slot]) continue;
    if (isNew[slot]) {
      x[slot] = stream.bits(truth.units.x[slot], 16);
      z[slot] = stream.bits(truth.units.z[slot], 16);
    } else if (wasAtRest(slot)) {
      x[slot] = was.x[slot];
      z[slot] = was.z[slot];
    } else {
      codeWalk(slot, order[slot]);
    }
  }
  for (let slot = 0; (slot = stream.nextMarked(slot, slots, setsOff)) < slots; slot++) {
    if (!wasAtRest(slot)) throw new Malformed('a unit that was not at rest sets off');
    codeWalk(slot, SETTING_OFF_ORDER);
  }
}
