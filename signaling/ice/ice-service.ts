import type { IncomingHttpHeaders } from 'node:http';
import { isIPv4, type AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import type { Admission } from '../../shared/protocol/room-events.ts';
import { hostnameOf, isLoopback, lanAddresses } from '../addresses/server-addresses.ts';
import type { Options } from '../config/options.ts';
import { newSecret } from '../config/secret.ts';
import { iceServersFor } from './ice-servers.ts';
import { startTurn, type TurnOptions, type TurnServer } from './turn-server.ts';

/** Gives the part of an Admission that depends on how the client reached the server. */
export type NetworkInfoSource = (
  handshake: { headers: IncomingHttpHeaders; address: string },
  holder: string,
) => Pick<Admission, 'iceServers' | 'lanAddress'>;

/**
 * Starts the embedded STUN and TURN server, if it is enabled, and provides the ICE servers and LAN address of each
 * client.
 */
export async function startIce(
  options: Options & { log: Logger },
  { address: bound, port }: AddressInfo,
  onDropped: TurnOptions['onDropped'],
): Promise<{ turn: TurnServer | null; networkInfo: NetworkInfoSource }> {
  const lan = lanAddresses(bound);
  const turnSecret = options.turn && 'secret' in options.turn ? options.turn.secret : newSecret();
  let turn: TurnServer | null = null;
  if (options.turn && 'port' in options.turn) {
    const bind = isIPv4(bound) ? bound : isLoopback(bound) ? '127.0.0.1' : '0.0.0.0';
    const relayAddress = options.publicIp ?? lan.at(0) ?? '127.0.0.1';
    const turnPort = options.turn.port;
    turn = await startTurn({
      bind: [bind],
      port: turnPort,
      relayAddress,
      secret: turnSecret,
      now: Date.now,
      onDropped,
    }).catch(({ code }: NodeJS.ErrnoException) => {
      const problem = code === 'EADDRINUSE' ? 'is taken' : `cannot be used (${code ?? 'unknown error'})`;
      options.log.warn(
        `UDP port ${turnPort} ${problem}, so there is no STUN or TURN. Continuing without them; see --turn-port.`,
      );
      return null;
    });
  }

  const networkInfo: NetworkInfoSource = (handshake, holder) => {
    const reached = hostnameOf(handshake.headers.host) ?? 'localhost';
    const isLocal = isLoopback(reached) && isLoopback(handshake.address);
    const turnHost = options.publicIp ?? (/^(localhost|\[::1\])$/.test(reached) ? '127.0.0.1' : reached);
    const embedded = turn ? [`turn:${turnHost}:${turn.port}?transport=udp`] : [];
    const urls = options.turn && 'urls' in options.turn ? options.turn.urls : embedded;
    return {
      iceServers: [
        ...(options.stunUrls.length > 0 ? [{ urls: options.stunUrls }] : []),
        ...(urls.length > 0 ? iceServersFor(urls, turnSecret, holder, Date.now()) : []),
      ],
      lanAddress: isLocal && lan.length > 0 ? `${lan[0]}:${port}` : null,
    };
  };

  return { turn, networkInfo };
}
