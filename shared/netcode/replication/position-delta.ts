import { clamp } from '../clamp.ts';
import type { RangeCoder } from '../codec/range-coder.ts';
import { codeResidual, RESIDUAL, type Residual } from './residual.ts';
import type { AnySnapshot, SourceSnapshot } from './snapshot.ts';

/** Velocities are kept in sixteenths of a step a tick. */
export const FINE = 16;
/** A prediction extrapolates at most this far, since an old velocity is unreliable. */
const MAX_PREDICTED_TICKS = 15;
/** Two predictions that are nearer each other than this many steps are not worth choosing between. */
const SAME_PREDICTION_STEPS = 20;

/** A unit's steadiness: at rest, or moving with a last residual that was nearly zero, small or large. */
const [SETTLED, STEADY, UNSTEADY, ERRATIC] = [0, 1, 2, 3];
const STEADINESS_LEVELS = 4;

// Contexts. Each group is indexed by the unit's steadiness, its leader's, or both.
const STARTS = 0;
const STOPS = STARTS + STEADINESS_LEVELS;
const FOLLOWS = STOPS + STEADINESS_LEVELS * STEADINESS_LEVELS;
const RESIDUALS = FOLLOWS + 4 * STEADINESS_LEVELS * STEADINESS_LEVELS;
export const POSITION_CONTEXTS = RESIDUALS + RESIDUAL * 4 * STEADINESS_LEVELS * 2;

/** Each unit's estimated motion. Both ends derive it from snapshots, and it is never sent. */
export interface Motion {
  vx: Int16Array;
  vz: Int16Array;
  steadiness: Int16Array;
}

export const MOTION_COLUMNS = 3;

/** Views three columns of `slots` cells each, from byte offset `at` of `buffer`. */
export function motionIn(buffer: ArrayBufferLike, at: number, slots: number): Motion {
  const column = (index: number): Int16Array => new Int16Array(buffer, at + 2 * index * slots, slots);
  return { vx: column(0), vz: column(1), steadiness: column(2) };
}

/**
 * Delta-codes X and Z for the whole register, in its order and without ids. A new occupant costs two plain 16-bit
 * integers, and a unit that stays at rest next to nothing. A moving unit costs its residual (prediction error) from the
 * better of two predictions: that it kept its velocity, or that it moved as the last unit of its team did.
 */
export class PositionCodec {
  /** For each team, the last unit that was coded. Neighbours in the register tend to move together. */
  private readonly leaders: Record<'dx' | 'dz' | 'steadiness' | 'followed', Int32Array>;
  private readonly residual: Residual = { x: 0, z: 0 };

  constructor(teams: number) {
    const column = (): Int32Array => new Int32Array(teams);
    this.leaders = { dx: column(), dz: column(), steadiness: column(), followed: column() };
  }

  /** `out` starts with the baseline's positions, which are `elapsed` ticks old, and is updated in place. */
  code(
    coder: RangeCoder,
    elapsed: number,
    source: SourceSnapshot,
    out: AnySnapshot & { motion: Motion },
    isNew: Uint8Array,
  ): void {
    const { leaders, residual } = this;
    const { alive, team, x, z } = out.units;
    const { x: trueX, z: trueZ } = source.units;
    const { vx, vz, steadiness } = out.motion;
    const ahead = Math.min(elapsed, MAX_PREDICTED_TICKS);
    /** Converts a displacement in steps to a velocity, with eight extra bits of precision. */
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
      const steadinessPair = steadiness[slot] * STEADINESS_LEVELS + leaders.steadiness[side];
      if (
        steadiness[slot] === SETTLED &&
        !coder.flag(STARTS + leaders.steadiness[side], dx !== 0 || dz !== 0)
      ) {
        leaders.steadiness[side] = SETTLED;
        continue;
      }

      const stops = coder.bit(STOPS + steadinessPair, source.resting[slot]);
      // A unit that stopped during the interval moved, on average, for half of it.
      let predictedX = (vx[slot] * ahead + (8 << stops)) >> (4 + stops);
      let predictedZ = (vz[slot] * ahead + (8 << stops)) >> (4 + stops);
      const leaderX = leaders.dx[side];
      const leaderZ = leaders.dz[side];
      let follows = 0;
      if (Math.abs(leaderX - predictedX) + Math.abs(leaderZ - predictedZ) > SAME_PREDICTION_STEPS) {
        const isBetter =
          3 * (Math.abs(dx - leaderX) + Math.abs(dz - leaderZ)) + 16 <
          2 * (Math.abs(dx - predictedX) + Math.abs(dz - predictedZ));
        follows = coder.bit(
          FOLLOWS +
            (stops * 2 + leaders.followed[side]) * STEADINESS_LEVELS * STEADINESS_LEVELS +
            steadinessPair,
          isBetter ? 1 : 0,
        );
        leaders.followed[side] = follows;
      }
      if (follows === 1) {
        predictedX = leaderX;
        predictedZ = leaderZ;
      }
      codeResidual(
        coder,
        RESIDUALS + RESIDUAL * ((stops * 2 + follows) * STEADINESS_LEVELS * 2 + (steadinessPair >> 1)),
        dx - predictedX,
        dz - predictedZ,
        residual,
      );

      const movedX = (leaders.dx[side] = predictedX + residual.x);
      const movedZ = (leaders.dz[side] = predictedZ + residual.z);
      x[slot] = clamp(x[slot] + movedX, 0, 0xffff);
      z[slot] = clamp(z[slot] + movedZ, 0, 0xffff);
      if (stops === 1) {
        vx[slot] = vz[slot] = 0;
        leaders.steadiness[side] = steadiness[slot] = SETTLED;
        continue;
      }
      const size = (Math.abs(residual.x) + Math.abs(residual.z)) >> 2;
      leaders.steadiness[side] = steadiness[slot] =
        follows === 1 || size > 4 ? ERRATIC : size > 1 ? UNSTEADY : STEADY;
      vx[slot] = (movedX * perTick + 128) >> 8;
      vz[slot] = (movedZ * perTick + 128) >> 8;
    }
  }
}
