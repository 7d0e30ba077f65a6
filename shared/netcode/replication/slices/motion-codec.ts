import { SIGNED, type RangeCoder } from '../../codec/range-coder.ts';
import { within } from '../column-formats.ts';
import { codeResidual, RESIDUAL, type Residual } from '../residual.ts';
import { onMap, PRECISION, VX, VZ, X, Z } from './reckoned-register.ts';

export const MAX_PRECISION = 10;
/** The precision that a writer gives for a unit at rest that must be exact. */
export const EXACT = -1;
/** How many classes `ageClass` has. */
export const AGE_CLASSES = 6;
const AGE_CLASS = Uint8Array.from({ length: 34 }, (_, ticks) =>
  [4, 7, 10, 16, 32, Infinity].findIndex((max) => ticks <= max),
);

/** A unit that was corrected lately is likely to need it again. */
export const ageClass = (ticks: number): number => AGE_CLASS[Math.min(ticks, 33)];

/** A new occupant's position is coded from its leader's, if that is within this many steps along each axis. */
const NEAR_STEPS = 4096;
/** Slots at most this far apart count as neighbours. */
const NEIGHBOUR_SLOTS = 6;
/** The choices of a new velocity: the old one plus the residual over its age, 4 ticks or 2 ticks; or the leader's. */
const OVER_AGE = 0;
const OVER_FOUR = 1;
const OVER_TWO = 2;
const LEADERS = 3;

// Contexts.
const IS_PLAIN = 0;
const STOPS = IS_PLAIN + 8;
const IS_EXACT = STOPS + 4;
const IS_NEAR = IS_EXACT + 2;
const PRECISIONS = IS_NEAR + 1;
const FOLLOWS = PRECISIONS + 4 * SIGNED;
const VELOCITIES = FOLLOWS + 4 * AGE_CLASSES;
const PLACES = VELOCITIES + 4 * 4 * 4 * 3;
const FIRST_VELOCITIES = PLACES + RESIDUAL;
const EXACT_RESIDUALS = FIRST_VELOCITIES + RESIDUAL;
const RESIDUALS = EXACT_RESIDUALS + 2 * RESIDUAL;
export const MOTION_CONTEXTS = RESIDUALS + 2 * 2 * 3 * RESIDUAL;

/** What the writer knows of a unit: its position, its velocity, whether it rests, and the precision that it needs. */
export type TrueMotion = Record<'x' | 'z' | 'vx' | 'vz' | 'stops' | 'precision', number>;

/** The last unit of a team that the slice has moved. Neighbours in the register tend to turn together. */
class Leader {
  slot = 0;
  x = 0;
  z = 0;
  vx = 0;
  vz = 0;
  residualX = 0;
  residualZ = 0;
  precision = 0;
  stopped = 0;
  followed = 0;
  choice = 0;
  wasPlain = 0;

  reset(): void {
    this.slot = -NEIGHBOUR_SLOTS - 1;
    this.x = this.z = this.vx = this.vz = this.residualX = this.residualZ = this.precision = 0;
    this.stopped = this.followed = this.choice = this.wasPlain = 0;
  }
}

/** Divides by 2 to a power. It rounds away from zero only from five eighths, since smaller numbers cost fewer bits. */
const scaled = (steps: number, power: number): number =>
  (steps + (((3 + 2 * (steps >>> 31)) << power) >> 3)) >> power;
const bounded = (value: number, max: number): number => (value > max ? max : value < -max ? -max : value);
/** A choice's error, with the choice in its low bits. */
const ranked = (dx: number, dz: number, choice: number): number =>
  ((Math.abs(dx | 0) + Math.abs(dz | 0)) << 2) | choice;
/** `Math.min` without a branch. */
const lesser = (a: number, b: number): number => b + ((a - b) & ((a - b) >> 31));
const toVelocity = (value: number): number => bounded(value, 0x7fff);

/**
 * Codes the motion in an update. A correction is one residual, from where the baseline reckons that the unit is. The new
 * velocity is only chosen from four that both ends can work out, which measured a fifth smaller than sending it.
 */
export class MotionCodec {
  private readonly leaders: Leader[];
  private readonly coded: Residual = { x: 0, z: 0 };

  constructor(teams: number) {
    this.leaders = Array.from({ length: teams }, () => new Leader());
  }

  /** Call at the start of each slice. */
  reset(): void {
    for (const leader of this.leaders) leader.reset();
  }

  /** Codes whether an update is only a correction, to a unit that moves on and keeps its precision. Most are. */
  codeIsPlain(
    coder: RangeCoder,
    first: number,
    team: number,
    precision: number,
    isQuiet: number,
    isPlain: boolean,
  ): boolean {
    const leader = this.leaders[team];
    const context = IS_PLAIN + 4 * isQuiet + 2 * +(leader.precision === precision) + leader.wasPlain;
    return (leader.wasPlain = coder.bit(first + context, +isPlain)) === 1;
  }

  /** A new occupant's position and velocity, into the update at `at`. */
  codeNew(
    coder: RangeCoder,
    first: number,
    out: Int32Array,
    at: number,
    team: number,
    real: TrueMotion,
  ): void {
    const leader = this.leaders[team];
    const stops = coder.bit(first + STOPS + 2 + leader.stopped, real.stops);
    const power = this.codePrecision(coder, first, 0, stops, leader.precision, real.precision);
    const isNear = Math.max(Math.abs(real.x - leader.x), Math.abs(real.z - leader.z)) < NEAR_STEPS;
    const shift = Math.max(power, 0);
    let x: number, z: number;
    if (coder.flag(first + IS_NEAR, isNear)) {
      codeResidual(
        coder,
        first + PLACES,
        scaled(real.x - leader.x, shift),
        scaled(real.z - leader.z, shift),
        this.coded,
      );
      [x, z] = [leader.x + (this.coded.x << shift), leader.z + (this.coded.z << shift)];
    } else {
      x = (coder.raw(16 - shift, real.x >> shift) << shift) + ((1 << shift) >> 1);
      z = (coder.raw(16 - shift, real.z >> shift) << shift) + ((1 << shift) >> 1);
    }
    out[at + X] = leader.x = onMap(x);
    out[at + Z] = leader.z = onMap(z);
    out[at + PRECISION] = leader.precision = power === EXACT ? leader.precision : power;
    leader.stopped = stops;
    if (stops === 1) return;
    // To one lattice point in four ticks, or half a step a tick if that is finer.
    const fine = Math.min(shift + 2, 7);
    codeResidual(
      coder,
      first + FIRST_VELOCITIES,
      scaled(real.vx - leader.vx, fine),
      scaled(real.vz - leader.vz, fine),
      this.coded,
    );
    out[at + VX] = leader.vx = toVelocity(leader.vx + (this.coded.x << fine));
    out[at + VZ] = leader.vz = toVelocity(leader.vz + (this.coded.z << fine));
  }

  /** Corrects the update at `at`, which holds the baseline's motion as reckoned over `age` ticks. */
  codeCorrection(
    coder: RangeCoder,
    first: number,
    out: Int32Array,
    at: number,
    slot: number,
    team: number,
    age: number,
    isPlain: boolean,
    real: TrueMotion,
  ): void {
    const leader = this.leaders[team];
    const stops = (leader.stopped = isPlain ? 0 : coder.bit(first + STOPS + leader.stopped, real.stops));
    const was = out[at + PRECISION];
    const power = isPlain
      ? was
      : this.codePrecision(coder, first, 2 + Math.sign(leader.precision - was), stops, was, real.precision);
    const dx = real.x - out[at + X];
    const dz = real.z - out[at + Z];
    if (power === EXACT) {
      const rested = out[at + VX] === 0 && out[at + VZ] === 0 ? 1 : 0;
      codeResidual(coder, first + EXACT_RESIDUALS + rested * RESIDUAL, dx, dz, this.coded);
      out[at + X] = onMap(out[at + X] + this.coded.x);
      out[at + Z] = onMap(out[at + Z] + this.coded.z);
      out[at + VX] = out[at + VZ] = 0;
      return;
    }

    const ages = ageClass(age);
    let follows = 0;
    if (Math.abs(leader.residualX) + Math.abs(leader.residualZ) > 2 << power) {
      const isBetter =
        5 * (Math.abs(dx - leader.residualX) + Math.abs(dz - leader.residualZ)) <
        3 * (Math.abs(dx) + Math.abs(dz));
      const isNeighbour = +(slot - leader.slot <= NEIGHBOUR_SLOTS);
      const context = FOLLOWS + 4 * ages + 2 * leader.followed + isNeighbour;
      follows = leader.followed = coder.bit(first + context, +isBetter);
    }
    const fromX = leader.residualX & (0 - follows);
    const fromZ = leader.residualZ & (0 - follows);
    const context = RESIDUALS + RESIDUAL * (((power > 5 ? 2 : 0) + follows) * 3 + (ages >> 1));
    codeResidual(coder, first + context, scaled(dx - fromX, power), scaled(dz - fromZ, power), this.coded);
    const residualX = (leader.residualX = bounded(fromX + (this.coded.x << power), 0xffff));
    const residualZ = (leader.residualZ = bounded(fromZ + (this.coded.z << power), 0xffff));
    out[at + X] = onMap(out[at + X] + residualX);
    out[at + Z] = onMap(out[at + Z] + residualZ);
    out[at + PRECISION] = leader.precision = power;
    leader.slot = slot;
    if (stops === 1) {
      out[at + VX] = out[at + VZ] = 0;
      return;
    }

    const vx = out[at + VX];
    const vz = out[at + VZ];
    const ticks = Math.max(age, 1);
    const slowX = ((residualX << 4) / ticks) | 0;
    const slowZ = ((residualZ << 4) / ticks) | 0;
    // A loose tolerance takes longer to exceed.
    const slower = Math.max(0, power - 4) >> 1;
    const quickX = (residualX << 3) >> slower;
    const quickZ = (residualZ << 3) >> slower;
    let best = 0;
    if (coder.isWriter) {
      const wantedX = (real.vx - vx) | 0;
      const wantedZ = (real.vz - vz) | 0;
      best =
        lesser(
          lesser(
            ranked(slowX - wantedX, slowZ - wantedZ, OVER_AGE),
            ranked((quickX >> 1) - wantedX, (quickZ >> 1) - wantedZ, OVER_FOUR),
          ),
          lesser(
            ranked(quickX - wantedX, quickZ - wantedZ, OVER_TWO),
            ranked(leader.vx - vx - wantedX, leader.vz - vz - wantedZ, LEADERS),
          ),
        ) & 3;
    }
    const points = (Math.abs(residualX) + Math.abs(residualZ)) >> power;
    const size = +(points >= 3) + +(points >= 5) + +(points >= 10);
    const kind = (size * 4 + 2 * follows + +(leader.choice === LEADERS)) * 3 + (ages >> 1);
    const choice = (leader.choice = coder.symbol(first + VELOCITIES + 4 * kind, 2, best));
    if (choice !== LEADERS) {
      leader.vx = toVelocity(vx + (choice === OVER_AGE ? slowX : quickX >> (OVER_TWO - choice)));
      leader.vz = toVelocity(vz + (choice === OVER_AGE ? slowZ : quickZ >> (OVER_TWO - choice)));
    }
    out[at + VX] = leader.vx;
    out[at + VZ] = leader.vz;
  }

  private codePrecision(
    coder: RangeCoder,
    first: number,
    kind: number,
    stops: number,
    was: number,
    wanted: number,
  ): number {
    if (stops === 1 && coder.flag(first + IS_EXACT + Math.min(kind, 1), wanted === EXACT)) return EXACT;
    return within(was + coder.signed(first + PRECISIONS + kind * SIGNED, wanted - was), MAX_PRECISION);
  }
}
