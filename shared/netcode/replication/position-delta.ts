import { clamp, TEAM_COUNT } from '../../rules/scale.ts';
import { isInFocus, type Tolerances } from './tolerance.ts';
import { codeResidual, isCloseEnough, RESIDUAL, residual } from './residual.ts';
import type { RangeCoder } from '../codec/range-coder.ts';
import type { Snapshot } from '../../state/snapshot.ts';

/** Velocities are kept in sixteenths of a step a tick. */
export const FINE = 16;
/** A guess reaches no farther ahead than this: old velocities say little. */
const MAX_GUESS_TICKS = 15;
/** Two guesses that are nearer each other than this many steps are not worth choosing between. */
const SAME_GUESS_STEPS = 20;

/** How a unit last did: it stood still, or it missed its guess by nothing, a little, or a lot. */
const [SETTLED, STEADY, UNSTEADY, ERRATIC] = [0, 1, 2, 3];
const STEADINESS_LEVELS = 4;

// Contexts. The first three are by the unit's mood and its leader's.
const SETS_OFF = 0;
const STOPS = SETS_OFF + STEADINESS_LEVELS;
const FOLLOWS = STOPS + STEADINESS_LEVELS * STEADINESS_LEVELS;
const RESIDUALS = FOLLOWS + 4 * STEADINESS_LEVELS * STEADINESS_LEVELS;
export const POSITION_CONTEXTS = RESIDUALS + RESIDUAL * 4 * STEADINESS_LEVELS * 2;

/** What both ends have learned about each unit's walk. It is worked out from snapshots, and never sent. */
export interface Motion {
  vx: Int16Array;
  vz: Int16Array;
  steadiness: Int16Array;
}

/** Three columns of `slots` each, in `buffer` from `at`. */
export function motionIn(buffer: ArrayBufferLike, at: number, slots: number): Motion {
  const column = (index: number): Int16Array => new Int16Array(buffer, at + 2 * index * slots, slots);
  return { vx: column(0), vz: column(1), steadiness: column(2) };
}

/** A snapshot as the master has it, which also knows who is standing still. */
export interface SourceSnapshot extends Snapshot {
  resting: Uint8Array;
}

/** For each team, the last unit that was coded: how far it went, and its mood. Neighbours in the register march together. */
const leaders = {
  dx: new Int32Array(TEAM_COUNT),
  dz: new Int32Array(TEAM_COUNT),
  steadiness: new Int32Array(TEAM_COUNT),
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
  source: SourceSnapshot,
  out: Snapshot & { motion: Motion },
  isNew: Uint8Array,
  tolerances: Tolerances,
): void {
  const { alive, team, seat, x, z } = out.units;
  const { x: trueX, z: trueZ } = source.units;
  const { vx, vz, steadiness } = out.motion;
  const { near, far } = tolerances;
  const ahead = Math.min(elapsed, MAX_GUESS_TICKS);
  /** Turns steps into a velocity, with eight bits to spare. */
  const perTick = Math.floor((FINE << 8) / elapsed) | 0;
  leaders.dx.fill(0);
  leaders.dz.fill(0);
  leaders.steadiness.fill(0);
  leaders.followed.fill(0);

  for (let slot = 0; slot < alive.length; slot++) {
    if (alive[slot] === 0) continue;
    if (isNew[slot] === 1) {
      x[slot] = coder.raw(16, trueX[slot]);
      z[slot] = coder.raw(16, trueZ[slot]);
      vx[slot] = vz[slot] = 0;
      steadiness[slot] = ERRATIC;
      continue;
    }
    const side = team[slot];
    const dx = trueX[slot] - x[slot];
    const dz = trueZ[slot] - z[slot];
    const steadinesses = steadiness[slot] * STEADINESS_LEVELS + leaders.steadiness[side];
    const isFar = near !== far && seat[slot] !== tolerances.seat && !isInFocus(tolerances, x[slot], z[slot]);
    // Rest is exact, but for those far off on a thin link. They are put right when they are near again, or the link is wide.
    const restTolerance = isFar ? far : 0;
    if (
      steadiness[slot] === SETTLED &&
      !coder.flag(SETS_OFF + leaders.steadiness[side], !isCloseEnough(restTolerance, dx, dz))
    ) {
      leaders.steadiness[side] = SETTLED;
      continue;
    }

    const stops = coder.bit(STOPS + steadinesses, source.resting[slot]);
    const tolerance = stops === 1 ? restTolerance : isFar ? far : near;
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
        FOLLOWS + (stops * 2 + leaders.followed[side]) * STEADINESS_LEVELS * STEADINESS_LEVELS + steadinesses,
        isBetter ? 1 : 0,
      );
      leaders.followed[side] = follows;
    }
    if (follows === 1) {
      guessX = leaderX;
      guessZ = leaderZ;
    }
    codeResidual(
      coder,
      RESIDUALS + RESIDUAL * ((stops * 2 + follows) * STEADINESS_LEVELS * 2 + (steadinesses >> 1)),
      tolerance,
      dx - guessX,
      dz - guessZ,
    );

    const movedX = (leaders.dx[side] = guessX + residual.x);
    const movedZ = (leaders.dz[side] = guessZ + residual.z);
    x[slot] = clamp(x[slot] + movedX, 0, 0xffff);
    z[slot] = clamp(z[slot] + movedZ, 0, 0xffff);
    if (stops === 1) {
      vx[slot] = vz[slot] = 0;
      leaders.steadiness[side] = steadiness[slot] = SETTLED;
      continue;
    }
    const size = tolerance === 0 ? residual.size >> 2 : residual.size;
    leaders.steadiness[side] = steadiness[slot] =
      follows === 1 || size > 4 ? ERRATIC : size > 1 ? UNSTEADY : STEADY;
    // A small miss at a coarse grain is mostly rounding, so only half of it is believed, and no miss changes nothing.
    const isSmall = tolerance > 0 && steadiness[slot] === STEADY;
    vx[slot] = isSmall ? vx[slot] + ((residual.x * perTick + 256) >> 9) : (movedX * perTick + 128) >> 8;
    vz[slot] = isSmall ? vz[slot] + ((residual.z * perTick + 256) >> 9) : (movedZ * perTick + 128) >> 8;
  }
}
