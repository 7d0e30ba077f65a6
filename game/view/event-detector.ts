import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import type { MirroredProjectiles } from '../../shared/replica/mirrored-projectiles.ts';
import { Stage } from '../../shared/rules/match.ts';
import { toMetres } from '../../shared/rules/scale.ts';
import type { Snapshot } from '../../shared/state/snapshot.ts';
import { heightAt } from '../../shared/terrain/mesh.ts';

/** Something that gets a visual effect or a sound. */
export interface GameEvent {
  type:
    | `unit${'Spawned' | 'Hurt' | 'Died'}`
    | `building${'Started' | 'Finished' | 'Upgraded' | 'Hurt' | 'Destroyed'}`
    | `projectile${'Launched' | 'Landed'}`;
  /** A row of `UNITS`, `BUILDINGS` or `PROJECTILES`. */
  kind: number;
  /** The unit's or the building's slot. For a launch, the thrower, encoded as a target. */
  slot: number;
  /** The owner's seat, or -1 for a projectile. */
  seat: number;
  x: number;
  y: number;
  z: number;
}

type Recorder = (type: GameEvent['type'], list: Snapshot['units' | 'buildings'], slot: number) => void;

/** A longer gap between snapshots, as after a hidden tab, produces no events. Nor does a step back, or the end of an interval, which resets the field. */
const MAX_GAP_TICKS = 45;

/**
 * Derives events by comparing each drawn snapshot with the one before. Events are never sent, so every replica,
 * the host's included, gets the same ones at no cost in bandwidth.
 */
export class EventDetector {
  private events: GameEvent[] = [];
  private last: Snapshot | null = null;

  /** Call after each `Replica.draw`. Before `wholeTick`, a unit that appears has only arrived, and was not born. */
  detect(interpolated: InterpolatedState, projectiles: MirroredProjectiles, wholeTick = 0): void {
    const { last, events } = this;
    const { snapshot } = interpolated;
    this.last = snapshot;
    if (!last || snapshot.tick < last.tick || snapshot.tick - last.tick > MAX_GAP_TICKS) return;
    if (last.match.stage === Stage.interval && snapshot.match.stage !== Stage.interval) return;
    for (const { slot, launch } of projectiles.begun) {
      const { x, y, z } = projectiles.drawn;
      const { kind, thrower } = launch;
      if (!projectiles.flights.alive[slot]) continue;
      events.push({
        type: 'projectileLaunched',
        kind,
        slot: thrower,
        seat: -1,
        x: x[slot],
        y: y[slot],
        z: z[slot],
      });
    }
    for (const { kind, x, y, z } of projectiles.ended)
      events.push({ type: 'projectileLanded', kind, slot: -1, seat: -1, x, y, z });
    if (last === snapshot) return;
    if (last.tick >= wholeTick) this.compareUnits(interpolated, last.units);
    if (last.buildings !== snapshot.buildings) this.compareBuildings(interpolated, last.buildings);
  }

  /** Returns and clears the events detected since the last call. */
  take(): GameEvent[] {
    return this.events.splice(0);
  }

  /** Returns a function that adds an event at a row's position. `inMetres` converts the table's coordinates. */
  private recorder(
    terrain: InterpolatedState['terrain'],
    inMetres: (coordinate: number) => number,
  ): Recorder {
    return (type, list, slot) => {
      const [x, z] = [inMetres(list.x[slot]), inMetres(list.z[slot])];
      const y = heightAt(terrain, x, z);
      this.events.push({ type, kind: list.kind[slot], slot, seat: list.seat[slot], x, y, z });
    };
  }

  private compareUnits(
    { snapshot: { units: is }, terrain }: InterpolatedState,
    was: Snapshot['units'],
  ): void {
    const record = this.recorder(terrain, toMetres);
    for (let slot = 0; slot < is.alive.length; slot++) {
      if (was.alive[slot] && is.alive[slot] && was.generation[slot] === is.generation[slot]) {
        if (is.health[slot] < was.health[slot]) record('unitHurt', is, slot);
        continue;
      }
      if (was.alive[slot]) record('unitDied', was, slot);
      if (is.alive[slot]) record('unitSpawned', is, slot);
    }
  }

  private compareBuildings(
    { snapshot: { buildings: is }, terrain }: InterpolatedState,
    was: Snapshot['buildings'],
  ): void {
    const record = this.recorder(terrain, (metres) => metres);
    for (let slot = 0; slot < is.alive.length; slot++) {
      if (was.alive[slot] && is.alive[slot] && was.generation[slot] === is.generation[slot]) {
        if (is.health[slot] < was.health[slot]) record('buildingHurt', is, slot);
        if (is.level[slot] > was.level[slot]) record('buildingUpgraded', is, slot);
        if (is.percentBuilt[slot] === 100 && was.percentBuilt[slot] < 100)
          record('buildingFinished', is, slot);
        continue;
      }
      if (was.alive[slot]) record('buildingDestroyed', was, slot);
      if (is.alive[slot]) record('buildingStarted', is, slot);
    }
  }
}
