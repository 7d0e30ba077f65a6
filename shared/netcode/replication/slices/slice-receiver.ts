import {
  MAX_SLICES_IN_FLIGHT,
  SLICE_NUMBERS,
  STREAMS,
  type AckMessage,
  type SliceMessage,
} from '../messages.ts';
import { Receiver, type Applied } from '../receiver.ts';
import type { AnySnapshot } from '../snapshot.ts';
import { ReckonedRegister } from './reckoned-register.ts';
import type { Slice } from './slice-codec.ts';

/** A slice is not reported as missing until a later one has been here this long, since it may only be out of order. */
const REORDER_MS = 40;

/**
 * Applies slices. Each goes into the picture at once, and into the baseline when the master has used it for one. Once an
 * ack has called a slice missing, it stays out of the baseline even if it comes, so both ends hold the same one.
 */
export class SliceReceiver<Snapshot extends AnySnapshot, Input, Event> extends Receiver<
  Snapshot,
  Input,
  Event
> {
  /** The picture at the newest tick. Each slice yields a new object. */
  newest: Snapshot | null = null;
  /** Every unit has arrived that was alive when this replica joined. */
  isWhole = false;

  private stream = 0;
  private baseline = this.format.slices.emptyBaseline();
  /** The numbers of the last slice that the baseline takes account of, and of the last that an ack has reported on. */
  private baselineNumber = 0;
  private reportedNumber = 0;
  private readonly arrived = new Map<number, { slice: Slice<Snapshot>; at: number }>();
  private applied = 0;
  private shown = new ReckonedRegister(this.format.slices.schema.units);
  private parts: Snapshot | null = null;
  private tick = -1;

  protected get progress(): number {
    return this.applied;
  }

  /** Shows an earlier picture's units, standing still, until slices replace them or show that they are gone. */
  carryOver({ units }: AnySnapshot): void {
    this.shown = new ReckonedRegister(this.format.slices.schema.units);
    this.shown.units.cells.set(units.cells);
    this.isWhole = false;
  }

  /** Null if it changes no picture: it is out of date or invalid, or the match's other parts have yet to come. */
  apply(message: SliceMessage): Applied<Snapshot, Event> | null {
    const { slices } = this.format;
    const ahead = (message.number - this.baselineNumber) & (SLICE_NUMBERS - 1);
    const number = this.baselineNumber + ahead;
    const baselineNumber = number - 1 - message.baselineAge;
    const isOld = ahead > 2 * MAX_SLICES_IN_FLIGHT || baselineNumber < this.baselineNumber;
    if (message.stream !== this.stream || isOld || this.arrived.has(number)) return null;
    if (baselineNumber > this.reportedNumber) return this.restart('noBaseline');

    while (this.baselineNumber < baselineNumber) {
      const each = this.arrived.get(++this.baselineNumber);
      this.arrived.delete(this.baselineNumber);
      if (each) slices.add(this.baseline, each.slice);
    }
    const decoded = slices.decode(this.baseline, message.tick, message.bytes);
    if (!decoded?.isValid) return this.restart(decoded ? 'wrongChecksum' : 'malformed');
    const { slice, events, bits } = decoded;
    if (number > this.reportedNumber) this.arrived.set(number, { slice, at: this.now() });
    this.applied++;

    const snapshot = this.show(slice, message.isWhole);
    const [positions, eventBytes] = [bits.positions / 8, bits.events / 8];
    const bytes = { positions, columns: message.bytes.length - positions - eventBytes, events: eventBytes };
    return snapshot && { snapshot, events, bytes };
  }

  protected takeAck(): AckMessage | null {
    const { arrived, stream } = this;
    for (const [number, { at }] of arrived)
      if (this.now() - at >= REORDER_MS) this.reportedNumber = Math.max(this.reportedNumber, number);
    while (arrived.has(this.reportedNumber + 1)) this.reportedNumber++;
    if (this.reportedNumber === 0) return null;
    const missing: number[] = [];
    for (let number = this.reportedNumber; number > this.baselineNumber; number--)
      if (!arrived.has(number)) missing.push(this.reportedNumber - number);
    return { type: 'slicesApplied', stream, number: this.reportedNumber % SLICE_NUMBERS, missing };
  }

  private show({ tick, parts, updates }: Slice<Snapshot>, isWhole: boolean): Snapshot | null {
    this.shown.apply(tick, updates);
    if (isWhole && !this.isWhole) this.shown.clearUnknown();
    this.isWhole ||= isWhole;
    if (parts && parts.tick >= (this.parts?.tick ?? 0)) this.parts = parts;
    this.tick = Math.max(this.tick, tick);
    if (!this.parts) return null;
    if (this.tick !== this.newest?.tick) this.counts.snapshots++;
    return (this.newest = { ...this.parts, tick: this.tick, units: this.shown.at(this.tick) });
  }

  private restart(error: 'malformed' | 'noBaseline' | 'wrongChecksum'): null {
    if (error === 'malformed') this.connection.counts.malformed++;
    this.resync(error);
    this.stream = (this.stream + 1) % STREAMS;
    this.baseline = this.format.slices.emptyBaseline();
    this.baselineNumber = this.reportedNumber = 0;
    this.arrived.clear();
    this.carryOver({ tick: this.tick, units: this.shown.at(this.tick) });
    return null;
  }
}
