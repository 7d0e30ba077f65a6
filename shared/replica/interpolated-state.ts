import { BUILDINGS } from '../rules/buildings.ts';
import { clamp, length, MAP_METRES, TICK_HZ, toMetres } from '../rules/scale.ts';
import type { MatchSettings } from '../rules/settings.ts';
import { isBuilding, isUnit, slotOf } from '../rules/targets.ts';
import { Activity } from '../rules/units.ts';
import { emptySnapshot, playTick, type Snapshot } from '../state/snapshot.ts';
import { mapFootprints } from '../terrain/footprints.ts';
import { cellAt, heightAt, type Terrain } from '../terrain/mesh.ts';
import { turnTowards } from './facing.ts';

/** Slower than this, in metres a second, a unit is being jostled, not walking, and keeps its facing. */
const WALKING_SPEED = 0.9;
/** Where extrapolation went wrong, a unit glides back with this half-life, unless it is so far out that a glide would look worse. */
const MEND_SECONDS = 0.1;
const MOST_MEND_METRES = 3;

/** The match as it is drawn: between two snapshots, with the height and facing that they leave out. */
export class InterpolatedState {
  /** Who exists, with what health and target: the newest snapshot that the drawn tick has reached. */
  snapshot: Snapshot;
  /** The drawn moment, in ticks of play. */
  playTick = 0;
  /** For each register slot, in metres and radians. `speed` is in metres a second. */
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly z: Float32Array;
  readonly yaw: Float32Array;
  readonly speed: Float32Array;
  readonly turretYaw: Float32Array;
  readonly footprints: Int16Array;
  /** How far each unit is still drawn from where the snapshots put it. */
  private readonly offX: Float32Array;
  private readonly offZ: Float32Array;
  private drawnTick = 0;
  /** The snapshot that the last picture ran on beyond, if it did. */
  private outrun: Snapshot | null = null;

  constructor(
    settings: MatchSettings,
    readonly terrain: Terrain,
  ) {
    this.snapshot = emptySnapshot(settings, 0);
    const { units, buildings } = this.snapshot;
    [this.x, this.y, this.z, this.yaw, this.speed, this.offX, this.offZ] = Array.from(
      { length: 7 },
      () => new Float32Array(units.alive.length),
    );
    this.turretYaw = new Float32Array(buildings.alive.length);
    this.footprints = mapFootprints(buildings);
  }

  update(from: Snapshot, to: Snapshot, tick: number): void {
    const span = to.tick - from.tick;
    const share = span > 0 ? Math.max(0, (tick - from.tick) / span) : 0;
    const seconds = (tick - this.drawnTick) / TICK_HZ;
    const before = this.snapshot;
    if (this.outrun && this.outrun !== to) this.noteErrors(from, to);
    this.outrun = share > 1 ? to : null;
    this.drawnTick = tick;
    this.snapshot = share >= 1 ? to : from;
    this.playTick = Math.max(this.playTick, playTick(from) + (playTick(to) - playTick(from)) * share);
    if (this.snapshot.buildings !== before.buildings) mapFootprints(this.snapshot.buildings, this.footprints);

    const { units, buildings } = this.snapshot;
    const kept = 0.5 ** (seconds / MEND_SECONDS);
    for (let slot = 0; slot < units.alive.length; slot++) {
      const isOff =
        Math.abs(this.offX[slot]) + Math.abs(this.offZ[slot]) > 0.002 &&
        isSameUnit(before, this.snapshot, slot);
      this.offX[slot] = isOff ? this.offX[slot] * kept : 0;
      this.offZ[slot] = isOff ? this.offZ[slot] * kept : 0;
      if (units.alive[slot]) this.place(slot, from, to, share);
    }
    for (let slot = 0; slot < units.alive.length; slot++) {
      if (!units.alive[slot]) continue;
      const isNew = !isSameUnit(before, this.snapshot, slot);
      if (isNew) this.yaw[slot] = 0;
      const turnSeconds = isNew ? Infinity : seconds;
      const faced = this.faceTarget(
        this.yaw,
        slot,
        units.target[slot],
        this.x[slot],
        this.z[slot],
        turnSeconds,
      );
      if (!faced && this.speed[slot] > WALKING_SPEED) {
        const dx = to.units.x[slot] - from.units.x[slot];
        const dz = to.units.z[slot] - from.units.z[slot];
        this.yaw[slot] = turnTowards(this.yaw[slot], dx, dz, turnSeconds);
      }
    }
    for (let slot = 0; slot < buildings.alive.length; slot++) {
      this.faceTarget(
        this.turretYaw,
        slot,
        buildings.target[slot],
        buildings.x[slot],
        buildings.z[slot],
        seconds,
      );
    }
  }

  /** Compares the last picture with what the snapshots now say of that moment. */
  private noteErrors(from: Snapshot, to: Snapshot): void {
    const share = clamp((this.drawnTick - from.tick) / (to.tick - from.tick), 0, 1);
    for (let slot = 0; slot < this.x.length; slot++) {
      const part = isSameUnit(from, to, slot) ? share : 0;
      const along = (start: number, end: number): number => toMetres(start + (end - start) * part);
      const dx = this.x[slot] - along(from.units.x[slot], to.units.x[slot]);
      const dz = this.z[slot] - along(from.units.z[slot], to.units.z[slot]);
      const glides = length(dx, dz) < MOST_MEND_METRES;
      this.offX[slot] = glides ? dx : 0;
      this.offZ[slot] = glides ? dz : 0;
    }
  }

  private place(slot: number, from: Snapshot, to: Snapshot, share: number): void {
    const { units, buildings } = this.snapshot;
    const inTower = (snapshot: Snapshot): boolean => snapshot.units.activity[slot] === Activity.manning;
    // Climbing into a tower or out of one is a leap, not a walk.
    const glides = from !== to && isSameUnit(from, to, slot) && inTower(from) === inTower(to);
    const start = glides ? from.units : units;
    const dx = glides ? toMetres(to.units.x[slot] - start.x[slot]) : 0;
    const dz = glides ? toMetres(to.units.z[slot] - start.z[slot]) : 0;
    const x = (this.x[slot] = clamp(toMetres(start.x[slot]) + dx * share + this.offX[slot], 0, MAP_METRES));
    const z = (this.z[slot] = clamp(toMetres(start.z[slot]) + dz * share + this.offZ[slot], 0, MAP_METRES));
    this.speed[slot] = glides ? (length(dx, dz) * TICK_HZ) / (to.tick - from.tick) : 0;

    const tower = inTower(this.snapshot) ? this.footprints[cellAt(x, z)] : -1;
    this.y[slot] =
      heightAt(this.terrain, x, z) + (tower < 0 ? 0 : BUILDINGS[buildings.kind[tower]].heightMetres);
  }

  private faceTarget(
    yaws: Float32Array,
    slot: number,
    target: number,
    x: number,
    z: number,
    seconds: number,
  ): boolean {
    if (!isUnit(target) && !isBuilding(target)) return false;
    const places = isUnit(target) ? this : this.snapshot.buildings;
    // A master may name a slot that this match does not have.
    if (slotOf(target) >= places.x.length) return false;
    yaws[slot] = turnTowards(yaws[slot], places.x[slotOf(target)] - x, places.z[slotOf(target)] - z, seconds);
    return true;
  }
}

function isSameUnit({ units: a }: Snapshot, { units: b }: Snapshot, slot: number): boolean {
  return a.alive[slot] === 1 && b.alive[slot] === 1 && a.generation[slot] === b.generation[slot];
}
