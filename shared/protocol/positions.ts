import { clamp } from '../rules/scale.ts';
import { isInFocus, type Fidelity } from './fidelity.ts';
import { codeMiss, MISS, miss } from './misses.ts';
import type { RangeCoder } from './range-coder.ts';
import type { Snapshot } from './snapshot.ts';

/** Velocities are kept in sixteenths of a step a tick. */
export const FINE = 16;
/** A guess reaches no farther ahead than this: old velocities say little. */
const MAX_GUESS_TICKS = 15;
/** Two guesses that are nearer each other than this many steps are not worth choosing between. */
const SAME_GUESS_STEPS = 20;

/** How a unit last did: it stood exactly still, or it missed its guess by nothing, a little, or a lot. */
const [SETTLED, STEADY, UNSTEADY, ERRATIC] = [0, 1, 2, 3];
const MOODS = 4;

// Contexts. The first three are by the unit's mood and its leader's.
const SETS_OFF = 0;
const STOPS = SETS_OFF + MOODS;
const FOLLOWS = STOPS + MOODS * MOODS;
const MISSES = FOLLOWS + 4 * MOODS * MOODS;
export const POSITION_CONTEXTS = MISSES + MISS * 4 * MOODS * MOODS;

/** What both ends have learned about each unit's walk. It is worked out from snapshots, and never sent. */
export interface Motion {
  vx: Int16Array;
  vz: Int16Array;
  mood: Int16Array;
}

export function noMotion(slots: number): Motion {
  const cells = new Int16Array(3 * slots);
  return {
    vx: cells.subarray(0, slots),
    vz: cells.subarray(slots, 2 * slots),
    mood: cells.subarray(2 * slots),
  };
}

/** A snapshot as the master has it, which also knows who is standing still. */
export interface Truth extends Snapshot {
  resting: Uint8Array;
}

type Moving = Snapshot & { motion: Motion };

/** For each team, the last unit that was coded: how far it went, and its mood. Neighbours in the register march together. */
const leaders = {
  dx: new Int32Array(2),
  dz: new Int32Array(2),
  mood: new Int32Array(2),
  followed: new Int32Array(2),
};

/**
 * X and Z for the whole register, in its order and without ids. A newcomer costs two plain 16-bit
 * integers, and a unit that stays at rest next to nothing. A walker costs its distance from the better of
 * two guesses: that it kept its velocity, or that it moved as the last unit of its team did.
 */
export function codePositions(
  coder: RangeCoder,
  base: Moving,
  truth: Truth,
  out: Moving,
  isNew: Uint8Array,
  fidelity: Fidelity,
): void {
  const { alive, team, seat, x, z } = out.units;
  const { x: trueX, z: trueZ } = truth.units;
  const { vx: wasVx, vz: wasVz, mood: wasMood } = base.motion;
  const { vx, vz, mood } = out.motion;
  const { nearGrain, farGrain } = fidelity;
  const elapsed = out.tick - base.tick;
  const ahead = Math.min(elapsed, MAX_GUESS_TICKS);
  for (const column of Object.values(leaders)) column.fill(0);

  for (let slot = 0; slot < alive.length; slot++) {
    if (alive[slot] === 0) continue;
    if (isNew[slot] === 1) {
      x[slot] = coder.raw(16, trueX[slot]);
      z[slot] = coder.raw(16, trueZ[slot]);
      mood[slot] = ERRATIC;
      continue;
    }
    const side = team[slot];
    const dx = trueX[slot] - x[slot];
    const dz = trueZ[slot] - z[slot];
    const moods = wasMood[slot] * MOODS + leaders.mood[side];
    if (wasMood[slot] === SETTLED && !coder.flag(SETS_OFF + leaders.mood[side], dx !== 0 || dz !== 0)) {
      leaders.mood[side] = SETTLED;
      continue;
    }

    const isFar =
      nearGrain !== farGrain && seat[slot] !== fidelity.seat && !isInFocus(fidelity, x[slot], z[slot]);
    const stops = coder.bit(STOPS + moods, truth.resting[slot]);
    const grain = stops === 1 ? 0 : isFar ? farGrain : nearGrain;
    // One who has stopped did so, on average, half way.
    let guessX = (wasVx[slot] * ahead + (8 << stops)) >> (4 + stops);
    let guessZ = (wasVz[slot] * ahead + (8 << stops)) >> (4 + stops);
    const leaderX = leaders.dx[side];
    const leaderZ = leaders.dz[side];
    let follows = 0;
    if (Math.abs(leaderX - guessX) + Math.abs(leaderZ - guessZ) > SAME_GUESS_STEPS) {
      const isBetter =
        1.5 * (Math.abs(dx - leaderX) + Math.abs(dz - leaderZ)) + 8 <
        Math.abs(dx - guessX) + Math.abs(dz - guessZ);
      follows = coder.bit(
        FOLLOWS + (stops * 2 + leaders.followed[side]) * MOODS * MOODS + moods,
        isBetter ? 1 : 0,
      );
      leaders.followed[side] = follows;
    }
    if (follows === 1) {
      guessX = leaderX;
      guessZ = leaderZ;
    }
    codeMiss(
      coder,
      MISSES + MISS * ((stops * 2 + follows) * MOODS * MOODS + moods),
      grain,
      dx - guessX,
      dz - guessZ,
    );

    const movedX = (leaders.dx[side] = guessX + miss.x);
    const movedZ = (leaders.dz[side] = guessZ + miss.z);
    x[slot] = clamp(x[slot] + movedX, 0, 0xffff);
    z[slot] = clamp(z[slot] + movedZ, 0, 0xffff);
    if (stops === 1) {
      leaders.mood[side] = SETTLED;
      continue;
    }
    const size = grain === 0 ? miss.size >> 2 : miss.size;
    leaders.mood[side] = mood[slot] = follows === 1 || size > 4 ? ERRATIC : size > 1 ? UNSTEADY : STEADY;
    // A small miss at a coarse grain is mostly rounding, so only half of it is believed.
    const doubt = grain > 0 && mood[slot] === STEADY ? 0.5 : 0;
    const kept = grain > 0 && miss.size === 0 && follows === 0;
    vx[slot] = kept
      ? wasVx[slot]
      : clamp(Math.round(((movedX - miss.x * doubt) * FINE) / elapsed), -0x7fff, 0x7fff);
    vz[slot] = kept
      ? wasVz[slot]
      : clamp(Math.round(((movedZ - miss.z * doubt) * FINE) / elapsed), -0x7fff, 0x7fff);
  }
}
