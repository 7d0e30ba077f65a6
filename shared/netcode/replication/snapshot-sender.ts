import { modeOf, registerSlots } from '../../modes/registry.ts';
import type { LogEntry } from '../../protocol/commands.ts';
import { encodeLaunches } from '../../protocol/launches.ts';
import { TO_REPLICA, type ToMaster, type ToReplica } from '../../protocol/messages.ts';
import { REGISTER_SLOTS, STEPS_PER_METRE, TICK_HZ, ticks } from '../../rules/scale.ts';
import type { MatchSettings } from '../../rules/settings.ts';
import { LEAST_PROJECTILE_SLOTS } from '../../terrain/flight.ts';
import { ORIGIN_STEPS, type Launch } from '../../terrain/launch.ts';
import { encode } from '../codec/codec.ts';
import type { Connection, Delivery } from '../transport/connection.ts';
import { MAX_UNRELIABLE_BYTES } from '../transport/fragments.ts';
import { isDue, type Broadcast } from './broadcast.ts';
import { encodeDelta, noBaseline, type Baseline, type Memory } from './delta.ts';
import type { SourceSnapshot } from './position-delta.ts';
import { QualityControl } from './quality-control.ts';
import { isInFocus, uniformTolerance } from './tolerance.ts';

/** A replica that acknowledges nothing for this long starts again from a full snapshot. */
const MAX_UNACKNOWLEDGED_TICKS = ticks(6);
/** Nor does the master keep anything for longer than this: not even for a full snapshot that is still on its way. */
const MAX_KEPT_TICKS = ticks(60);
/** How much play an heir may have to replay, apart from the time that a checkpoint takes to trickle. */
const CHECKPOINT_EVERY_TICKS = ticks(45);
/** A replica that is this silent is not sent a full snapshot: it would be stale on arrival. */
const LISTENING_MS = 1000;
/** A listener to the Broadcast whose acks lag by this much leaves it, and one that has left stays out for that long. */
const [MAX_LAG_TICKS, SHUT_OUT_TICKS] = [ticks(2), ticks(30)];
const MOST_SPARES = 4;
const NO_BYTES = new Uint8Array(0);

/** How a replica is served. Only a `remote` one is paced, and a `bot` gets no launches. */
export interface ReceiverProfile {
  kind: 'remote' | 'local' | 'bot';
  /** Snapshots a second. */
  rate: number;
  exact: boolean;
  /** It is sent checkpoints and the log, so that it could become the master. */
  isSuccessor: boolean;
  /** Its Link seldom loses anything, so it may listen to the Broadcast. That has no log for an heir. */
  isReliable?: boolean;
}

export const LOCAL: ReceiverProfile = { kind: 'local', rate: TICK_HZ, exact: true, isSuccessor: true };
export const BOT: ReceiverProfile = { kind: 'bot', rate: 2, exact: true, isSuccessor: false };
export const remote = ({ mode, rate }: MatchSettings, { isSuccessor = true } = {}): ReceiverProfile => ({
  kind: 'remote',
  rate,
  exact: modeOf({ mode }).exact,
  isSuccessor,
});

/** A dedicated master's player, on a WebSocket. The full snapshots of a large battle are too dear to share. */
export const dedicated = (settings: MatchSettings): ReceiverProfile => ({
  ...remote(settings, { isSuccessor: false }),
  isReliable: registerSlots(settings) <= REGISTER_SLOTS,
});

/** Bytes a second for checkpoints: enough for one in about a minute, or two in the largest battles. */
export const trickleRate = (settings: MatchSettings): number => 200 + registerSlots(settings) / 2.5;

/** What a Feed may ask of the master in one tick. The dear parts are made once, for all Feeds. */
export interface TickData {
  tick: number;
  nowMs: number;
  snapshot: () => SourceSnapshot;
  checkpoint: () => Uint8Array;
  log: readonly LogEntry[];
  /** The log reaches back to tick 0. */
  hasWholeLog: boolean;
  launches: readonly Launch[];
  broadcast: Broadcast;
}

/** Keeps one replica up to date. It remembers what that replica has decoded, and codes against it. */
export class SnapshotSender {
  readonly quality: QualityControl;
  /** The newest snapshot that the replica has acknowledged, or was sent by the Broadcast. */
  private baseline: Baseline | null = null;
  /** Sent since, by tick. With no baseline, this pins the full snapshot that is on its way. */
  private readonly unacknowledged = new Map<number, Baseline>();
  /** Of baselines that are done with. A new one for each snapshot would keep the collector busier than the codec. */
  private readonly spares: Memory[] = [];
  private launches: Launch[] = [];
  private checkpointTick = -Infinity;
  private ackedTick = -Infinity;
  /** The last that the Broadcast sent this replica. Other Feeds hold it too. */
  private heard: Baseline | null = null;
  private isListening = false;

  constructor(
    private readonly connection: Connection,
    private readonly settings: MatchSettings,
    seat: number,
    private readonly profile: ReceiverProfile,
  ) {
    this.quality = new QualityControl(connection.congestion, seat, profile.exact ? 0 : 1);
  }

  /** The log from after this tick may still have to be sent. */
  get oldestTick(): number {
    return this.profile.isSuccessor ? this.keptSince : Infinity;
  }

  private get keptSince(): number {
    return this.baseline?.tick ?? Math.min(...this.unacknowledged.keys());
  }

  /** Chat, a ping or a refusal. A replica that takes none of them in misses the rest, so that they do not pile up. */
  notify(message: ToReplica): void {
    if (!this.connection.isBackedUp('urgent')) this.send('urgent', message);
  }

  acknowledge({ tick, focusX, focusZ }: Extract<ToMaster, { type: 'applied' }>): void {
    const applied = this.unacknowledged.get(tick);
    this.quality.focus = { focusX, focusZ };
    this.ackedTick = tick;
    if (!applied) return;
    if (this.baseline) this.spare(this.baseline);
    this.baseline = applied;
    for (const sent of this.unacknowledged.values()) {
      if (sent.tick > tick) break;
      this.unacknowledged.delete(sent.tick);
      if (sent !== applied) this.spare(sent);
    }
  }

  private spare(memory: Memory): void {
    if (memory !== this.heard && this.spares.length < MOST_SPARES) this.spares.push(memory);
  }

  /** Starts again from a full snapshot, unless one is already on its way. */
  restart(): void {
    if (this.baseline) this.forget();
  }

  private forget(): void {
    this.isListening = false;
    this.baseline = null;
    this.unacknowledged.clear();
  }

  serve(data: TickData): void {
    const { tick } = data;
    const { connection } = this;
    const { kind, rate } = this.profile;
    if (this.unacknowledged.size > (MAX_UNACKNOWLEDGED_TICKS * rate) / TICK_HZ) this.restart();
    if (tick - this.keptSince > MAX_KEPT_TICKS) this.forget();
    if (!this.baseline) {
      this.launches = [];
      const isFree = this.unacknowledged.size === 0 && connection.isIdle('bulk');
      if (isFree && connection.silentMs < LISTENING_MS) this.sendFull(data);
      return;
    }
    if (kind !== 'bot') this.launches.push(...data.launches);
    if (!isDue(tick, rate)) return;
    const isAdmitted = kind !== 'remote' || this.quality.admits(tick, data.nowMs);
    this.isListening = isAdmitted && this.relayBroadcast(data);
    if (!isAdmitted || this.isListening) return;
    this.sendDelta(data, this.baseline);
    if (tick - this.checkpointTick >= CHECKPOINT_EVERY_TICKS && connection.isIdle('trickle')) {
      this.sendCheckpoint('trickle', data);
    }
  }

  /** False if this replica needs snapshots of its own just now. */
  private relayBroadcast({ tick, snapshot, broadcast }: TickData): boolean {
    if (!this.profile.isReliable || this.quality.steps > 0 || tick - this.ackedTick > MAX_LAG_TICKS)
      return false;
    if (!this.isListening && this.heard && tick - this.heard.tick < SHUT_OUT_TICKS) return false;
    const bulletin = this.isListening ? broadcast.bulletin(snapshot) : broadcast.opening(snapshot);
    if (!bulletin || bulletin.message.length > MAX_UNRELIABLE_BYTES) return false;
    this.connection.send('unreliable', bulletin.message);
    this.baseline = this.heard = bulletin.result;
    this.unacknowledged.clear();
    this.launches = [];
    return true;
  }

  private send(delivery: Delivery, message: ToReplica): void {
    this.connection.send(delivery, encode(TO_REPLICA, message));
  }

  /**
   * Whoever can see the match should be able to inherit it, so the checkpoint goes first on the same lane.
   * That of a large battle would keep the player waiting, and trickles after instead.
   */
  private sendFull(data: TickData): void {
    const { tick } = data;
    const hasWholeLog = data.hasWholeLog && this.profile.isSuccessor;
    const { result, bytes } = encodeDelta(noBaseline(this.settings), data.snapshot(), uniformTolerance(0));
    this.checkpointTick = hasWholeLog ? 0 : -Infinity;
    if (hasWholeLog) this.send('bulk', { type: 'checkpoint', tick: 0, world: NO_BYTES });
    else if (this.profile.kind === 'local' || registerSlots(this.settings) <= REGISTER_SLOTS)
      this.sendCheckpoint('bulk', data);
    const log = hasWholeLog ? [...data.log] : [];
    this.send('bulk', { type: 'snapshot', tick, baselineAge: 0, log, delta: bytes, launches: NO_BYTES });
    this.unacknowledged.set(tick, result);
  }

  private sendCheckpoint(delivery: Delivery, data: TickData): void {
    if (this.profile.isSuccessor)
      this.send(delivery, { type: 'checkpoint', tick: data.tick, world: data.checkpoint() });
    this.checkpointTick = data.tick;
  }

  private sendDelta(data: TickData, baseline: Baseline): void {
    const { tolerances, steps, focus } = this.quality;
    const { result, bytes } = encodeDelta(baseline, data.snapshot(), tolerances, this.spares.pop());
    // Each launch travels once. Losing it costs only a picture, so on a thin link those out of sight go first.
    const scale = STEPS_PER_METRE / ORIGIN_STEPS;
    const launches = this.launches
      .filter(({ x, z }) => steps === 0 || isInFocus(focus, x * scale, z * scale))
      .slice(-LEAST_PROJECTILE_SLOTS);
    this.launches = [];
    const message = encode(TO_REPLICA, {
      type: 'snapshot',
      tick: data.tick,
      baselineAge: data.tick - baseline.tick,
      log: this.profile.isSuccessor ? data.log.filter((entry) => entry.tick > baseline.tick) : [],
      delta: bytes,
      launches: encodeLaunches(result, launches),
    });
    if (message.length > MAX_UNRELIABLE_BYTES) return this.restart();
    this.connection.send('unreliable', message);
    this.unacknowledged.set(data.tick, result);
  }
}
