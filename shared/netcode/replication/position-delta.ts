import { clamp, TEAM_COUNT } from '../../rules/scale.ts';
import { isInFocus, type Fidelity } from './tolerance.ts';
import { codeMiss, isCloseEnough, MISS, miss } from './residual.ts';
import type { RangeCoder } from '../codec/range-coder.ts';
import type { Snapshot } from '../../protocol/snapshot.ts';

/** Velocities are kept in sixteenths of a step a tick. */
export const FINE = 16;
/** A guess reaches no farther ahead than this: old velocities say little. */
const MAX_GUESS_TICKS = 15;
/** Two guesses that are nearer each other than this many steps are not worth choosing between. */
const SAME_GUESS_STEPS = 20;

/** How a unit last did: it stood still, or it missed its guess by nothing, a little, or a lot. */
const [SETTLED, STEADY, UNSTEADY, ERRATIC] = [0, 1, 2, 3];
const MOODS = 4;

// Contexts. The first three are by the unit's mood and its leader's.
const SETS_OFF = 0;
const STOPS = SETS_OFF + MOODS;
const FOLLOWS = STOPS + MOODS * MOODS;
const MISSES = FOLLOWS + 4 * MOODS * MOODS;
export const POSITION_CONTEXTS = MISSES + MISS * 4 * MOODS * 2;

/** What both ends have learned about each unit's walk. It is worked out from snapshots, and never sent. */
export interface Motion {
  vx: Int16Array;
  vz: Int16Array;
  mood: Int16Array;
}

/** Three columns of `slots` each, in `buffer` from `at`. */
export function motionIn(buffer: ArrayBufferLike, at: number, slots: number): Motion {
  const column = (index: number): Int16Array => new Int16Array(buffer, at + 2 * index * slots, slots);
  return { vx: column(0), vz: column(1), mood: column(2) };
}

/** A snapshot as the master has it, which also knows who is standing still. */
export interface Truth extends Snapshot {
  resting: Uint8Array;
}

/** For each team, the last unit that was coded: how far it went, and its mood. Neighbours in the register march together. */
const leaders = {
  dx: new Int32Array(TEAM_COUNT),
  dz: new Int32Array(TEAM_COUNT),
  mood: new Int32Array(TEAM_COUNT),
  followed: new Int32Array(TEAM_COUNT),
};

/**
 * Moves `out` on from its baseline, `elapsed` ticks before.
 *
 * X and Z for the whole register, in its order and without ids. A newcomer costs two plain 16-bit
 * integers, and a unit that stays at rest next to nothing. A walker costs its distance from the better of
 * two guesses: that it kept its velocity, or that it moved as the last unit of its team did.
 */
export function codePositions(
  coder: RangeCoder,
  elapsed: number,
  truth: Truth,
  out: Snapshot & { motion: Motion },
  isNew: Uint8Array,
  fidelity: Fidelity,
): void {
  const { alive, team, seat, x, z } = out.units;
  const { x: trueX, z: trueZ } = truth.units;
  const { vx, vz, mood } = out.motion;
  const { nearGrain, farGrain } = fidelity;
  const ahead = Math.min(elapsed, MAX_GUESS_TICKS);
  /** Turns steps into a velocity, with eight bits to spare. */
  const perTick = Math.floor((FINE << 8) / elapsed) | 0;
  leaders.dx.fill(0);
  leaders.dz.fill(0);
  leaders.mood.fill(0);
  leaders.followed.fill(0);

  for (let slot = 0; slot < alive.length; slot++) {
    if (alive[slot] === 0) continue;
    if (isNew[slot] === 1) {
      x[slot] = coder.raw(16, trueX[slot]);
      z[slot] = coder.raw(16, trueZ[slot]);
      vx[slot] = vz[slot] = 0;
      mood[slot] = ERRATIC;
      continue;
    }
    const side = team[slot];
    const dx = trueX[slot] - x[slot];
    const dz = trueZ[slot] - z[slot];
    const moods = mood[slot] * MOODS + leaders.mood[side];
    const isFar =
      nearGrain !== farGrain && seat[slot] !== fidelity.seat && !isInFocus(fidelity, x[slot], z[slot]);
    // Rest is exact, but for those far off on a thin link. They are put right when they are near again, or the link is wide.
    const restGrain = isFar ? farGrain : 0;
    if (
      mood[slot] === SETTLED &&
      !coder.flag(SETS_OFF + leaders.mood[side], !isCloseEnough(restGrain, dx, dz))
    ) {
      leaders.mood[side] = SETTLED;
      continue;
    }

    const stops = coder.bit(STOPS + moods, truth.resting[slot]);
    const grain = stops === 1 ? restGrain : isFar ? farGrain : nearGrain;
    // One who has stopped did so, on average, half way.
    let guessX = (vx[slot] * ahead + (8 << stops)) >> (4 + stops);
    let guessZ = (vz[slot] * ahead + (8 << stops)) >> (4 + stops);
    const leaderX = leaders.dx[side];
    const leaderZ = leaders.dz[side];
    let follows = 0;
    if (Math.abs(leaderX - guessX) + Math.abs(leaderZ - guessZ) > SAME_GUESS_STEPS) {
      const isBetter =
        3 * (Math.abs(dx - leaderX) + Math.abs(dz - leaderZ)) + 16 <
        2 * (Math.abs(dx - guessX) + Math.abs(dz - guessZ));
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
      MISSES + MISS * ((stops * 2 + follows) * MOODS * 2 + (moods >> 1)),
      grain,
      dx - guessX,
      dz - guessZ,
    );

    const movedX = (leaders.dx[side] = guessX + miss.x);
    const movedZ = (leaders.dz[side] = guessZ + miss.z);
    x[slot] = clamp(x[slot] + movedX, 0, 0xffff);
    z[slot] = clamp(z[slot] + movedZ, 0, 0xffff);
    if (stops === 1) {
      vx[slot] = vz[slot] = 0;
      leaders.mood[side] = mood[slot] = SETTLED;
      continue;
    }
    const size = grain === 0 ? miss.size >> 2 : miss.size;
    leaders.mood[side] = mood[slot] = follows === 1 || size > 4 ? ERRATIC : size > 1 ? UNSTEADY : STEADY;
    // A small miss at a coarse grain is mostly rounding, so only half of it is believed, and no miss changes nothing.
    const isSmall = grain > 0 && mood[slot] === STEADY;
    vx[slot] = isSmall ? vx[slot] + ((miss.x * perTick + 256) >> 9) : (movedX * perTick + 128) >> 8;
    vz[slot] = isSmall ? vz[slot] + ((miss.z * perTick + 256) >> 9) : (movedZ * perTick + 128) >> 8;
  }
}
