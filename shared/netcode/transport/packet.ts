import { FNV_OFFSET, fnvMix, fold16 } from '../fnv.ts';
import { MAX_DATAGRAM_BYTES } from './link.ts';

/** A Connection's packet. docs/protocol.md shows its byte layout. */
export interface Packet {
  sequence: number;
  /** Null until the sender has received something. */
  ack: Ack | null;
  frames: Frame[];
}

export interface Ack {
  newest: number;
  /** Bit n says that packet `newest - 1 - n` arrived too. */
  earlier: number;
  /** The time between receiving `newest` and sending this ack, or null if that is too long to encode. */
  heldMs: number | null;
}

export interface Frame {
  /** 0 is unreliable; 1 to 3 are the reliable channels. */
  channel: number;
  /** A chunk's sequence number in its channel, or a fragment's number. Null for a whole unreliable message. */
  number: number | null;
  /** The message ends with this frame. */
  last: boolean;
  bytes: Uint8Array;
}

/** One byte of each datagram is RoutedLink's header. */
const MAX_PACKET_BYTES = MAX_DATAGRAM_BYTES - 1;
const MAX_HEADER_BYTES = 11;
export const FRAME_ROOM_BYTES = MAX_PACKET_BYTES - MAX_HEADER_BYTES;
export const MAX_FRAME_BYTES = FRAME_ROOM_BYTES - 4;

const ALL_ARRIVED = 0xffffffff;
const HAS_GAPS = 0x80;
const NO_ACK = 0x7f;
const HELD_TOO_LONG = 0x7e;
const HELD_STEP_MS = 2;

export const frameSize = (frame: Frame): number => (frame.number === null ? 2 : 4) + frame.bytes.length;

/** The number nearest to `near` that ends in these 16 bits. */
export const unwrap = (low: number, near: number): number => near + (((low - near) << 16) >> 16);

/** FNV-1a, seeded with a salt that both ends know, so a packet of some other Connection fails it. */
function checksum(packet: Uint8Array, salt: number): number {
  let hash = fnvMix(FNV_OFFSET, salt);
  for (let index = 2; index < packet.length; index++) hash = fnvMix(hash, packet[index]);
  return fold16(hash);
}

export function writePacket({ sequence, ack, frames }: Packet, salt: number): Uint8Array {
  const hasGaps = ack !== null && ack.earlier !== ALL_ARRIVED;
  let at = hasGaps ? 11 : 7;
  const packet = new Uint8Array(frames.reduce((size, frame) => size + frameSize(frame), at));
  const view = new DataView(packet.buffer);
  view.setUint16(2, sequence);
  view.setUint16(4, ack?.newest ?? 0);
  const held = Math.min(HELD_TOO_LONG, Math.round((ack?.heldMs ?? Infinity) / HELD_STEP_MS));
  packet[6] = ack ? held | (hasGaps ? HAS_GAPS : 0) : NO_ACK;
  if (hasGaps) view.setUint32(7, ack.earlier);
  for (const frame of frames) {
    const { channel, number, last, bytes } = frame;
    view.setUint16(
      at,
      (channel << 14) | (Number(last) << 13) | (Number(number !== null) << 12) | bytes.length,
    );
    if (number !== null) view.setUint16(at + 2, number);
    at += frameSize(frame);
    packet.set(bytes, at - bytes.length);
  }
  view.setUint16(0, checksum(packet, salt));
  return packet;
}

/** Null if the bytes are not a packet of this Connection. */
export function readPacket(packet: Uint8Array, salt: number): Packet | null {
  if (packet.length < 7 || packet.length > MAX_PACKET_BYTES) return null;
  const view = new DataView(packet.buffer, packet.byteOffset, packet.length);
  const hasGaps = (packet[6] & HAS_GAPS) !== 0;
  let at = hasGaps ? 11 : 7;
  if (at > packet.length || view.getUint16(0) !== checksum(packet, salt)) return null;

  const frames: Frame[] = [];
  while (at < packet.length) {
    if (at + 2 > packet.length) return null;
    const head = view.getUint16(at);
    const channel = head >> 14;
    const numbered = (head & 0x1000) !== 0;
    const start = at + (numbered ? 4 : 2);
    const end = start + (head & 0xfff);
    if (end > packet.length || (channel > 0 && !numbered)) return null;
    const number = numbered ? view.getUint16(at + 2) : null;
    frames.push({ channel, number, last: (head & 0x2000) !== 0, bytes: packet.subarray(start, end) });
    at = end;
  }
  const held = packet[6] & ~HAS_GAPS;
  const ack: Ack = {
    newest: view.getUint16(4),
    earlier: hasGaps ? view.getUint32(7) : ALL_ARRIVED,
    heldMs: held < HELD_TOO_LONG ? held * HELD_STEP_MS : null,
  };
  return { sequence: view.getUint16(2), ack: held === NO_ACK ? null : ack, frames };
}
