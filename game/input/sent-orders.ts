import type { Command } from '../../shared/protocol/commands.ts';
import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import { ticks } from '../../shared/rules/scale.ts';
import { Activity } from '../../shared/rules/units.ts';
import { playTick } from '../../shared/state/snapshot.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import type { InputContext } from './context.ts';
import { Selection } from './selection.ts';

/** A large group is followed by this many of its units. */
const SAMPLE_SIZE = 8;
const MAX_ORDERS = 32;
/** An order is being carried out once a unit has come this much nearer to its place. */
const PROGRESS_METRES = 2;
const ARRIVED_METRES = 4;
/** Until then, an idle unit may not have had its order yet. */
const SETTLE_TICKS = ticks(1.5);

interface SentOrder {
  type: Command['type'];
  isQueued: boolean;
  units: number[];
  sample: Selection;
  /** Where each unit of the sample stood, by slot. */
  from: Map<number, Point>;
  at: Point | undefined;
  tick: number;
}

const metres = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.z - b.z);
const placeOf = ({ x, z }: InterpolatedState, slot: number): Point => ({ x: x[slot], z: z[slot] });

/** Follows the player's orders in the snapshots, which show where units are and not what they have been told. */
export class SentOrders {
  /** The types of command that have been seen to take effect. Lessons end by it. */
  readonly carriedOut = new Set<Command['type']>();
  private orders: SentOrder[] = [];
  private recruiting: { type: Command['type']; ownCount: number } | null = null;

  constructor(private readonly context: InputContext) {}

  add(command: Command, at?: Point): void {
    const interpolated = this.context.interpolated();
    const { type } = command;
    if (type === 'recruit' || type === 'muster') this.recruiting = { type, ownCount: this.ownCount };
    if (!('units' in command)) return;
    const { units } = command;
    const isQueued = 'queue' in command && command.queue;
    const named = new Set(units);
    const [slots, sample] = [units.slice(0, SAMPLE_SIZE), new Selection()];
    sample.set(interpolated.snapshot.units, slots);
    const from = new Map(slots.map((slot) => [slot, placeOf(interpolated, slot)]));
    const kept = this.orders.filter((order) => isQueued || !order.units.some((slot) => named.has(slot)));
    const tick = playTick(interpolated.snapshot);
    this.orders = [...kept, { type, isQueued, units, sample, from, at, tick }].slice(-MAX_ORDERS);
  }

  /** The master does not say which command it refused. It is nearly always the last. */
  onRefused(): void {
    const tick = playTick(this.context.interpolated().snapshot);
    if (tick - (this.orders.at(-1)?.tick ?? -Infinity) < SETTLE_TICKS) this.orders.pop();
  }

  /** Call in each frame. */
  update(): void {
    const interpolated = this.context.interpolated();
    const { snapshot } = interpolated;
    if (this.recruiting) {
      const { ownCount, recruiting } = this;
      if (ownCount > recruiting.ownCount) this.carriedOut.add(recruiting.type);
      this.recruiting = this.carriedOut.has(recruiting.type) ? null : { ...recruiting, ownCount };
    }
    const busy = new Set<number>();
    this.orders = this.orders.filter(({ type, units, sample, from, at, tick }) => {
      const slots = sample.slots(snapshot.units);
      const isCurrent = !slots.some((slot) => busy.has(slot));
      const arrivedMetres = ARRIVED_METRES + Math.sqrt(units.length);
      let hasArrived = false;
      for (const slot of isCurrent ? slots : []) {
        const [start, here] = [from.get(slot) as Point, placeOf(interpolated, slot)];
        const progress = at ? metres(start, at) - metres(here, at) : metres(start, here);
        if (progress > PROGRESS_METRES) this.carriedOut.add(type);
        hasArrived ||= !!at && progress > PROGRESS_METRES && metres(here, at) < arrivedMetres;
      }
      const isIdle = slots.every((slot) => snapshot.units.activity[slot] === Activity.none);
      if (hasArrived || (isIdle && playTick(snapshot) - tick > SETTLE_TICKS)) return false;
      for (const slot of slots) busy.add(slot);
      return true;
    });
  }

  /** From a selected unit through the places of its remaining orders, if any of them was queued. */
  waypointsOf(selected: readonly number[]): Point[] {
    const last = this.orders.findLast(
      ({ isQueued, from }) => isQueued && selected.some((slot) => from.has(slot)),
    );
    const slot = last && selected.find((each) => last.from.has(each));
    if (slot === undefined) return [];
    const places = this.orders.flatMap(({ units, at }) => (at && units.includes(slot) ? at : []));
    return [placeOf(this.context.interpolated(), slot), ...places];
  }

  private get ownCount(): number {
    const { alive, seat } = this.context.interpolated().snapshot.units;
    return alive.reduce((sum, isAlive, slot) => sum + Number(isAlive && seat[slot] === this.context.seat), 0);
  }
}
