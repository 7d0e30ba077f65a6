import type { Clock } from '../clock.ts';
import { ACK_SPAN, AckWindow } from './ack-window.ts';
import { CongestionControl } from './congestion-control.ts';
import { Fragments } from './fragments.ts';
import type { Link } from './link.ts';
import {
  FRAME_ROOM_BYTES,
  frameSize,
  MAX_FRAME_BYTES,
  readPacket,
  unwrap,
  writePacket,
  type Ack,
  type Frame,
} from './packet.ts';
import { ChannelReceiver, ChannelSender, type Chunk } from './reliable-channel.ts';

/**
 * How a message is sent. The last three are reliable channels: each delivers exactly once and in order, and none blocks
 * another. `urgent` is sent at once, `bulk` is paced, and `trickle` is only added to packets that are being sent
 * anyway.
 */
export type Delivery = 'unreliable' | 'urgent' | 'bulk' | 'trickle';

export interface ConnectionOptions {
  link: Link;
  now: Clock;
  /** The same at both ends, and different for each Connection, so that stray packets are rejected. */
  salt: number;
  maxMessageBytes: number;
  /**
   * Limits the trickle channel to this rate. If it is set, both `bulk` and `trickle` also obey congestion control. If
   * not, nothing is paced.
   */
  trickleBytesPerSecond?: number;
  deliver: (message: Uint8Array) => void;
}

const TRICKLE_CHANNEL = 3;
/** The share of the estimated bandwidth that each paced channel may use. */
const SHARE = { bulk: 0.7, trickle: 0.08 };
/** A trickle chunk holds this many seconds of data, which is about one chunk for each snapshot. */
const TRICKLE_CHUNK_SECONDS = 0.1;
/** A packet that holds only an ack is sent at most 15 times a second. */
export const ACK_EVERY_MS = 67;
const HEARTBEAT_MS = 140;
/** Resends stop when the peer has been silent this long, and resume with its next packet. */
const RESEND_UNTIL_SILENT_MS = 1500;
const BURST_MS = { bulk: 250, trickle: 50 };
const PACKETS_REMEMBERED = 512;

/** Sequence numbers, acks, resends and chunks, over any Link. It knows nothing of what it carries. */
export class Connection {
  rttMs = 100;
  jitterMs = 0;
  readonly counts = { packetsOut: 0, bytesOut: 0, packetsIn: 0, bytesIn: 0, trickledIn: 0, malformed: 0 };
  readonly ackWindow = new AckWindow();
  readonly congestion = new CongestionControl();

  private readonly senders: Record<Exclude<Delivery, 'unreliable'>, ChannelSender>;
  private readonly receivers: ChannelReceiver[];
  private readonly fragments = new Fragments();
  private readonly unacked = new Map<number, { sentAt: number; bytes: number; chunks: Chunk[] }>();
  private unreliable: Frame[] = [];
  private receivedAt: number;
  private sentAt = -Infinity;
  private readonly nextSendAt = { bulk: -Infinity, trickle: -Infinity };
  private isAckPending = false;
  private rttMeasured = false;

  constructor(private readonly options: ConnectionOptions) {
    const trickleChunkBytes = Math.ceil((options.trickleBytesPerSecond ?? Infinity) * TRICKLE_CHUNK_SECONDS);
    this.senders = {
      urgent: new ChannelSender(1, MAX_FRAME_BYTES),
      bulk: new ChannelSender(2, MAX_FRAME_BYTES),
      trickle: new ChannelSender(TRICKLE_CHANNEL, Math.min(MAX_FRAME_BYTES, trickleChunkBytes)),
    };
    this.receivers = [1, 2, 3].map(() => new ChannelReceiver(options.maxMessageBytes));
    this.receivedAt = options.now();
    options.link.receive = (datagram) => this.receive(datagram);
  }

  get silentMs(): number {
    return this.options.now() - this.receivedAt;
  }

  /** How many bytes congestion control would let out between now and `untilMs`. */
  roomBytes(untilMs: number): number {
    return this.congestion.roomBytes(this.options.now(), untilMs);
  }

  /** Whether everything sent on a channel has been acknowledged. */
  isIdle(channel: Exclude<Delivery, 'unreliable'>): boolean {
    return this.senders[channel].idle;
  }

  /** Whether a channel's send window is full. Further messages would only queue. */
  isBackedUp(channel: Exclude<Delivery, 'unreliable'>): boolean {
    return this.senders[channel].isFull;
  }

  /** Queues a message for the next `flush`. */
  send(delivery: Delivery, message: Uint8Array): void {
    if (delivery === 'unreliable') this.unreliable.push(...this.fragments.split(message));
    else this.senders[delivery].add(message);
  }

  /** Sends whatever is due. Call it after `send`, and some 30 times a second. */
  flush(): void {
    const now = this.options.now();
    const overdue = this.rttMs + 4 * this.jitterMs + 1.5 * ACK_EVERY_MS;
    const sentBefore = this.silentMs < RESEND_UNTIL_SILENT_MS ? now - overdue : -Infinity;
    const waiting = [
      ...this.senders.urgent.due(sentBefore),
      ...this.unreliable,
      ...this.pace('bulk', sentBefore, now),
    ];
    this.unreliable = [];
    if (waiting.length === 0 && now - this.sentAt < (this.isAckPending ? ACK_EVERY_MS : HEARTBEAT_MS)) return;

    waiting.push(...this.pace('trickle', sentBefore, now));
    let frames: Frame[] = [];
    let room = FRAME_ROOM_BYTES;
    for (const frame of waiting) {
      if (frameSize(frame) > room) {
        this.sendPacket(frames, now);
        frames = [];
        room = FRAME_ROOM_BYTES;
      }
      frames.push(frame);
      room -= frameSize(frame);
    }
    this.sendPacket(frames, now);
  }

  private pace(channel: 'bulk' | 'trickle', sentBefore: number, now: number): Chunk[] {
    const { nextSendAt, options } = this;
    const due = this.senders[channel].due(sentBefore);
    if (options.trickleBytesPerSecond === undefined) return due;
    const max = channel === 'trickle' ? options.trickleBytesPerSecond : Infinity;
    const msPerByte = 1000 / Math.min(max, this.congestion.bytesPerSecond * SHARE[channel]);
    nextSendAt[channel] = Math.max(nextSendAt[channel], now - BURST_MS[channel]);
    // Bulk gives way to whatever else has been sent.
    let room = channel === 'bulk' ? this.roomBytes(now) : Infinity;
    return due.filter((chunk) => {
      if (nextSendAt[channel] > now || room < 0) return false;
      room -= chunk.bytes.length;
      nextSendAt[channel] += chunk.bytes.length * msPerByte;
      return true;
    });
  }

  private sendPacket(frames: Frame[], now: number): void {
    const sequence = this.counts.packetsOut++;
    const chunks = frames.filter((frame): frame is Chunk => frame.channel > 0);
    for (const chunk of chunks) chunk.sentAt = now;
    this.unacked.delete(sequence - PACKETS_REMEMBERED);
    const packet = writePacket({ sequence, ack: this.ackWindow.ack(now), frames }, this.options.salt);
    this.unacked.set(sequence, { sentAt: now, bytes: packet.length, chunks });
    this.congestion.recordSent(packet.length, now);
    this.counts.bytesOut += packet.length;
    this.sentAt = now;
    this.isAckPending = false;
    this.options.link.send(packet);
  }

  private receive(datagram: Uint8Array): void {
    const now = this.options.now();
    this.counts.packetsIn++;
    this.counts.bytesIn += datagram.length;
    const packet = readPacket(datagram, this.options.salt);
    if (!packet) {
      this.counts.malformed++;
      return;
    }
    if (!this.ackWindow.record(packet.sequence, now)) return;
    this.receivedAt = now;
    if (packet.ack) this.acknowledge(packet.ack, now);
    // Set before delivery, since a handler may reply at once. Trickle chunks do not need a prompt ack.
    this.isAckPending ||= packet.frames.some(({ channel }) => channel > 0 && channel !== TRICKLE_CHANNEL);
    for (const frame of packet.frames) {
      if (frame.channel === 0 || frame.number === null) {
        const message = this.fragments.accept(frame);
        if (message) this.options.deliver(message);
        continue;
      }
      if (frame.channel === TRICKLE_CHANNEL) this.counts.trickledIn += frame.bytes.length;
      for (const message of this.receivers[frame.channel - 1].accept(frame, frame.number)) {
        if (message) this.options.deliver(message);
        else this.counts.malformed++;
      }
    }
  }

  private acknowledge({ newest: lowNewest, earlier, heldMs }: Ack, now: number): void {
    const newest = unwrap(lowNewest, this.counts.packetsOut);
    for (let back = 0; back <= ACK_SPAN; back++) {
      const sent = this.unacked.get(newest - back);
      if (!sent || (back > 0 && !(earlier & (1 << (back - 1))))) continue;
      this.unacked.delete(newest - back);
      for (const chunk of sent.chunks) chunk.acked = true;
      const sampleMs = back === 0 && heldMs !== null ? Math.max(0, now - sent.sentAt - heldMs) : null;
      this.congestion.recordAcked(sent.bytes, sampleMs);
      if (sampleMs !== null) this.updateRtt(sampleMs);
    }
  }

  private updateRtt(sampleMs: number): void {
    if (!this.rttMeasured) this.rttMs = sampleMs;
    this.rttMeasured = true;
    // The error is capped, so that one packet delayed by a stall does not inflate the resend timeout for long.
    const error = Math.min(sampleMs - this.rttMs, this.rttMs + 100);
    this.jitterMs += (Math.abs(error) - this.jitterMs) / 4;
    this.rttMs += error / 8;
  }
}
