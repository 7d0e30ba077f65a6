import type { SentCommand } from './command-numbers.ts';

/** An order that snapshots do not show by then is no longer predicted. */
const MAX_PENDING_MS = 1000;
/**
 * How fast a picture returns to its confirmed position, as a share of the unit's speed. While the unit walks on, the
 * picture only slows down.
 */
const BLEND_SHARE = { walking: 0.3, standing: 0.75 };
const MAX_FRAME_SECONDS = 0.25;
const ARRIVED_METRES = 0.2;

/** A straight walk, in metres and metres a second. */
export interface Walk {
  x: number;
  z: number;
  speed: number;
}

/** Positions and speeds by slot. */
export interface Motion {
  x: Float32Array;
  z: Float32Array;
  speed: Float32Array;
}

/** The interpolated positions, with no prediction in them. */
export interface ConfirmedMotion extends Motion {
  drawnTick: number;
  snapshot: { units: { alive: ArrayLike<number>; generation: ArrayLike<number> } } | null;
}

export interface PredictorOptions {
  /** How many ticks after an order a unit has reached its speed. Until then, the order counts as pending. */
  startTicks: number;
}

interface Prediction {
  generation: number;
  /** The picture, and the confirmed position, as last drawn. */
  x: number;
  z: number;
  confirmedX: number;
  confirmedZ: number;
  /** The picture's last movement. */
  dx: number;
  dz: number;
  /** The speed of its last predicted walk. */
  speed: number;
  /** The orders that snapshots do not show yet, oldest first. A null walk is one that cannot be predicted. */
  pending: { command: SentCommand; walk: Walk | null }[];
  /** The last order that they do show. Null until one of this prediction's orders is shown. */
  confirmed: Walk | null;
}

/** How far a walk takes a unit at (x, z) in some time. */
function stepOf(walk: Walk, x: number, z: number, seconds: number): [number, number] {
  const metres = Math.hypot(walk.x - x, walk.z - z);
  const share = metres > 0 ? Math.min(1, (walk.speed * seconds) / metres) : 0;
  return [(walk.x - x) * share, (walk.z - z) * share];
}

/**
 * Moves the pictures of a player's own units from the moment of an order, and blends them into the confirmed positions
 * once those show it. A picture moves as its unit does, plus the difference that the pending orders would make. So a unit
 * that is blocked does not drift, however often the same order is given.
 */
export class MovementPredictor {
  private readonly predictions = new Map<number, Prediction>();
  private updatedAt = -Infinity;

  constructor(
    private readonly confirmed: ConfirmedMotion,
    private readonly options: PredictorOptions,
  ) {}

  /** False for a replica that is not being drawn, such as a bot's. */
  isActive(nowMs: number): boolean {
    return nowMs - this.updatedAt < MAX_PENDING_MS;
  }

  add(slot: number, command: SentCommand, walk: Walk | null): void {
    const { x, z, snapshot } = this.confirmed;
    if (walk && snapshot && !this.predictions.has(slot))
      this.predictions.set(slot, {
        generation: snapshot.units.generation[slot],
        x: x[slot],
        z: z[slot],
        confirmedX: x[slot],
        confirmedZ: z[slot],
        dx: 0,
        dz: 0,
        speed: walk.speed,
        pending: [],
        confirmed: null,
      });
    this.predictions.get(slot)?.pending.push({ command, walk });
  }

  /** By slot, the units that are not drawn where they are confirmed to be. */
  get predicted(): ReadonlyMap<number, Readonly<Pick<Prediction, 'dx' | 'dz' | 'pending'>>> {
    return this.predictions;
  }

  /** Call in each frame, after the confirmed positions are updated. Writes what to draw into `drawn`. */
  update(drawn: Motion, nowMs: number, isPaused: boolean): void {
    const { confirmed, predictions } = this;
    const seconds = Math.min((nowMs - this.updatedAt) / 1000, MAX_FRAME_SECONDS);
    this.updatedAt = nowMs;
    drawn.x.set(confirmed.x);
    drawn.z.set(confirmed.z);
    drawn.speed.set(confirmed.speed);
    for (const [slot, each] of predictions) {
      const isAlive = confirmed.snapshot?.units.alive[slot] === 1;
      if (isAlive && confirmed.snapshot?.units.generation[slot] !== each.generation) {
        predictions.delete(slot);
        continue;
      }
      if (!isAlive || isPaused) Object.assign(each, { pending: [], confirmed: null });
      this.settle(each, nowMs);
      const isMerged = this.move(slot, each, seconds);
      drawn.x[slot] = each.x;
      drawn.z[slot] = each.z;
      if (seconds > 0) drawn.speed[slot] = Math.hypot(each.dx, each.dz) / seconds;
      if (isMerged && each.pending.length === 0) predictions.delete(slot);
    }
  }

  /** Drops the orders that snapshots now show, and those that they never will. */
  private settle(each: Prediction, nowMs: number): void {
    each.pending = each.pending.filter(({ command: { receipt, sentAt }, walk }) => {
      if (receipt?.isRefused) return false;
      const isShown = receipt && this.confirmed.drawnTick >= receipt.tick + this.options.startTicks;
      if (isShown) each.confirmed = walk;
      return !isShown && nowMs - sentAt < MAX_PENDING_MS;
    });
  }

  /** True if the picture is now at the confirmed position. */
  private move(slot: number, each: Prediction, seconds: number): boolean {
    const [x, z] = [this.confirmed.x[slot], this.confirmed.z[slot]];
    const [movedX, movedZ] = [x - each.confirmedX, z - each.confirmedZ];
    const latest = each.pending.length > 0 ? each.pending[each.pending.length - 1].walk : each.confirmed;
    const isLeading = latest !== null && each.pending.length > 0;
    let [leadX, leadZ] = [each.x - each.confirmedX, each.z - each.confirmedZ];

    if (latest) {
      each.speed = latest.speed;
      const [wantedX, wantedZ] = stepOf(latest, each.x, each.z, seconds);
      const [hadX, hadZ] = each.confirmed
        ? stepOf(each.confirmed, each.confirmedX, each.confirmedZ, seconds)
        : [movedX, movedZ];
      const [nextX, nextZ] = [leadX + wantedX - hadX, leadZ + wantedZ - hadZ];
      // Once the order is shown, this only keeps a picture that has arrived from being carried past its goal.
      if (isLeading || Math.hypot(nextX, nextZ) < Math.hypot(leadX, leadZ)) [leadX, leadZ] = [nextX, nextZ];
    }
    const hasArrived = latest !== null && Math.hypot(latest.x - each.x, latest.z - each.z) < ARRIVED_METRES;
    const isWalking = movedX * leadX + movedZ * leadZ > 0;
    if ((!isLeading || each.confirmed) && !(hasArrived && isWalking)) {
      const back = each.speed * seconds * BLEND_SHARE[isWalking || isLeading ? 'walking' : 'standing'];
      const kept = Math.max(0, 1 - back / Math.hypot(leadX, leadZ)) || 0;
      [leadX, leadZ] = [leadX * kept, leadZ * kept];
    }

    const [dx, dz] = [x + leadX - each.x, z + leadZ - each.z];
    Object.assign(each, { x: x + leadX, z: z + leadZ, confirmedX: x, confirmedZ: z, dx, dz });
    return leadX === 0 && leadZ === 0;
  }
}
