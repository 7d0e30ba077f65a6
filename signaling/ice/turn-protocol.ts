import { randomBytes } from 'node:crypto';
import type { Clock } from '../../shared/netcode/clock.ts';
import { addressKey } from '../addresses/client-address.ts';
import { KeyedBuckets } from '../addresses/keyed-buckets.ts';
import { TURN_LIMITS } from '../config/limits.ts';
import { Allocations, type Allocation } from './allocations.ts';
import {
  Attribute,
  Class,
  decodeMessage,
  encodeAddress,
  encodeMessage,
  IPV4,
  MAGIC_COOKIE,
  Method,
  peerOf,
  unsigned,
  type Attributes,
  type Endpoint,
  type StunMessage,
} from './stun-message.ts';
import { TurnLogin, type Login } from './turn-login.ts';

const ERROR_CODES = {
  badRequest: 400,
  unauthorised: 401,
  forbidden: 403,
  allocationMismatch: 437,
  staleNonce: 438,
  unsupportedFamily: 440,
  wrongCredentials: 441,
  unsupportedTransport: 442,
  quotaReached: 486,
  serverFull: 508,
};
type Outcome = Attributes | keyof typeof ERROR_CODES;

const LIFETIME_SECONDS = 600;
const UDP = 17;
/** A ChannelData packet starts with one of these numbers, and a STUN message with a lower one. */
const isChannel = (number: number): boolean => number >= 0x4000 && number < 0x8000;

export interface TurnProtocolOptions {
  /** The IPv4 address reported for allocations. No packet is sent to it. */
  relayAddress: string;
  secret: string;
  now: Clock;
  onDropped(reason: 'malformed' | 'rateLimited'): void;
}

interface Request {
  message: StunMessage;
  sender: Endpoint;
  client: string;
  send: Allocation['send'];
}

/**
 * Answers STUN and TURN packets. It relays only between its own allocations, in memory. So it is no way into another
 * host, needs no relay ports, and joins an IPv6 client to an IPv4 one. Before a login it keeps only a rate limit.
 */
export class TurnProtocol {
  readonly allocations: Allocations;
  private readonly logins: TurnLogin;
  private readonly anonymousReplies: KeyedBuckets;

  constructor(private readonly options: TurnProtocolOptions) {
    const { secret, now } = options;
    this.allocations = new Allocations(now);
    this.logins = new TurnLogin(secret, now);
    this.anonymousReplies = new KeyedBuckets(TURN_LIMITS.anonymousReplies, TURN_LIMITS.anonymousSources, now);
  }

  /** `send` sends a packet to `sender`. */
  receive(packet: Buffer, sender: Endpoint, send: Allocation['send']): void {
    const client = `${sender.address} ${sender.port}`;
    const allocation = this.allocations.byClient.get(client);
    if (packet.length >= 4 && isChannel(packet.readUInt16BE(0))) {
      const end = 4 + packet.readUInt16BE(2);
      if (end > packet.length) return this.options.onDropped('malformed');
      return this.relay(
        allocation,
        allocation?.portByChannel.get(packet.readUInt16BE(0)),
        packet.subarray(4, end),
      );
    }
    const message = decodeMessage(packet);
    if (!message) return this.options.onDropped('malformed');
    if (message.class === Class.request) return this.answer({ message, sender, client, send }, allocation);
    const data = message.attributes.get(Attribute.data);
    if (message.class === Class.indication && message.method === Method.send && data)
      this.relay(allocation, this.ownPeer(message)?.port, data);
  }

  private answer(request: Request, allocation: Allocation | undefined): void {
    const { message, sender, client, send } = request;
    const login =
      message.method === Method.binding ? null : this.logins.verify(message, client, allocation?.login);
    if (login && typeof login !== 'string')
      return send(response(message, this.serve(request, login, allocation), [], login.key));
    if (!this.anonymousReplies.of(addressKey(sender.address)).spend())
      return this.options.onDropped('rateLimited');
    send(
      login
        ? response(message, login, this.logins.challenge(client))
        : response(message, mappedAddress(request)),
    );
  }

  private serve(request: Request, login: Login, allocation: Allocation | undefined): Outcome {
    const { message } = request;
    if (message.method === Method.allocate) return this.allocate(request, login, allocation);
    if (!allocation) return 'allocationMismatch';
    if (login.holder !== allocation.login.holder) return 'wrongCredentials';
    switch (message.method) {
      case Method.refresh:
        return this.refresh(message, allocation);
      case Method.createPermission:
        // Nothing is relayed to a peer elsewhere, but its permission is granted. Chromium fails a refused pair at once,
        // and if that was its only one, it gives up before the peer's relayed candidate has arrived.
        allocation.isPermitted ||= this.ownPeer(message) !== null;
        return [];
      case Method.channelBind:
        return this.bindChannel(message, allocation);
      default:
        return 'badRequest';
    }
  }

  private allocate(request: Request, login: Login, existing: Allocation | undefined): Outcome {
    const { message, client, send } = request;
    const { attributes, transaction } = message;
    if (existing && !existing.transaction.equals(transaction)) return 'allocationMismatch';
    if (attributes.get(Attribute.requestedTransport)?.[0] !== UDP) return 'unsupportedTransport';
    if ((attributes.get(Attribute.requestedFamily)?.[0] ?? IPV4) !== IPV4) return 'unsupportedFamily';
    const expiresAt = this.options.now() + LIFETIME_SECONDS * 1000;
    // A copy, so that the allocation does not keep the whole packet.
    const allocation =
      existing ??
      this.allocations.add({
        client,
        login,
        send,
        expiresAt,
        transaction: Buffer.copyBytesFrom(transaction),
      });
    if (typeof allocation === 'string') return allocation;
    return [
      [Attribute.relayedAddress, this.relayedAddress(allocation, transaction)],
      [Attribute.lifetime, unsigned(LIFETIME_SECONDS, 4)],
      ...mappedAddress(request),
    ];
  }

  private refresh({ attributes }: StunMessage, allocation: Allocation): Outcome {
    const isReleased = attributes.get(Attribute.lifetime)?.every((byte) => byte === 0);
    if (isReleased) this.allocations.delete(allocation);
    else allocation.expiresAt = this.options.now() + LIFETIME_SECONDS * 1000;
    return [[Attribute.lifetime, unsigned(isReleased ? 0 : LIFETIME_SECONDS, 4)]];
  }

  private bindChannel(message: StunMessage, allocation: Allocation): Outcome {
    const { portByChannel, channelByPort } = allocation;
    const value = message.attributes.get(Attribute.channelNumber);
    const channel = value?.length === 4 ? value.readUInt16BE() : 0;
    const port = this.ownPeer(message)?.port;
    if (!isChannel(channel)) return 'badRequest';
    if (port === undefined || !this.allocations.byPort.has(port)) return 'forbidden';
    if (portByChannel.get(channel) === port) return [];
    if (portByChannel.has(channel) || channelByPort.has(port)) return 'badRequest';
    if (portByChannel.size >= TURN_LIMITS.channelsPerAllocation) return 'serverFull';
    portByChannel.set(channel, port);
    channelByPort.set(port, channel);
    allocation.isPermitted = true;
    return [];
  }

  private relay(from: Allocation | undefined, toPort: number | undefined, data: Buffer): void {
    const to = this.allocations.byPort.get(toPort ?? 0);
    if (!from?.isPermitted || !to?.isPermitted) return;
    if (!from.quota.bytes.spend(data.length)) return this.options.onDropped('rateLimited');
    const channel = to.channelByPort.get(from.port);
    if (channel) return to.send(Buffer.concat([unsigned(channel, 2), unsigned(data.length, 2), data]));
    const transaction = Buffer.concat([MAGIC_COOKIE, randomBytes(12)]);
    to.send(
      encodeMessage(Method.data | Class.indication, transaction, [
        [Attribute.peerAddress, this.relayedAddress(from, transaction)],
        [Attribute.data, data],
      ]),
    );
  }

  /** A message's peer, if that is at this server's relay address. */
  private ownPeer(message: StunMessage): Endpoint | null {
    const peer = peerOf(message);
    return peer?.address === this.options.relayAddress ? peer : null;
  }

  private relayedAddress({ port }: Allocation, transaction: Buffer): Buffer {
    return encodeAddress({ address: this.options.relayAddress, port }, transaction);
  }
}

const mappedAddress = ({ sender, message }: Request): Attributes => [
  [Attribute.mappedAddress, encodeAddress(sender, message.transaction)],
];

function response(
  { method, transaction }: StunMessage,
  outcome: Outcome,
  extra: Attributes = [],
  key?: Buffer,
): Buffer {
  if (typeof outcome !== 'string') return encodeMessage(method | Class.success, transaction, outcome, key);
  const code = ERROR_CODES[outcome];
  const value = Buffer.concat([Buffer.of(0, 0, Math.floor(code / 100), code % 100), Buffer.from(outcome)]);
  return encodeMessage(method | Class.error, transaction, [[Attribute.errorCode, value], ...extra], key);
}
