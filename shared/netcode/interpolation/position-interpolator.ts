import { clamp } from '../clamp.ts';
import { isSameUnit, type AnySnapshot } from '../replication/snapshot.ts';

/** The half-life with which an extrapolation error is blended out. */
const BLEND_SECONDS = 0.1;

export interface InterpolatorOptions<Snapshot> {
  slots: number;
  tickHz: number;
  /** The scale of the 16-bit positions. */
  stepsPerMetre: number;
  /** With a larger error than this, a unit snaps to its position, since a blend would look worse. */
  maxBlendMetres: number;
  /** A unit teleports, and so is not interpolated, when a column takes or loses a value. */
  teleport?: { columnOf: (snapshot: Snapshot) => Uint16Array; value: number };
}

/** Interpolates unit positions between two snapshots, or extrapolates a little beyond the later one. */
export class PositionInterpolator<Snapshot extends AnySnapshot> {
  /** By slot. Positions are in metres, and `speed` in metres a second. */
  readonly x: Float32Array;
  readonly z: Float32Array;
  readonly speed: Float32Array;
  /** The newest snapshot that the drawn tick has reached. It determines which units exist. */
  snapshot: Snapshot | null = null;
  drawnTick = 0;
  /** Each unit's movement from the one snapshot to the other. */
  readonly dx: Float32Array;
  readonly dz: Float32Array;
  /** Whether the last update changed those, or `snapshot`. */
  isNewSpan = false;

  /** The remaining offset between each unit's drawn position and its interpolated one. */
  private readonly errorX: Float32Array;
  private readonly errorZ: Float32Array;
  private hasErrors = false;
  /** The two snapshots of the last update, and where each unit's straight path between them begins. */
  private span: { from?: Snapshot; to?: Snapshot } = {};
  private readonly startX: Float32Array;
  private readonly startZ: Float32Array;
  /** The snapshot that the last update extrapolated beyond, if it did. */
  private extrapolated: Snapshot | null = null;

  constructor(private readonly options: InterpolatorOptions<Snapshot>) {
    [this.x, this.z, this.speed, this.errorX, this.errorZ, this.startX, this.startZ, this.dx, this.dz] =
      Array.from({ length: 9 }, () => new Float32Array(options.slots));
  }

  /** Returns the fraction of the way from `from` to `to` that `tick` lies at. Above 1 means extrapolation. */
  update(from: Snapshot, to: Snapshot, tick: number): number {
    const span = to.tick - from.tick;
    const share = span > 0 ? Math.max(0, (tick - from.tick) / span) : 0;
    const kept = 0.5 ** ((tick - this.drawnTick) / this.options.tickHz / BLEND_SECONDS);
    if (this.extrapolated && this.extrapolated !== to) this.measureErrors(from, to);
    this.extrapolated = share > 1 ? to : null;
    this.drawnTick = tick;
    const current = share >= 1 ? to : from;
    const before = this.snapshot ?? current;
    this.snapshot = current;

    this.isNewSpan = before !== current || this.span.from !== from || this.span.to !== to;
    if (this.isNewSpan) this.prepare(from, to, current);
    if (this.hasErrors) this.decayErrors(before, current, kept);
    this.place(current, share);
    return share;
  }

  private place({ units: { alive } }: Snapshot, share: number): void {
    const { x, z, startX, startZ, dx, dz, errorX, errorZ } = this;
    const mapMetres = 0x10000 / this.options.stepsPerMetre;
    for (let slot = 0; slot < alive.length; slot++) {
      if (alive[slot] === 0) continue;
      x[slot] = clamp(startX[slot] + dx[slot] * share + errorX[slot], 0, mapMetres);
      z[slot] = clamp(startZ[slot] + dz[slot] * share + errorZ[slot], 0, mapMetres);
    }
  }

  private decayErrors(before: Snapshot, current: Snapshot, kept: number): void {
    const { errorX, errorZ } = this;
    this.hasErrors = false;
    for (let slot = 0; slot < errorX.length; slot++) {
      const stays =
        Math.abs(errorX[slot]) + Math.abs(errorZ[slot]) > 0.002 && isSameUnit(before, current, slot);
      errorX[slot] = stays ? errorX[slot] * kept : 0;
      errorZ[slot] = stays ? errorZ[slot] * kept : 0;
      this.hasErrors ||= stays;
    }
  }

  /** Works out all that stays the same from frame to frame. */
  private prepare(from: Snapshot, to: Snapshot, current: Snapshot): void {
    const { stepsPerMetre, tickHz, teleport } = this.options;
    const { startX, startZ, dx, dz, speed } = this;
    const { alive: wasAlive, generation: wasGeneration, x: fromX, z: fromZ } = from.units;
    const { alive: isAlive, generation, x: toX, z: toZ } = to.units;
    const { alive, x, z } = current.units;
    const [was, is] = teleport ? [teleport.columnOf(from), teleport.columnOf(to)] : [alive, alive];
    const value = teleport?.value ?? -1;
    const stepMetres = 1 / stepsPerMetre;
    const perSecond = to.tick > from.tick ? tickHz / (to.tick - from.tick) : 0;
    this.span = { from, to };
    for (let slot = 0; slot < alive.length; slot++) {
      if (alive[slot] === 0) continue;
      const moves =
        wasAlive[slot] === isAlive[slot] &&
        wasGeneration[slot] === generation[slot] &&
        (was[slot] === value) === (is[slot] === value);
      const alongX = moves ? (toX[slot] - fromX[slot]) * stepMetres : 0;
      const alongZ = moves ? (toZ[slot] - fromZ[slot]) * stepMetres : 0;
      startX[slot] = (moves ? fromX[slot] : x[slot]) * stepMetres;
      startZ[slot] = (moves ? fromZ[slot] : z[slot]) * stepMetres;
      dx[slot] = alongX;
      dz[slot] = alongZ;
      speed[slot] = Math.sqrt(alongX * alongX + alongZ * alongZ) * perSecond;
    }
  }

  /** Measures the error of the last drawn positions against the snapshots that have since arrived. */
  private measureErrors(from: Snapshot, to: Snapshot): void {
    const { stepsPerMetre, maxBlendMetres } = this.options;
    const share = clamp((this.drawnTick - from.tick) / (to.tick - from.tick), 0, 1);
    const [{ x: fromX, z: fromZ }, { x: toX, z: toZ }] = [from.units, to.units];
    this.hasErrors = true;
    for (let slot = 0; slot < this.x.length; slot++) {
      const part = isSameUnit(from, to, slot) ? share : 0;
      const dx = this.x[slot] - (fromX[slot] + (toX[slot] - fromX[slot]) * part) / stepsPerMetre;
      const dz = this.z[slot] - (fromZ[slot] + (toZ[slot] - fromZ[slot]) * part) / stepsPerMetre;
      const blends = dx * dx + dz * dz < maxBlendMetres * maxBlendMetres;
      this.errorX[slot] = blends ? dx : 0;
      this.errorZ[slot] = blends ? dz : 0;
    }
  }
}
