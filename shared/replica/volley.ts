import { PROJECTILES } from '../rules/projectiles.ts';
import { REGISTER_SLOTS } from '../rules/scale.ts';
import { NO_TARGET } from '../rules/targets.ts';
import { beginFlight, fly, PROJECTILE_SLOTS, type Flights, type Launch } from '../terrain/flight.ts';
import { findStrike, type Obstacles } from '../terrain/strike.ts';
import { UnitGrid } from '../terrain/unit-grid.ts';
import type { Picture } from './picture.ts';

const floats = (): Float32Array => new Float32Array(PROJECTILE_SLOTS);
const bytes = (): Uint8Array => new Uint8Array(PROJECTILE_SLOTS);

/**
 * Mirrored projectiles. Each flies from its launch by the master's own function, and ends where it
 * seems to hit. They are only pictures: nothing here can change anyone's health.
 */
export class Volley {
  /** As drawn. */
  readonly x = floats();
  readonly y = floats();
  readonly z = floats();
  /** At the whole tick just ahead of the drawn one. */
  readonly flights: Flights = {
    alive: bytes(),
    kind: bytes(),
    team: bytes(),
    age: new Uint16Array(PROJECTILE_SLOTS),
    x: floats(),
    y: floats(),
    z: floats(),
    vx: floats(),
    vy: floats(),
    vz: floats(),
  };
  count = 0;
  /** What took off, and what came to its end, in the latest update. */
  begun: (Launch & { slot: number })[] = [];
  ended: { kind: number; x: number; y: number; z: number }[] = [];

  private readonly earlier = { x: floats(), y: floats(), z: floats() };
  private readonly launchTicks = new Int32Array(PROJECTILE_SLOTS);
  private readonly grid = new UnitGrid(REGISTER_SLOTS);
  private waiting: Launch[] = [];

  add(launches: readonly Launch[]): void {
    this.waiting = [...this.waiting, ...launches].slice(-PROJECTILE_SLOTS);
  }

  update(picture: Picture): void {
    const { flights, earlier } = this;
    const { terrain, playTick, snapshot, footprints } = picture;
    this.begun = [];
    this.ended = [];
    this.waiting = this.waiting.filter((launch) => launch.tick > playTick || !this.begin(picture, launch));
    const units = { ...snapshot.units, x: picture.x, z: picture.z };
    const obstacles: Obstacles = {
      terrain,
      units,
      grid: this.grid,
      buildings: snapshot.buildings,
      footprints,
    };
    this.grid.rebuild(units);

    this.count = 0;
    for (let slot = 0; slot < PROJECTILE_SLOTS; slot++) {
      if (!flights.alive[slot]) continue;
      const age = playTick - this.launchTicks[slot];
      while (flights.alive[slot] && flights.age[slot] <= age) this.step(obstacles, slot);
      if (!flights.alive[slot]) continue;
      const share = age - (flights.age[slot] - 1);
      this.x[slot] = earlier.x[slot] + (flights.x[slot] - earlier.x[slot]) * share;
      this.y[slot] = earlier.y[slot] + (flights.y[slot] - earlier.y[slot]) * share;
      this.z[slot] = earlier.z[slot] + (flights.z[slot] - earlier.z[slot]) * share;
      this.count++;
    }
  }

  /** False if it must wait for room. */
  private begin({ terrain, playTick }: Picture, launch: Launch): boolean {
    if (playTick - launch.tick >= PROJECTILES[launch.kind].lifeTicks) return true;
    const slot = this.flights.alive.indexOf(0);
    if (slot < 0) return false;
    beginFlight(terrain, this.flights, slot, launch);
    this.launchTicks[slot] = launch.tick;
    this.begun.push({ ...launch, slot });
    return true;
  }

  private step(obstacles: Obstacles, slot: number): void {
    const { flights, earlier } = this;
    const fromX = (earlier.x[slot] = flights.x[slot]);
    const fromZ = (earlier.z[slot] = flights.z[slot]);
    earlier.y[slot] = flights.y[slot];
    const flying = fly(obstacles.terrain, flights, slot);
    if (flying && findStrike(obstacles, flights, slot, fromX, fromZ) === NO_TARGET) return;
    flights.alive[slot] = 0;
    this.ended.push({ kind: flights.kind[slot], x: flights.x[slot], y: flights.y[slot], z: flights.z[slot] });
  }
}
