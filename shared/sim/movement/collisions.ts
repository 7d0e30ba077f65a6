import type { Ruleset } from '../../rules/ruleset.ts';
import { length, MAP_METRES } from '../../rules/scale.ts';
import { isOffTheField } from '../../rules/units.ts';
import { Order } from '../../state/orders.ts';
import type { WorldState } from '../../state/world-state.ts';
import { CELL_METRES } from '../../terrain/mesh.ts';
import type { UnitGrid } from '../../terrain/unit-grid.ts';
import { RadixSort } from './radix-sort.ts';

/** A smaller overlap is ignored, which lets a crowd come to rest. */
const SLACK_METRES = 0.04;
/** A walker is pushed a little to one side too, so that two units that meet head on pass each other. */
const SIDESTEP = 0.3;

/**
 * Units of a swarm keep their distance by slowing down. They push each other only when they are closer than this
 * share of their width, and then so softly that a pile never shakes.
 */
const SWARM = { width: 0.75, share: 0.2 };
/** Small units are sorted by row of the map, and along it by strips of this width. */
const STRIP_METRES = 0.5;
const STRIPS = MAP_METRES / STRIP_METRES;

/** Computes the push that separates each unit from its neighbours. It keeps no state between ticks. */
export class Collisions {
  /** Set by the caller: 1 for each walking unit. A standing unit is pushed more, unless it has a hold order. */
  readonly walks: Uint8Array;
  readonly pushX: Float64Array;
  readonly pushZ: Float64Array;
  private readonly sorter: RadixSort;
  /** The x, z and radius of each small unit, in sorted order. */
  private readonly circles: Float64Array;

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
    this.sorter = new RadixSort(slots);
    this.circles = new Float64Array(3 * slots);
  }

  resolve(grid: UnitGrid): void {
    const { sorter, isLarge } = this;
    const { alive, activity, kind, x, z } = this.units;
    this.pushX.fill(0);
    this.pushZ.fill(0);
    sorter.clear();
    for (let slot = 0; slot < alive.length; slot++) {
      if (alive[slot] === 0 || isOffTheField(activity[slot])) continue;
      if (isLarge[kind[slot]] === 1) this.collideLarge(grid, slot);
      else sorter.add(((z[slot] / CELL_METRES) | 0) * STRIPS + ((x[slot] / STRIP_METRES) | 0), slot);
    }
    sorter.sort();
    this.collideSmall();
  }

  /** Sweep and prune: each unit is tested against those just after it in its row, and those beside it in the next. */
  private collideSmall(): void {
    const { circles, radii } = this;
    const { count, keys, values: slots } = this.sorter;
    const { kind, x, z } = this.units;
    let maxRadius = 0;
    for (let index = 0; index < count; index++) {
      const slot = slots[index];
      circles[3 * index] = x[slot];
      circles[3 * index + 1] = z[slot];
      circles[3 * index + 2] = radii[kind[slot]];
      if (radii[kind[slot]] > maxRadius) maxRadius = radii[kind[slot]];
    }
    // Two small units that touch are at most a row and this many strips apart.
    const strips = Math.ceil((2 * maxRadius) / STRIP_METRES) | 0;
    for (let index = 0, below = 0; index < count; index++) {
      const key = keys[index];
      const ownX = circles[3 * index];
      const ownZ = circles[3 * index + 1];
      const reach = circles[3 * index + 2] - SLACK_METRES;
      while (keys[below] < key + STRIPS - strips) below++;
      for (let row = 0, other = index + 1; row < 2; row++, other = below) {
        for (const last = key + row * STRIPS + strips; keys[other] <= last; other++) {
          const dx = ownX - circles[3 * other];
          const dz = ownZ - circles[3 * other + 1];
          const minDistance = reach + circles[3 * other + 2];
          if (dx * dx + dz * dz < minDistance * minDistance) this.separate(slots[index], slots[other]);
        }
      }
    }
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
    const { kind, order, x, z } = this.units;
    let dx = x[a] - x[b];
    let dz = z[a] - z[b];
    if (dx === 0 && dz === 0) {
      dx = 0.01;
      dz = ((a % 3) - 1) * 0.01;
    }
    const metres = length(dx, dz);
    if (order[a] === Order.swarm && order[b] === Order.swarm)
      return this.separateSoftly(a, b, dx, dz, metres);
    const overlap = (this.radii[kind[a]] + this.radii[kind[b]] - metres) / metres;
    this.push(a, b, dx * overlap, dz * overlap);
    this.push(b, a, -dx * overlap, -dz * overlap);
  }

  private separateSoftly(a: number, b: number, dx: number, dz: number, metres: number): void {
    const { radii, pushX, pushZ } = this;
    const radiusA = radii[this.units.kind[a]];
    const radiusB = radii[this.units.kind[b]];
    const overlap = (radiusA + radiusB) * SWARM.width - metres;
    if (overlap < SLACK_METRES) return;
    // Each is pushed by the other's share of their area, so that a giant parts the crowd.
    const gain = (2 * SWARM.share * overlap) / metres / (radiusA * radiusA + radiusB * radiusB);
    pushX[a] += dx * gain * radiusB * radiusB;
    pushZ[a] += dz * gain * radiusB * radiusB;
    pushX[b] -= dx * gain * radiusA * radiusA;
    pushZ[b] -= dz * gain * radiusA * radiusA;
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
