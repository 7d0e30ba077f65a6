import { clamp } from '../clamp.ts';
import { isSameUnit, type AnySnapshot } from '../replication/snapshot.ts';

/** The error that extrapolation has left is blended out with this half-life. */
const BLEND_SECONDS = 0.1;

export interface InterpolatorOptions<Snapshot> {
  slots: number;
  tickHz: number;
  /** Of the 16-bit positions. */
  stepsPerMetre: number;
  /** A unit that is drawn farther out than this jumps to its place, since a blend would look worse. */
  maxBlendMetres: number;
  /** Whether a unit was moved at once between two snapshots, and must not be drawn on the way. */
  teleports?: (from: Snapshot, to: Snapshot, slot: number) => boolean;
}

/** The register's positions at any moment between two snapshots, or a little beyond the later one. */
export class PositionInterpolator<Snapshot extends AnySnapshot> {
  /** For each slot, in metres and in metres a second. */
  readonly x: Float32Array;
  readonly z: Float32Array;
  readonly speed: Float32Array;
  /** The newest snapshot that the drawn tick has reached. It says who exists. */
  snapshot: Snapshot | null = null;
  drawnTick = 0;

  /** How far each unit is still drawn from where the snapshots put it. */
  private readonly errorX: Float32Array;
  private readonly errorZ: Float32Array;
  /** The snapshot that the last update extrapolated beyond, if it did. */
  private extrapolated: Snapshot | null = null;

  constructor(private readonly options: InterpolatorOptions<Snapshot>) {
    [this.x, this.z, this.speed, this.errorX, this.errorZ] = Array.from(
      { length: 5 },
      () => new Float32Array(options.slots),
    );
  }

  /** Returns how far `tick` is from `from` to `to`. Above 1, that is extrapolation. */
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

    const { alive } = current.units;
    for (let slot = 0; slot < alive.length; slot++) {
      const hasError =
        Math.abs(errorX[slot]) + Math.abs(errorZ[slot]) > 0.002 && isSameUnit(before, current, slot);
      errorX[slot] = hasError ? errorX[slot] * kept : 0;
      errorZ[slot] = hasError ? errorZ[slot] * kept : 0;
      if (alive[slot]) this.place(slot, from, to, current, share);
    }
    return share;
  }

  private place(slot: number, from: Snapshot, to: Snapshot, current: Snapshot, share: number): void {
    const { stepsPerMetre, tickHz, teleports } = this.options;
    const moves = from !== to && isSameUnit(from, to, slot) && !teleports?.(from, to, slot);
    const start = (moves ? from : current).units;
    const dx = moves ? (to.units.x[slot] - start.x[slot]) / stepsPerMetre : 0;
    const dz = moves ? (to.units.z[slot] - start.z[slot]) / stepsPerMetre : 0;
    const mapMetres = 0x10000 / stepsPerMetre;
    this.x[slot] = clamp(start.x[slot] / stepsPerMetre + dx * share + this.errorX[slot], 0, mapMetres);
    this.z[slot] = clamp(start.z[slot] / stepsPerMetre + dz * share + this.errorZ[slot], 0, mapMetres);
    this.speed[slot] = moves ? (Math.sqrt(dx * dx + dz * dz) * tickHz) / (to.tick - from.tick) : 0;
  }

  /** Compares the positions last drawn with what the snapshots now say of that moment. */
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
