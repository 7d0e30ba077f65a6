import type { IncomingHttpHeaders } from 'node:http';
import { isIPv4, isIPv6, type AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import type { Admission } from '../../shared/protocol/room-events.ts';
import { hostnameOf, isLoopback, lanAddresses, udpAddresses } from '../addresses/server-addresses.ts';
import type { Options } from '../config/options.ts';
import { newSecret } from '../config/secret.ts';
import { iceServersFor } from './ice-servers.ts';
import { startTurn, type TurnOptions, type TurnServer } from './turn-server.ts';

/** Gives the part of an Admission that depends on how the client reached the server. `address` is an `addressKey`. */
export type NetworkInfoSource = (
  client: { headers: IncomingHttpHeaders; address: string },
  holder: string,
) => Pick<Admission, 'iceServers' | 'lanAddresses'>;

/** A laptop changes networks while the server runs, so its addresses are looked up again. */
const LOOK_UP_EVERY_MS = 10_000;
/** Reported for allocations by a server with no IPv4 address. It is set aside for documentation, and nothing is sent to it. */
const UNUSED_ADDRESS = '192.0.2.1';

/** The hosts at which a client is told to find the embedded server. */
function turnHosts(publicIps: string[], reached: string, isIPv6Client: boolean): string[] {
  const given = publicIps.map((ip) => (isIPv6(ip) ? `[${ip}]` : ip));
  // The client may have no address of the other family.
  if (publicIps.some(isIPv6Client ? isIPv6 : isIPv4)) return given;
  if (!isLoopback(reached)) return [...given, reached];
  return given.length > 0 ? given : [isIPv4(reached) ? reached : '127.0.0.1'];
}

/**
 * Starts the embedded STUN and TURN server, if it is enabled, and provides the ICE servers and LAN addresses of each
 * client.
 */
export async function startIce(
  options: Options & { log: Logger },
  { address: bound, port }: AddressInfo,
  onDropped: TurnOptions['onDropped'],
): Promise<{ turnPort: number | null; networkInfo: NetworkInfoSource; close(): void }> {
  const { publicIps, stunUrls } = options;
  let lan = await lanAddresses(bound);
  const lookUp = setInterval(() => void lanAddresses(bound).then((found) => (lan = found)), LOOK_UP_EVERY_MS);
  const secret = options.turn && 'secret' in options.turn ? options.turn.secret : newSecret();
  let turn: TurnServer | null = null;
  if (options.turn && 'port' in options.turn) {
    const relayAddress =
      publicIps.find(isIPv4) ?? lan.at(0)?.address ?? (isLoopback(bound) ? '127.0.0.1' : UNUSED_ADDRESS);
    const turnPort = options.turn.port;
    turn = await startTurn({
      bind: udpAddresses(bound),
      port: turnPort,
      relayAddress,
      secret,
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

  const networkInfo: NetworkInfoSource = ({ headers, address }, holder) => {
    const reached = hostnameOf(headers.host) ?? 'localhost';
    const hosts = turnHosts(publicIps, reached, address.includes(':'));
    const embedded = turn ? hosts.map((host) => `turn:${host}:${turn.port}?transport=udp`) : [];
    const turnUrls = options.turn && 'urls' in options.turn ? options.turn.urls : embedded;
    const isLocal = isLoopback(reached) && isLoopback(address);
    return {
      iceServers: [
        ...(stunUrls.length > 0 ? [{ urls: stunUrls }] : []),
        ...(turnUrls.length > 0 ? iceServersFor(turnUrls, secret, holder, Date.now()) : []),
      ],
      lanAddresses: isLocal ? lan.map((each) => ({ host: `${each.address}:${port}`, name: each.name })) : [],
    };
  };

  return {
    turnPort: turn?.port ?? null,
    networkInfo,
    close() {
      clearInterval(lookUp);
      turn?.close();
    },
  };
}
