import type { MatchSetup } from '../modes/mode.ts';
import { beginFlight, fly, projectileSlots, split } from '../terrain/flight.ts';
import type { Launch } from '../terrain/launch.ts';
import { createScratch, type Flights, type Obstacles } from '../terrain/obstacles.ts';
import { findStrikes, isStoppedBy } from '../terrain/projectile-hits.ts';
import { UnitGrid } from '../terrain/unit-grid.ts';
import type { InterpolatedState } from './interpolated-state.ts';

/** The grid only finds the units that may be near, so a large register's is left a few ticks old. */
const GRID_UNITS_PER_TICK = 3000;

const AXES = ['x', 'y', 'z'] as const;
type Places = Record<(typeof AXES)[number], Float32Array>;

const places = (slots: number): Places => ({
  x: new Float32Array(slots),
  y: new Float32Array(slots),
  z: new Float32Array(slots),
});

/**
 * Simulates projectiles on a replica from their launches, with the master's flight code. Each ends where it appears to
 * hit. They are only for display, and never change any health.
 */
export class MirroredProjectiles {
  readonly drawn: Places;
  /** The simulated state, at the first whole tick after the drawn one. */
  readonly flights: Flights;
  count = 0;
  /** The projectiles that started, and those that ended, in the latest update. */
  begun: { slot: number; launch: Launch }[] = [];
  ended: { kind: number; x: number; y: number; z: number }[] = [];

  private readonly earlier: Places;
  private readonly launchTicks: Int32Array;
  private readonly grid: UnitGrid;
  private gridTick = -Infinity;
  private waiting: Launch[] = [];

  private readonly scratch = createScratch();

  constructor({ rules, schema }: MatchSetup) {
    const registerSlots = schema.units.rows;
    const slots = projectileSlots(registerSlots);
    const [alive, kind, team] = [0, 1, 2].map(() => new Uint8Array(slots));
    const { x: vx, y: vy, z: vz } = places(slots);
    this.flights = { alive, kind, team, age: new Uint16Array(slots), ...places(slots), vx, vy, vz };
    this.drawn = places(slots);
    this.earlier = places(slots);
    this.launchTicks = new Int32Array(slots);
    this.grid = new UnitGrid(rules, registerSlots);
  }

  add(launches: readonly Launch[]): void {
    if (launches.length > 0) this.waiting = [...this.waiting, ...launches].slice(-this.launchTicks.length);
  }

  update(interpolated: InterpolatedState): void {
    const { flights, earlier, drawn, grid, scratch } = this;
    const { rules, terrain, playTick, snapshot, footprints } = interpolated;
    this.begun = [];
    this.ended = [];

    const { alive, kind, team, activity } = snapshot.units;
    const units = { alive, kind, team, activity, x: interpolated.x, z: interpolated.z };
    const obstacles: Obstacles = {
      rules,
      scratch,
      terrain,
      units,
      grid,
      buildings: snapshot.buildings,
      footprints,
    };
    if (Math.abs(playTick - this.gridTick) >= alive.length / GRID_UNITS_PER_TICK) {
      grid.rebuild(units);
      this.gridTick = playTick;
    }
    this.waiting = this.waiting.filter(
      (launch) => launch.tick > playTick || !this.begin(obstacles, playTick, launch),
    );

    this.count = 0;
    for (let slot = 0; slot < flights.alive.length; slot++) {
      if (!flights.alive[slot]) continue;
      const age = playTick - this.launchTicks[slot];
      while (flights.alive[slot] && flights.age[slot] <= age) this.step(obstacles, slot);
      if (!flights.alive[slot]) continue;
      const share = age - (flights.age[slot] - 1);
      drawn.x[slot] = earlier.x[slot] + (flights.x[slot] - earlier.x[slot]) * share;
      drawn.y[slot] = earlier.y[slot] + (flights.y[slot] - earlier.y[slot]) * share;
      drawn.z[slot] = earlier.z[slot] + (flights.z[slot] - earlier.z[slot]) * share;
      this.count++;
    }
  }

  /** False if no slot is free, so the launch must wait. */
  private begin(obstacles: Obstacles, playTick: number, launch: Launch): boolean {
    if (playTick - launch.tick >= obstacles.rules.projectiles[launch.kind].lifeTicks) return true;
    const slot = this.flights.alive.indexOf(0);
    if (slot < 0) return false;
    beginFlight(obstacles, this.flights, slot, launch);
    this.launchTicks[slot] = launch.tick;
    this.begun.push({ slot, launch });
    return true;
  }

  private step(obstacles: Obstacles, slot: number): void {
    const { flights, earlier } = this;
    const kind = flights.kind[slot];
    earlier.x[slot] = flights.x[slot];
    earlier.z[slot] = flights.z[slot];
    earlier.y[slot] = flights.y[slot];
    let flying = fly(obstacles, flights, slot);
    for (let index = findStrikes(obstacles, flights, slot) - 1; index >= 0; index--) {
      if (isStoppedBy(obstacles, kind, obstacles.scratch.hits[index])) flying = false;
    }
    if (flying && flights.age[slot] === obstacles.rules.projectiles[kind].splitTicks)
      for (const shard of split(flights, slot)) {
        this.launchTicks[shard] = this.launchTicks[slot];
        for (const axis of AXES) earlier[axis][shard] = this.drawn[axis][shard] = earlier[axis][slot];
      }
    if (flying) return;
    flights.alive[slot] = 0;
    this.ended.push({ kind, x: flights.x[slot], y: flights.y[slot], z: flights.z[slot] });
  }
}
