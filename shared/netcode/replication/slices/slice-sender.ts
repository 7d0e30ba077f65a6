import type { Connection } from '../../transport/connection.ts';
import { MAX_FRAME_BYTES } from '../../transport/packet.ts';
import { newestEvents } from '../events.ts';
import {
  MAX_SLICES_IN_FLIGHT,
  SLICE_NUMBERS,
  STREAMS,
  type AckMessage,
  type ReplicationFormat,
} from '../messages.ts';
import { isDue, MAX_SILENT_MS, type Sender, type SenderOptions, type TickData } from '../sender.ts';
import { living, type AnySnapshot } from '../snapshot.ts';
import { Priorities, type PriorityOptions } from './priorities.ts';
import { ALIVE, HAS_COLUMNS, HOLDS, SLOT, updateSize } from './reckoned-register.ts';
import type { Slice, SliceBaseline } from './slice-codec.ts';

/** The most that a slice's message adds to its bytes. */
const MESSAGE_HEADER_BYTES = 12;
/** A smaller share of the budget is saved up, since it would be mostly headers. */
const MIN_BUDGET_BYTES = 120;
/** A snapshot's budget on a Link in memory. */
const UNPACED_BYTES = 16_000;
/** The share of the budget that slices leave to a checkpoint while one is being sent. */
const CHECKPOINT_SHARE = 0.25;
/** Fewer updates than this say little about their size. */
const MIN_SAMPLE = 20;
/** A link counts as lossy for this long after a loss. */
const LOSSY_SECONDS = 15;
/** On a lossy link, a snapshot of more than this is cut in two even if it fits a datagram. */
const HALVED_BYTES = 500;

/** All that starts again after a resync. */
interface StreamState<Snapshot extends AnySnapshot> {
  baseline: SliceBaseline<Snapshot>;
  priorities: Priorities;
  /** How many slices the replica has reported on, and the slices after those. */
  decided: number;
  inFlight: Slice<Snapshot>[];
  lastMessage: Uint8Array;
  /** The units that were alive at the start, and that the replica has not acknowledged yet. */
  awaited: Set<number> | null;
  /** The number of the first slice that said that none is awaited, and whether that or a later one has been acknowledged. */
  firstWholeNumber: number;
  knowsWhole: boolean;
  /** By slot: the tick of the acknowledged update that removed its last occupant. */
  replacedTick: Int32Array;
}

/** Keeps one replica up to date in slices, within the bytes that its Connection has room for. */
export class SliceSender<Snapshot extends AnySnapshot, Input, Event> implements Sender<Snapshot, Event> {
  private stream = 0;
  private state: StreamState<Snapshot>;
  private events: readonly Event[] = [];
  /** The recent bytes of an ordinary update. */
  private updateBytes = 1.5;
  private lostTick = -Infinity;

  constructor(
    private readonly connection: Connection,
    private readonly format: ReplicationFormat<Snapshot, Input, Event>,
    private readonly options: SenderOptions<Input> & PriorityOptions,
  ) {
    this.state = this.emptyState();
  }

  get hasBaseline(): boolean {
    return this.state.knowsWhole;
  }

  get logNeededAfter(): number {
    return this.options.log?.neededAfter ?? Infinity;
  }

  showed(slot: number, generation: number, seenTick: number): boolean {
    const { baseline, replacedTick } = this.state;
    const { units } = baseline.register;
    return (
      replacedTick[slot] <= seenTick && (units.alive[slot] === 0 || units.generation[slot] === generation)
    );
  }

  receive(message: AckMessage): void {
    if (message.type === 'resync') {
      this.stream = (this.stream + 1) % STREAMS;
      // A stream that has sent nothing is still empty, so a flood of these costs at most one new state a tick.
      if (this.state.awaited) this.state = this.emptyState();
    }
    if (message.type !== 'slicesApplied' || message.stream !== this.stream) return;
    const { inFlight, priorities } = this.state;
    const count = (message.number - this.state.decided) & (SLICE_NUMBERS - 1);
    if (count > inFlight.length) return;
    this.state.decided += count;
    inFlight.splice(0, count).forEach((slice, index) => {
      const age = count - 1 - index;
      if (!message.missing.includes(age)) return this.confirm(slice, this.state.decided - age);
      priorities.recordLost(slice);
      this.lostTick = slice.tick;
    });
  }

  update({ tick, nowMs, capture, events }: TickData<Snapshot, Event>): void {
    const { connection, format, state } = this;
    const { rate, isPaced, isUniform, log, phaseTicks = 0 } = this.options;
    const isSilent = connection.silentMs > MAX_SILENT_MS;
    if (events.length > 0 && !isSilent) this.events = newestEvents([...this.events, ...events]);
    // A newcomer is sent something in every tick, until it knows that it has the whole register.
    if (this.hasBaseline && !isDue(tick + phaseTicks, rate, format.tickHz)) return;
    // The log waits for a snapshot, to share its packet. This replica is shown no effect of it before then.
    if (log?.stream(tick) === false || isSilent) return;
    const untilMs = nowMs + 1000 / (this.hasBaseline ? rate : format.tickHz);
    const share = connection.isIdle('bulk') ? 1 : 1 - CHECKPOINT_SHARE;
    const budget = isPaced ? share * connection.roomBytes(untilMs) : UNPACED_BYTES;
    if (budget < MIN_BUDGET_BYTES) return;

    // Nothing has arrived for seconds. An ack of the last slice would settle them all.
    if (state.inFlight.length === MAX_SLICES_IN_FLIGHT)
      return connection.send('unreliable', state.lastMessage);

    const source = capture();
    const viewer = this.options.viewer();
    const maxCost = budget / this.updateBytes;
    const selection = state.priorities.select(source, viewer, maxCost);
    if (this.hasBaseline) state.priorities.adapt(selection.dueCost / maxCost, 1 / rate);
    state.awaited ??= new Set(living(source.units));
    for (const slot of state.awaited) if (source.units.alive[slot] === 0) state.awaited.delete(slot);
    const seen = this.events.filter(
      (event) => (isUniform && selection.dueCost <= maxCost) || format.events?.isSeen(event, viewer),
    );
    this.events = [];

    const isLossy = tick - this.lostTick < LOSSY_SECONDS * format.tickHz;
    const expected = selection.cost * this.updateBytes;
    const maxBytes = Math.min(
      MAX_FRAME_BYTES - MESSAGE_HEADER_BYTES,
      isLossy && expected > HALVED_BYTES ? Math.max(HALVED_BYTES, 0.7 * expected) : Infinity,
    );
    let bytes = 0;
    for (let fromSlot = 0, isFirst = true; isFirst || fromSlot < selection.end; isFirst = false) {
      const coded = format.slices.encode(state.baseline, selection, seen, { isFirst, fromSlot, maxBytes });
      fromSlot = state.inFlight.length + 1 < MAX_SLICES_IN_FLIGHT ? coded.nextSlot : selection.end;
      this.send(coded.slice, coded.bytes, fromSlot >= selection.end);
      state.priorities.recordSent(coded.slice, isLossy);
      bytes += coded.bytes.length;
    }
    if (selection.cost >= MIN_SAMPLE) this.updateBytes += (bytes / selection.cost - this.updateBytes) / 4;
  }

  private send(slice: Slice<Snapshot>, bytes: Uint8Array, isLast: boolean): void {
    const { state, stream } = this;
    const baselineAge = state.inFlight.push(slice) - 1;
    const number = state.decided + baselineAge + 1;
    const isWhole = state.awaited?.size === 0;
    if (isWhole) state.firstWholeNumber = Math.min(state.firstWholeNumber, number);
    state.lastMessage = this.format.toReplica({
      type: 'slice',
      stream,
      number: number % SLICE_NUMBERS,
      baselineAge,
      tick: slice.tick,
      isLast,
      isWhole,
      bytes,
    });
    this.connection.send('unreliable', state.lastMessage);
    // Two small slices must not share a datagram.
    if (!isLast) this.connection.flush();
  }

  private confirm(slice: Slice<Snapshot>, number: number): void {
    this.state.knowsWhole ||= number >= this.state.firstWholeNumber;
    const { baseline, awaited, replacedTick } = this.state;
    const { names } = this.format.slices.schema.units;
    const { alive, generation } = baseline.register.units;
    const { updates } = slice;
    const generationAt = ALIVE + names.indexOf('generation');
    for (let at = 0, size = updateSize(this.format.slices.schema.units); at < updates.length; at += size) {
      if ((updates[at + HOLDS] & HAS_COLUMNS) === 0) continue;
      const slot = updates[at + SLOT];
      if (alive[slot] === 0) awaited?.delete(slot);
      else if (updates[at + ALIVE] === 0 || updates[at + generationAt] !== generation[slot])
        replacedTick[slot] = slice.tick;
    }
    this.format.slices.add(baseline, slice);
  }

  private emptyState(): StreamState<Snapshot> {
    const { slices } = this.format;
    return {
      baseline: slices.emptyBaseline(),
      priorities: new Priorities(slices.schema.units, this.options),
      decided: 0,
      inFlight: [],
      lastMessage: new Uint8Array(0),
      awaited: null,
      firstWholeNumber: Infinity,
      knowsWhole: false,
      replacedTick: new Int32Array(slices.schema.units.rows),
    };
  }
}
