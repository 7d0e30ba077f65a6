import type { Camera } from '../../game/view/camera.ts';
import type { Snapshot } from '../../shared/state/snapshot.ts';
import type { Replica } from '../../shared/replica/replica.ts';
import { length, toMetres, toSteps } from '../../shared/rules/scale.ts';
import type { World } from '../../shared/sim/world.ts';
import { heightAt } from '../../shared/terrain/mesh.ts';

const TICKS_KEPT = 128;

type Positions = Pick<World['units'], 'x' | 'z' | 'alive' | 'generation' | 'resting'>;

/** Where the master had every unit, in each of the last few ticks. */
export class History {
  private readonly byTick = new Map<number, Positions>();

  constructor(private readonly world: World) {}

  record(): void {
    const { units, match } = this.world;
    const { x, z, alive, generation, resting } = units;
    this.byTick.set(match.tick, {
      x: x.slice(),
      z: z.slice(),
      alive: alive.slice(),
      generation: generation.slice(),
      resting: resting.slice(),
    });
    this.byTick.delete(match.tick - TICKS_KEPT);
  }

  at(tick: number): Positions | undefined {
    return this.byTick.get(tick);
  }
}

/** How far one replica is from the master. All in metres. */
export class Accuracy {
  worstMoving = 0;
  worstAtRest = 0;
  /** For each unit in each frame: the error of its drawn position, and the change in that since the last frame. */
  readonly drawn: number[] = [];
  readonly jumps: number[] = [];
  /** With a camera, in place of those two: the error in pixels of each unit that is on screen, or is drawn there. */
  readonly pixels: number[] = [];
  frames = 0;
  private decoded: Snapshot | null = null;
  private readonly last = new Map<number, { dx: number; dz: number }>();

  constructor(
    private readonly history: History,
    private readonly camera: Camera | null = null,
  ) {}

  /** A snapshot is judged once the next tick's has come, and so with all of its slices. */
  recordDecoded(snapshot: Snapshot): void {
    if (this.decoded && this.decoded.tick < snapshot.tick) this.judge(this.decoded);
    this.decoded = snapshot;
  }

  private judge({ tick, units }: Snapshot): void {
    const actual = this.history.at(tick);
    for (let slot = 0; actual && slot < units.alive.length; slot++) {
      if (!units.alive[slot] || !actual.alive[slot] || units.generation[slot] !== actual.generation[slot])
        continue;
      if (actual.resting[slot]) {
        const steps = length(
          units.x[slot] - toSteps(actual.x[slot]),
          units.z[slot] - toSteps(actual.z[slot]),
        );
        this.worstAtRest = Math.max(this.worstAtRest, toMetres(steps));
      } else {
        const metres = length(
          toMetres(units.x[slot]) - actual.x[slot],
          toMetres(units.z[slot]) - actual.z[slot],
        );
        this.worstMoving = Math.max(this.worstMoving, metres);
      }
    }
  }

  recordDrawn(replica: Replica): void {
    replica.draw();
    const { interpolated, jitterBuffer } = replica;
    const { alive, generation } = interpolated.snapshot.units;
    const [from, to] = [0, 1].map((later) => this.history.at(Math.floor(jitterBuffer.drawnTick) + later));
    const share = jitterBuffer.drawnTick % 1;
    this.frames++;
    for (let slot = 0; from && to && slot < alive.length; slot++) {
      const isSame = (data: Positions): boolean =>
        data.alive[slot] === 1 && data.generation[slot] === generation[slot];
      if (!alive[slot] || !isSame(from) || !isSame(to)) {
        this.last.delete(slot);
        continue;
      }
      const dx = interpolated.x[slot] - (from.x[slot] + (to.x[slot] - from.x[slot]) * share);
      const dz = interpolated.z[slot] - (from.z[slot] + (to.z[slot] - from.z[slot]) * share);
      if (this.camera) {
        this.recordPixels(this.camera, interpolated, slot, dx, dz);
        continue;
      }
      const last = this.last.get(slot);
      this.drawn.push(length(dx, dz));
      if (last) this.jumps.push(length(dx - last.dx, dz - last.dz));
      this.last.set(slot, { dx, dz });
    }
  }

  private recordPixels(
    camera: Camera,
    { x, y, z, terrain }: Replica['interpolated'],
    slot: number,
    dx: number,
    dz: number,
  ): void {
    const drawn = camera.project(x[slot], y[slot], z[slot]);
    const actual = camera.project(x[slot] - dx, heightAt(terrain, x[slot] - dx, z[slot] - dz), z[slot] - dz);
    if (drawn && actual && (camera.shows(drawn) || camera.shows(actual)))
      this.pixels.push(length(drawn.x - actual.x, drawn.y - actual.y));
  }
}
