import { createHmac, timingSafeEqual } from 'node:crypto';
import ipaddr from 'ipaddr.js';

// The message format of STUN (RFC 8489), with the methods and attributes that TURN (RFC 8656) adds.

export const Method = {
  binding: 1,
  allocate: 3,
  refresh: 4,
  send: 6,
  data: 7,
  createPermission: 8,
  channelBind: 9,
};

/** The bits that each class sets in a message's type. */
export const Class = { request: 0, indication: 0x010, success: 0x100, error: 0x110 };

export const Attribute = {
  username: 0x06,
  integrity: 0x08,
  errorCode: 0x09,
  channelNumber: 0x0c,
  lifetime: 0x0d,
  peerAddress: 0x12,
  data: 0x13,
  realm: 0x14,
  nonce: 0x15,
  relayedAddress: 0x16,
  requestedFamily: 0x17,
  requestedTransport: 0x19,
  mappedAddress: 0x20,
};

export type Attributes = [type: number, value: Buffer][];

export interface StunMessage {
  method: number;
  class: number;
  /** The magic cookie and the transaction id, which together also mask addresses. */
  transaction: Buffer;
  /** The first of each type, up to and including the integrity: what follows that is not signed. */
  attributes: Map<number, Buffer>;
  /** The bytes before the integrity attribute. */
  signed: Buffer;
}

export interface Endpoint {
  address: string;
  port: number;
}

export const MAGIC_COOKIE = Buffer.from('2112a442', 'hex');
export const IPV4 = 1;
const IPV6 = 2;
const HEADER_BYTES = 20;
const INTEGRITY_BYTES = 20;

export function unsigned(value: number, bytes: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntBE(value, 0, bytes);
  return buffer;
}

/** Null if the packet is not a whole STUN message. */
export function decodeMessage(packet: Buffer): StunMessage | null {
  if (packet.length < HEADER_BYTES || packet[0] >= 0x40) return null;
  if (!packet.subarray(4, 8).equals(MAGIC_COOKIE)) return null;
  if (packet.length % 4 !== 0 || packet.readUInt16BE(2) !== packet.length - HEADER_BYTES) return null;
  const attributes = new Map<number, Buffer>();
  let at = HEADER_BYTES;
  while (at < packet.length) {
    const [type, length] = [packet.readUInt16BE(at), packet.readUInt16BE(at + 2)];
    if (at + 4 + length > packet.length) return null;
    if (!attributes.has(type)) attributes.set(type, packet.subarray(at + 4, at + 4 + length));
    if (type === Attribute.integrity) break;
    at += 4 + length + (-length & 3);
  }
  const type = packet.readUInt16BE(0);
  return {
    method: type & ~Class.error,
    class: type & Class.error,
    transaction: packet.subarray(4, HEADER_BYTES),
    attributes,
    signed: packet.subarray(0, at),
  };
}

/** With a key, the message ends in an integrity attribute. */
export function encodeMessage(
  type: number,
  transaction: Buffer,
  attributes: Attributes,
  key?: Buffer,
): Buffer {
  const body = attributes.flatMap(([name, value]) => [
    unsigned(name, 2),
    unsigned(value.length, 2),
    value,
    Buffer.alloc(-value.length & 3),
  ]);
  const message = Buffer.concat([unsigned(type, 2), unsigned(0, 2), transaction, ...body]);
  message.writeUInt16BE(message.length - HEADER_BYTES, 2);
  if (!key) return message;
  return encodeMessage(type, transaction, [...attributes, [Attribute.integrity, integrityOf(message, key)]]);
}

/** The HMAC covers a header whose length already counts the integrity attribute. */
function integrityOf(signed: Buffer, key: Buffer): Buffer {
  return createHmac('sha1', key)
    .update(signed.subarray(0, 2))
    .update(unsigned(signed.length - HEADER_BYTES + 4 + INTEGRITY_BYTES, 2))
    .update(signed.subarray(4))
    .digest();
}

export function isSignedWith({ attributes, signed }: StunMessage, key: Buffer): boolean {
  const integrity = attributes.get(Attribute.integrity);
  return integrity?.length === INTEGRITY_BYTES && timingSafeEqual(integrity, integrityOf(signed, key));
}

const xor = (bytes: Iterable<number>, mask: Buffer): Buffer =>
  Buffer.from(Array.from(bytes, (byte, index) => byte ^ mask[index]));

export function encodeAddress({ address, port }: Endpoint, transaction: Buffer): Buffer {
  // A link-local sender's address ends in its interface's name.
  const ip = ipaddr.parse(address.split('%')[0]).toByteArray();
  return Buffer.concat([
    unsigned(ip.length === 4 ? IPV4 : IPV6, 2),
    xor(unsigned(port, 2), transaction),
    xor(ip, transaction),
  ]);
}

/** A message's peer, or null unless it has an IPv4 one: every relayed address is IPv4. */
export function peerOf({ attributes }: StunMessage): Endpoint | null {
  const value = attributes.get(Attribute.peerAddress);
  if (value?.length !== 8 || value[1] !== IPV4) return null;
  return {
    address: xor(value.subarray(4), MAGIC_COOKIE).join('.'),
    port: xor(value.subarray(2, 4), MAGIC_COOKIE).readUInt16BE(),
  };
}
