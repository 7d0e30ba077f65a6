import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { isIPv6 } from 'node:net';
import type { DataChannel } from 'node-datachannel';
import { MAX_BACKLOG_BYTES, type Link } from '../../shared/netcode/transport/link.ts';
import { isWildcard, lanAddresses } from '../addresses/server-addresses.ts';

const MAX_MESSAGE_BYTES = 2048;
/** The priority of a host candidate. Each later address gets a little less. */
const PRIORITY = 2_122_317_823;

export interface ServerPeer extends Link {
  close(): void;
}

export interface WebRtcListener {
  port: number;
  /** Answers an offer. Throws if that is invalid. */
  accept(offer: string, answer: (sdp: string) => void): ServerPeer;
  close(): void;
}

/** Binding first gives a port for 0, and a clear error for one that is taken. */
async function freePort(port: number, address: string): Promise<number> {
  const socket = createSocket(isIPv6(address) ? 'udp6' : 'udp4');
  try {
    socket.bind(port, address);
    await once(socket, 'listening');
    return socket.address().port;
  } finally {
    await new Promise<void>((resolve) => socket.close(resolve));
  }
}

const withoutCandidates = (sdp: string): string =>
  sdp.replace(/^a=(candidate|end-of-candidates).*\r?\n?/gim, '');

/**
 * Data channels for dedicated masters, all on one UDP port. A player's own candidates are never used, so the server sends
 * only to an address that has first sent to it, with the right password. Rejects if the package or the port cannot be had.
 */
export async function listenForWebRtc(
  bound: string,
  wantedPort: number,
  publicIps: string[],
): Promise<WebRtcListener> {
  const { IceUdpMuxListener, PeerConnection } = await import('node-datachannel');
  const port = await freePort(wantedPort, bound);
  const bindAddress = isWildcard(bound) ? undefined : bound;
  const own = bindAddress ? [bindAddress] : (await lanAddresses(bound)).map(({ address }) => address);
  const addresses = publicIps.length > 0 ? publicIps : own.length > 0 ? own : ['127.0.0.1'];
  const candidates = addresses.map(
    (ip, index) => `a=candidate:${index} 1 UDP ${PRIORITY - index} ${ip} ${port} typ host\r\n`,
  );
  // This holds the port while there is no peer.
  const listener = new IceUdpMuxListener(port, bindAddress);
  listener.onUnhandledStunRequest(() => undefined);

  function accept(offer: string, answer: (sdp: string) => void): ServerPeer {
    const connection = new PeerConnection('', {
      iceServers: [],
      enableIceUdpMux: true,
      portRangeBegin: port,
      portRangeEnd: port,
      maxMessageSize: MAX_MESSAGE_BYTES,
      ...(bindAddress && { bindAddress }),
    });
    let channel: DataChannel | null = null;
    const peer: ServerPeer = {
      receive: null,
      send(datagram) {
        try {
          if (channel?.isOpen() && channel.bufferedAmount() <= MAX_BACKLOG_BYTES)
            channel.sendMessageBinary(datagram);
        } catch {
          peer.close();
        }
      },
      close() {
        channel?.close();
        channel = peer.receive = null;
        connection.close();
      },
    };
    connection.onLocalDescription((sdp) => answer(withoutCandidates(sdp) + candidates.join('')));
    connection.onDataChannel((opened) => {
      if (channel) return peer.close();
      channel = opened;
      opened.onMessage((message) => typeof message !== 'string' && peer.receive?.(new Uint8Array(message)));
    });
    try {
      if (offer.match(/^m=/gm)?.length !== 1 || !/^m=application /m.test(offer))
        throw new Error('Not one data channel.');
      connection.setRemoteDescription(withoutCandidates(offer), 'offer');
    } catch (error) {
      peer.close();
      throw error;
    }
    return peer;
  }

  return { port, accept, close: () => listener.stop() };
}
