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
  /** Whether a unit teleported between two snapshots. If so, it is not interpolated. */
  teleports?: (from: Snapshot, to: Snapshot, slot: number) => boolean;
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

  /** The remaining offset between each unit's drawn position and its interpolated one. */
  private readonly errorX: Float32Array;
  private readonly errorZ: Float32Array;
  /** The two snapshots of the last update, and each unit's straight path between them. */
  private span: { from?: Snapshot; to?: Snapshot } = {};
  private readonly startX: Float32Array;
  private readonly startZ: Float32Array;
  private readonly dx: Float32Array;
  private readonly dz: Float32Array;
  /** The snapshot that the last update extrapolated beyond, if it did. */
  private extrapolated: Snapshot | null = null;

  constructor(private readonly options: InterpolatorOptions<Snapshot>) {
    [this.x, this.z, this.speed, this.errorX, this.errorZ, this.startX, this.startZ, this.dx, this.dz] =
      Array.from({ length: 9 }, () => new Float32Array(options.slots));
  }

  /** Returns the fraction of the way from `from` to `to` that `tick` lies at. Above 1 means extrapolation. */
  update(from: Snapshot, to: Snapshot, tick: number): number {
    const { errorX, errorZ } = this;
    const span = to.tick - from.tick;
    const share = span > 0 ? Math.max(0, (tick - from.tick) / span) : 0;
    const kept = 0.5 ** ((tick - this.drawnTick) / this.options.tickHz / BLEND_SECONDS);
    if (this.extrapolated && this.extrapolated !== to) this.measureErrors(from, to);
    this.extrapolated = share > 1 ? to : null;
    this.drawnTick = tick;
    const current = share >= 1 ? to : from;
    const before = this.snapshot ?? current;
    this.snapshot = current;

    if (before !== current || this.span.from !== from || this.span.to !== to)
      this.prepare(from, to, current, before);

    const { x, z, startX, startZ, dx, dz } = this;
    const mapMetres = 0x10000 / this.options.stepsPerMetre;
    const { alive } = current.units;
    for (let slot = 0; slot < alive.length; slot++) {
      if (alive[slot] === 0) continue;
      if (errorX[slot] !== 0 || errorZ[slot] !== 0) {
        const hasError = Math.abs(errorX[slot]) + Math.abs(errorZ[slot]) > 0.002;
        errorX[slot] = hasError ? errorX[slot] * kept : 0;
        errorZ[slot] = hasError ? errorZ[slot] * kept : 0;
      }
      x[slot] = clamp(startX[slot] + dx[slot] * share + errorX[slot], 0, mapMetres);
      z[slot] = clamp(startZ[slot] + dz[slot] * share + errorZ[slot], 0, mapMetres);
    }
    return share;
  }

  /** Works out all that stays the same from frame to frame. */
  private prepare(from: Snapshot, to: Snapshot, current: Snapshot, before: Snapshot): void {
    const { stepsPerMetre, tickHz, teleports } = this.options;
    const { startX, startZ, dx, dz, speed } = this;
    const { alive } = current.units;
    this.span = { from, to };
    for (let slot = 0; slot < alive.length; slot++) {
      if (!isSameUnit(before, current, slot)) this.errorX[slot] = this.errorZ[slot] = 0;
      if (alive[slot] === 0) continue;
      const moves = from !== to && isSameUnit(from, to, slot) && !teleports?.(from, to, slot);
      const start = (moves ? from : current).units;
      startX[slot] = start.x[slot] / stepsPerMetre;
      startZ[slot] = start.z[slot] / stepsPerMetre;
      dx[slot] = moves ? (to.units.x[slot] - start.x[slot]) / stepsPerMetre : 0;
      dz[slot] = moves ? (to.units.z[slot] - start.z[slot]) / stepsPerMetre : 0;
      speed[slot] = moves
        ? (Math.sqrt(dx[slot] * dx[slot] + dz[slot] * dz[slot]) * tickHz) / (to.tick - from.tick)
        : 0;
    }
  }

  /** Measures the error of the last drawn positions against the snapshots that have since arrived. */
  private measureErrors(from: Snapshot, to: Snapshot): void {
    const { stepsPerMetre, maxBlendMetres } = this.options;
    const share = clamp((this.drawnTick - from.tick) / (to.tick - from.tick), 0, 1);
    for (let slot = 0; slot < this.x.length; slot++) {
      const part = isSameUnit(from, to, slot) ? share : 0;
      const along = (start: number, end: number): number => (start + (end - start) * part) / stepsPerMetre;
      const dx = this.x[slot] - along(from.units.x[slot], to.units.x[slot]);
      const dz = this.z[slot] - along(from.units.z[slot], to.units.z[slot]);
      const blends = dx * dx + dz * dz < maxBlendMetres * maxBlendMetres;
      this.errorX[slot] = blends ? dx : 0;
      this.errorZ[slot] = blends ? dz : 0;
    }
  }
}
