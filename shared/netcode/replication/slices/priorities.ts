import { clamp } from '../../clamp.ts';
import { NO_SEAT } from '../../seats.ts';
import type { ListPart } from '../schema.ts';
import type { AnySnapshot, SourceSnapshot } from '../snapshot.ts';
import { squareAt, type Viewer } from '../viewer.ts';
import { EXACT, MAX_PRECISION } from './motion-codec.ts';
import {
  HAS_BOTH,
  HAS_COLUMNS,
  HAS_MOTION,
  HOLDS,
  reckon,
  ReckonedRegister,
  SLOT,
  updateSize,
  VX,
  VZ,
} from './reckoned-register.ts';
import type { Selection } from './register-codec.ts';
import type { Slice } from './slice-codec.ts';

/**
 * What a unit gains in priority at each snapshot that it waits through. For a wrong position, it is the square of
 * the error over the tolerance, up to `maxError`. Each is multiplied by `unseen` out of view, and by `own` for the player's units.
 */
const GAIN = { occupant: 64, maxError: 64, columns: 2, rest: 0.25, unseen: 0.25, own: 1.5, ownOccupant: 8 };
/**
 * What the viewer could not notice waits this long for a correction to join: the last few steps to rest of a unit that is
 * not close and, out of view, a change of health or target.
 */
const WAIT_TICKS = 45;
/** A player with at most this many units is taken to see them all. */
const FEW_UNITS = 256;
/** Priorities are compared in this many classes, four for each doubling. */
const CLASSES = 64;
/** A new occupant costs about this many times the bytes of another update. */
const OCCUPANT_COST = 4;
/** On a lossy link, a change of velocity of this many sixteenths of a step a tick is sent twice. */
const REPEATED_VELOCITY = 60;
/** A bit beside HAS_COLUMNS and HAS_MOTION. */
const LOST_OCCUPANT = 4;
/** Tolerances are loosened until the due units take this share of the budget, which leaves room for a burst. */
const TARGET_SHARE = 0.8;
const MAX_LOOSENESS = 8;
/** In steps. */
const MAX_TOLERANCE = 1200;

export interface PriorityOptions {
  seat: number;
  /** In steps. No unit that the player is taken to see is held to less. */
  tolerance: number;
  /** Every unit is held to `tolerance`, wherever the player looks. The Viewer then matters only on a thin link. */
  isUniform: boolean;
}

/**
 * Chooses which units a replica is sent. It runs the replica's dead reckoning on what has been sent, so a unit costs
 * nothing until its picture is wrong by more than the viewer could notice. From then on its priority grows until it is
 * sent, so nothing starves.
 */
export class Priorities {
  /** The replica's register, if nothing is lost. */
  private readonly sent: ReckonedRegister;
  private readonly priority: Float32Array;
  /** What must be sent again, since it was lost or may be. */
  private readonly again: Uint8Array;
  /** The tick of the last update that changed each slot's occupant. */
  private readonly occupantTick: Int32Array;
  private readonly holds: Uint8Array;
  private readonly precision: Int8Array;
  /** For the slots that are due: the class of each, its cost, and whether a loss of its update would show. */
  private readonly classes: Uint8Array;
  private readonly isExposed: Uint8Array;
  private readonly costs = new Uint32Array(CLASSES);
  /** The first column in which a slot differs from `sent`, counted from 1. */
  private readonly differs: Uint8Array;
  private ownUnits = Infinity;
  /** Tolerances are multiplied by this on screen, and by its square elsewhere. It is above 1 only on a link that is too thin. */
  private looseness = 1;
  private previous: AnySnapshot | null = null;

  constructor(
    private readonly part: ListPart,
    private readonly options: PriorityOptions,
  ) {
    const bytes = (): Uint8Array => new Uint8Array(part.rows);
    this.sent = new ReckonedRegister(part);
    this.priority = new Float32Array(part.rows);
    this.occupantTick = new Int32Array(part.rows).fill(-1);
    this.precision = new Int8Array(part.rows);
    [this.again, this.holds, this.classes, this.isExposed, this.differs] = Array.from({ length: 5 }, bytes);
  }

  /** The units of the highest priority, up to a cost of about `maxCost` ordinary updates. */
  select<Snapshot extends AnySnapshot>(
    source: SourceSnapshot<Snapshot>,
    viewer: Viewer,
    maxCost: number,
  ): Selection<Snapshot> & { cost: number; dueCost: number } {
    const { holds, classes, costs, precision } = this;
    const previous = this.previous ?? source;
    this.previous = source;
    this.compareColumns(source);
    this.accumulate(source, viewer, source.tick - previous.tick);

    let [lowest, cost] = [CLASSES, 0];
    while (lowest > 0 && cost + costs[lowest - 1] <= maxCost) cost += costs[--lowest];
    let end = 0;
    for (let slot = 0; slot < holds.length; slot++) {
      if (holds[slot] === 0) continue;
      // The class that does not fit whole is taken in the register's order. The rest of it will have moved up by next time.
      const isTaken = classes[slot] === lowest - 1 && cost < maxCost;
      if (isTaken) cost += this.isOccupant(slot) ? OCCUPANT_COST : 1;
      if (isTaken || classes[slot] >= lowest) end = slot + 1;
      else holds[slot] = 0;
    }
    return {
      source,
      previous,
      holds,
      precision,
      end,
      cost,
      dueCost: costs.reduce((sum, each) => sum + each),
    };
  }

  /**
   * Call after each selection, with the share of the budget that all its due units would have taken. Looser tolerances
   * are cheaper than a queue, since a coarse correction takes fewer bits.
   */
  adapt(share: number, seconds: number): void {
    const pressure = Math.min(share, 2) - TARGET_SHARE;
    this.looseness = clamp(this.looseness * (1 + pressure * seconds), 1, MAX_LOOSENESS);
  }

  /** With `isLossy`, the updates whose loss would show are sent again in the next snapshot. */
  recordSent({ tick, updates }: Slice<AnySnapshot>, isLossy: boolean): void {
    const { sent, again } = this;
    for (let at = 0, size = updateSize(this.part); at < updates.length; at += size) {
      const slot = updates[at + SLOT];
      const turn = Math.abs(updates[at + VX] - sent.vx[slot]) + Math.abs(updates[at + VZ] - sent.vz[slot]);
      const shows = this.isOccupant(slot) || turn > REPEATED_VELOCITY;
      if (this.isOccupant(slot)) this.occupantTick[slot] = tick;
      again[slot] = isLossy && shows && this.isExposed[slot] === 1 ? updates[at + HOLDS] : 0;
      this.priority[slot] = 0;
    }
    sent.apply(tick, updates);
  }

  recordLost({ tick, updates }: Slice<AnySnapshot>): void {
    const { sent, again } = this;
    for (let at = 0, size = updateSize(this.part); at < updates.length; at += size) {
      const slot = updates[at + SLOT];
      const latest =
        (sent.changedTick[slot] <= tick ? HAS_COLUMNS : 0) | (sent.movedTick[slot] <= tick ? HAS_MOTION : 0);
      again[slot] |= (updates[at + HOLDS] & latest) | (this.occupantTick[slot] === tick ? LOST_OCCUPANT : 0);
    }
  }

  /** Whether the replica lacks the slot's latest change of occupant. */
  private isOccupant(slot: number): boolean {
    const column = this.differs[slot];
    return (column > 0 && column <= 1 + this.part.once.length) || this.again[slot] >= LOST_OCCUPANT;
  }

  private compareColumns(source: AnySnapshot): void {
    const { differs } = this;
    const [is, was] = [source.units.cells, this.sent.units.cells];
    differs.fill(0);
    for (let column = this.part.names.length - 2; column > 0; column--)
      for (let slot = 0, at = (column - 1) * differs.length; slot < differs.length; slot++, at++)
        if (is[at] !== was[at]) differs[slot] = column;
  }

  private accumulate(source: SourceSnapshot, viewer: Viewer, elapsed: number): void {
    const { sent, priority, again, holds, differs, costs, looseness } = this;
    const { seat: ownSeat, tolerance: fixed, isUniform } = this.options;
    const { alive, seat, x, z } = source.units;
    const { tolerance: tolerances, isSeen: seenSquares } = viewer;
    const { resting, tick } = source;
    const { vx, vz, movedTick } = sent;
    const { x: sentX, z: sentZ } = sent.units;
    const seesOwn = this.ownUnits <= FEW_UNITS;
    let ownUnits = 0;
    costs.fill(0);
    for (let slot = 0; slot < holds.length; slot++) {
      holds[slot] = 0;
      const isOwn = alive[slot] === 1 && seat[slot] === ownSeat && ownSeat !== NO_SEAT;
      if (isOwn) ownUnits++;
      const wasX = reckon(sentX[slot], vx[slot], tick - movedTick[slot]);
      const wasZ = reckon(sentZ[slot], vz[slot], tick - movedTick[slot]);
      const square = alive[slot] === 1 ? squareAt(x[slot], z[slot]) : squareAt(wasX, wasZ);
      const noticed = isOwn && seesOwn ? Math.min(fixed, tolerances[square]) : tolerances[square];
      const isSeen = seenSquares[square] === 1 || (isOwn && seesOwn);
      const loosened = (isUniform ? fixed : noticed) * (isSeen ? looseness : looseness * looseness);
      const tolerance = Math.min(loosened, MAX_TOLERANCE) | 0;
      const squared = (x[slot] - wasX) * (x[slot] - wasX) + (z[slot] - wasZ) * (z[slot] - wasZ);
      // Half a step is lost in rounding the true position.
      const isOff = squared > tolerance * (tolerance - 1);
      const settles = resting[slot] === 1 && (squared > 0 || vx[slot] !== 0 || vz[slot] !== 0);
      if (!isOff && !settles && differs[slot] === 0 && again[slot] === 0) {
        priority[slot] = 0;
        continue;
      }

      const isWatched = isSeen || isUniform;
      const isOccupant = this.isOccupant(slot);
      const isClose = isUniform || (isSeen && noticed <= fixed);
      const canWait = !isWatched || (!isClose && differs[slot] === 0);
      if (canWait && !isOff && !isOccupant && again[slot] === 0 && priority[slot] < 1) {
        priority[slot] += elapsed / WAIT_TICKS;
        continue;
      }
      const hasColumns = differs[slot] > 0 || (again[slot] & HAS_COLUMNS) > 0;
      const hasMotion = isOff || settles || (again[slot] & HAS_MOTION) > 0;
      holds[slot] = isOccupant ? HAS_BOTH : (hasColumns ? HAS_COLUMNS : 0) | (hasMotion ? HAS_MOTION : 0);
      // A lattice no wider than the tolerance leaves a corrected unit within it.
      const power = Math.min(MAX_PRECISION, 31 - Math.clz32(tolerance));
      const isExact = resting[slot] === 1 && (isClose || (!isOff && !isOccupant));
      this.precision[slot] = isExact ? EXACT : Math.max(0, power);
      this.isExposed[slot] = isWatched && (again[slot] === 0 || isOff || differs[slot] > 0) ? 1 : 0;

      const error = Math.min(squared / Math.max(noticed * noticed * looseness * looseness, 1), GAIN.maxError);
      const gain = isOccupant
        ? GAIN.occupant * (isOwn ? GAIN.ownOccupant : 1)
        : Math.max(error, hasColumns || again[slot] > 0 ? GAIN.columns : GAIN.rest) * (isOwn ? GAIN.own : 1);
      priority[slot] = Math.max(priority[slot], 1) + gain * (isSeen ? 1 : GAIN.unseen);
      const rank = (this.classes[slot] = classOf(priority[slot]));
      costs[rank] += isOccupant ? OCCUPANT_COST : 1;
    }
    this.ownUnits = ownUnits;
  }
}

/** About four times the logarithm of a priority of at least 1. */
function classOf(priority: number): number {
  const quarters = Math.min(priority * 4, 1 << 30) | 0;
  const doublings = 29 - Math.clz32(quarters);
  return Math.min(CLASSES - 1, 4 * doublings + ((quarters >> doublings) & 3));
}
