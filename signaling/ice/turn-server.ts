import { createSocket, type Socket as UdpSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer, type Address, type RelayInfo, type Socket } from 'turn-server';

export const TURN_LIMITS = {
  /** A browser makes an allocation for each network interface, for each peer, in each attempt. */
  allocationsPerUser: 32,
  allocations: 4096,
  /** Eight times the 256 kbit/s that a match may use for one guest. */
  bytesPerSecondPerUser: 256_000,
  clients: 32_768,
  idleMs: 60_000,
};

export interface TurnOptions {
  bind: string;
  port: number;
  /** The address reported for allocations. No packet is sent to it: see `relayInMemory`. */
  relayAddress: string;
  secret: string;
  onMalformed(): void;
}

export interface TurnServer {
  port: number;
  close(): void;
}

type Allow = (allowed: boolean) => void;

interface User {
  allocations: number;
  /** The time by which the bytes relayed so far would have been sent at the capped rate. */
  paidUntil: number;
}

/** A username is `expiry:holder`. Quotas follow the holder, so fresh credentials do not reset them. */
const holderOf = (username: string | null): string => username?.split(':')[1] ?? '';

/** STUN and TURN on one UDP port. It relays only between its own allocations, never to other hosts. */
export async function startTurn(options: TurnOptions): Promise<TurnServer> {
  const { relayAddress } = options;
  const udp = createSocket('udp4').bind({ address: options.bind, port: options.port, exclusive: true });
  try {
    await once(udp, 'listening');
  } catch (error) {
    udp.close();
    throw error;
  }
  const server = createServer({
    socket: udp,
    auth: { mechanism: 'long-term', realm: 'glenhold', secret: options.secret },
    relay: { ip: '127.0.0.1', externalIp: relayAddress },
    allowLoopback: true,
    totalQuota: TURN_LIMITS.allocations,
    maxConnections: TURN_LIMITS.clients,
    idleTimeout: TURN_LIMITS.idleMs,
  });
  const relays = new Map<number, UdpSocket>();
  const users = new Map<string, User>();
  const isOwn = (peer: Address): boolean => peer.ip === relayAddress && relays.has(peer.port);

  /**
   * Both ends of every packet are in this process, so packets are delivered in memory. No relay port has to be open,
   * and a server behind a NAT does not need to reach its own public address.
   */
  function relayInMemory(relay: UdpSocket, port: number): void {
    const send = (data: Buffer, _offset: number, _length: number, toPort: number): void => {
      relays.get(toPort)?.emit('message', data, { address: relayAddress, port });
    };
    Object.assign(relay, { send });
  }

  function mayRelay(username: string | null, bytes: number): boolean {
    const user = users.get(holderOf(username));
    const now = performance.now();
    if (!user || user.paidUntil > now) return false;
    user.paidUntil =
      Math.max(user.paidUntil, now - 1000) + (bytes * 1000) / TURN_LIMITS.bytesPerSecondPerUser;
    return true;
  }

  server.on('allocate', (client: Socket, { username, relayAddress: { port } }) => {
    const relay = client.context.relaySocket as UdpSocket;
    const holder = holderOf(username);
    const user = users.get(holder) ?? { allocations: 0, paidUntil: -Infinity };
    users.set(holder, user);
    user.allocations++;
    relays.set(port, relay);
    relayInMemory(relay, port);
    relay.once('close', () => {
      relays.delete(port);
      if (--user.allocations === 0) users.delete(holder);
    });
  });
  // Every hook must answer synchronously: the library treats a late answer as "allow".
  server.on('quota', (username: string, allow: Allow) => {
    allow((users.get(holderOf(username))?.allocations ?? 0) < TURN_LIMITS.allocationsPerUser);
  });
  server.on('beforePermission', ({ peer }: RelayInfo, allow: Allow) => allow(peer.ip === relayAddress));
  server.on('beforeChannelBind', ({ peer }: RelayInfo, allow: Allow) => allow(isOwn(peer)));
  server.on('beforeRelay', ({ peer, username, size }: RelayInfo, allow: Allow) => {
    allow(isOwn(peer) && mayRelay(username, size));
  });
  server.on('beforeData', ({ peer }: RelayInfo, allow: Allow) => allow(isOwn(peer)));
  server.on('beforeConnect', (_: unknown, allow: Allow) => allow(false));
  server.on('error', () => options.onMalformed());
  udp.on('error', () => options.onMalformed());
  udp.on('message', (packet, sender) => {
    try {
      server.handlePacket(packet, sender);
    } catch {
      options.onMalformed();
    }
  });

  return {
    port: udp.address().port,
    close() {
      server.stop();
      udp.close();
    },
  };
}
