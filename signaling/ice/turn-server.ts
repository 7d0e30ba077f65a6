import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { isIPv4 } from 'node:net';
import { TurnProtocol, type TurnProtocolOptions } from './turn-protocol.ts';

const SWEEP_EVERY_MS = 10_000;
/** Larger than any packet that WebRTC sends, and small enough to be relayed with a header added. */
const MAX_PACKET_BYTES = 8192;

export interface TurnOptions extends TurnProtocolOptions {
  /** The addresses to listen on. It fails without the first, and skips any other that cannot be bound. */
  bind: string[];
  port: number;
}

export interface TurnServer {
  port: number;
  close(): void;
}

async function bindUdp(address: string, port: number): Promise<Socket> {
  // IPv6 has a wildcard socket beside one for each address, which needs `reuseAddr`.
  const socket = isIPv4(address)
    ? createSocket('udp4')
    : createSocket({ type: 'udp6', ipv6Only: true, reuseAddr: true });
  try {
    await once(socket.bind({ address, port, exclusive: true }), 'listening');
    return socket;
  } catch (error) {
    socket.close();
    throw error;
  }
}

/** STUN and TURN on one UDP port. */
export async function startTurn(options: TurnOptions): Promise<TurnServer> {
  const first = await bindUdp(options.bind[0], options.port);
  const { port } = first.address();
  const others = await Promise.allSettled(options.bind.slice(1).map((address) => bindUdp(address, port)));
  const sockets = [first, ...others.flatMap((each) => (each.status === 'fulfilled' ? each.value : []))];
  const protocol = new TurnProtocol(options);
  for (const socket of sockets) {
    socket.on('error', () => options.onDropped('malformed'));
    socket.on('message', (packet, sender) => {
      // Node throws on a send to port 0, which a forged packet can come from.
      if (sender.port === 0 || packet.length > MAX_PACKET_BYTES) return options.onDropped('malformed');
      protocol.receive(packet, sender, (reply) => socket.send(reply, sender.port, sender.address));
    });
  }
  const sweeper = setInterval(() => protocol.allocations.deleteExpired(), SWEEP_EVERY_MS);
  return {
    port,
    close() {
      clearInterval(sweeper);
      for (const socket of sockets) socket.close();
    },
  };
}
