import type { Ruleset } from '../../rules/ruleset.ts';
import { length } from '../../rules/scale.ts';
import { Activity } from '../../rules/units.ts';
import { Order } from '../../state/orders.ts';
import type { WorldState } from '../../state/world-state.ts';
import { cellAt, CELLS } from '../../terrain/mesh.ts';
import type { UnitGrid } from '../../terrain/unit-grid.ts';

/** A smaller overlap is ignored, which lets a crowd come to rest. */
const SLACK_METRES = 0.04;
/** A walker is pushed a little to one side too, so that two units that meet head on pass each other. */
const SIDESTEP = 0.3;

/** Half of a cell's neighbours, so that each pair is tested once. */
const FORWARD_NEIGHBOURS = [1, CELLS - 1, CELLS, CELLS + 1];

/** Computes the push that separates each unit from its neighbours. It keeps no state between ticks. */
export class Collisions {
  /** Set by the caller: 1 for each walking unit. A standing unit is pushed more, unless it has a hold order. */
  readonly walks: Uint8Array;
  readonly pushX: Float64Array;
  readonly pushZ: Float64Array;
  /** The small units in each map cell, as linked lists of slots counted from 1. None is wider than a cell. */
  private readonly firstIn = new Uint16Array(CELLS * (CELLS + 2));
  private readonly nextOf: Uint16Array;
  private readonly cellOf: Int16Array;

  private readonly radii: Float64Array;
  private readonly isLarge: Uint8Array;

  constructor(
    { derived }: Ruleset,
    private readonly units: WorldState['units'],
  ) {
    const slots = units.alive.length;
    this.radii = derived.radii;
    this.isLarge = derived.isLarge;
    this.walks = new Uint8Array(slots);
    this.pushX = new Float64Array(slots);
    this.pushZ = new Float64Array(slots);
    this.nextOf = new Uint16Array(slots);
    this.cellOf = new Int16Array(slots);
  }

  resolve(grid: UnitGrid): void {
    const { firstIn, nextOf, cellOf, radii } = this;
    const { alive, activity, kind, x, z } = this.units;
    this.pushX.fill(0);
    this.pushZ.fill(0);
    for (let slot = 0; slot < alive.length; slot++) {
      cellOf[slot] = -1;
      if (alive[slot] === 0 || activity[slot] === Activity.manning) continue;
      if (this.isLarge[kind[slot]] === 1) {
        this.collideLarge(grid, slot);
        continue;
      }
      const cell = (cellOf[slot] = cellAt(x[slot], z[slot]));
      nextOf[slot] = firstIn[cell];
      firstIn[cell] = slot + 1;
    }
    for (let slot = 0; slot < alive.length; slot++) {
      if (cellOf[slot] < 0) continue;
      const ownX = x[slot];
      const ownZ = z[slot];
      const reach = radii[kind[slot]] - SLACK_METRES;
      for (let neighbour = -1; neighbour < FORWARD_NEIGHBOURS.length; neighbour++) {
        let other =
          (neighbour < 0 ? nextOf[slot] : firstIn[cellOf[slot] + FORWARD_NEIGHBOURS[neighbour]]) - 1;
        for (; other >= 0; other = nextOf[other] - 1) {
          const dx = ownX - x[other];
          const dz = ownZ - z[other];
          const minDistance = reach + radii[kind[other]];
          if (dx * dx + dz * dz < minDistance * minDistance) this.separate(slot, other);
        }
      }
    }
    for (let slot = 0; slot < alive.length; slot++) if (cellOf[slot] >= 0) firstIn[cellOf[slot]] = 0;
  }

  private collideLarge(grid: UnitGrid, slot: number): void {
    const { kind, x, z } = this.units;
    const radius = this.radii[kind[slot]];
    for (let index = grid.allNear(x[slot], z[slot], radius) - 1; index >= 0; index--) {
      const other = grid.found[index];
      if (this.isLarge[kind[other]] === 1 && other <= slot) continue;
      if (length(x[slot] - x[other], z[slot] - z[other]) < radius + this.radii[kind[other]] - SLACK_METRES)
        this.separate(slot, other);
    }
  }

  private separate(a: number, b: number): void {
    const { kind, x, z } = this.units;
    let dx = x[a] - x[b];
    let dz = z[a] - z[b];
    if (dx === 0 && dz === 0) {
      dx = 0.01;
      dz = ((a % 3) - 1) * 0.01;
    }
    const metres = length(dx, dz);
    const overlap = (this.radii[kind[a]] + this.radii[kind[b]] - metres) / metres;
    this.push(a, b, dx * overlap, dz * overlap);
    this.push(b, a, -dx * overlap, -dz * overlap);
  }

  private push(slot: number, by: number, dx: number, dz: number): void {
    const { kind, order } = this.units;
    const isFirm = order[by] === Order.hold;
    if (order[slot] === Order.hold && !isFirm) return;
    const walks = this.walks[slot] === 1;
    const share = isFirm
      ? 1
      : (this.radii[kind[by]] / (this.radii[kind[slot]] + this.radii[kind[by]])) * (walks ? 0.6 : 0.8);
    const aside = walks ? SIDESTEP : 0;
    this.pushX[slot] += (dx + dz * aside) * share;
    this.pushZ[slot] += (dz - dx * aside) * share;
  }
}
