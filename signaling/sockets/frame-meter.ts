import type { RawData } from 'ws';
import type { Clock } from '../../shared/netcode/clock.ts';
import { TokenBucket } from '../../shared/netcode/transport/token-bucket.ts';
import type { ConnectionError } from '../../shared/protocol/room-events.ts';
import { BYTE_RATE, MAX_MESSAGE_BYTES, MESSAGE_RATE } from '../config/limits.ts';
import type { Metrics } from '../http/metrics.ts';
import { terminateIfStalled } from './backlog.ts';
import { webSocketOf, type Client } from './socket-server.ts';

/** How long a refused client has to read the reason. */
const CLOSE_DELAY_MS = 1000;

/** Serves a client that has been admitted. */
export interface FrameHandler {
  /** Multiplies the client's limits on messages and bytes. */
  readonly rateMultiplier: number;
  onDatagram(frame: Uint8Array): void;
  refuse(reason: ConnectionError): void;
}

export interface MeteredClient {
  address: string;
  /** Null until the socket.io handshake is complete. */
  handler: FrameHandler | null;
}

export function terminateSoon(connection: Client['conn']): void {
  const webSocket = webSocketOf(connection);
  setTimeout(() => webSocket.terminate(), CLOSE_DELAY_MS).unref();
}

/**
 * Limits the size and rate of a connection's WebSocket frames, before anything parses them. Binary frames are
 * datagrams, and go straight to the handler to save CPU. Only text frames go through socket.io.
 */
export function meterFrames(
  connection: Client['conn'],
  client: MeteredClient,
  metrics: Metrics,
  now: Clock,
): void {
  const [messages, bytes] = [new TokenBucket(...MESSAGE_RATE, now), new TokenBucket(...BYTE_RATE, now)];
  const webSocket = webSocketOf(connection);
  const [toEngine] = webSocket.listeners('message') as ((data: RawData, isBinary: boolean) => void)[];
  let isRefused = false;
  const isAllowed = ({ length }: Buffer): boolean => {
    if (isRefused) return false;
    const multiplier = client.handler?.rateMultiplier ?? 1;
    const isTooFast = !messages.spend(1 / multiplier) || !bytes.spend(length / multiplier);
    if (!isTooFast && length <= MAX_MESSAGE_BYTES) return true;
    const error = isTooFast ? 'tooFast' : 'tooLarge';
    // Stop reading from the socket.
    isRefused = true;
    webSocket.pause();
    metrics.countRefusal(error, client.address);
    client.handler?.refuse(error);
    terminateSoon(connection);
    return false;
  };
  // socket.io replies to some frames by itself, even if the client is not reading, so check the backlog first.
  webSocket.removeAllListeners('message').on('message', (data: Buffer, isBinary) => {
    if (!isAllowed(data)) return;
    if (isBinary) client.handler?.onDatagram(data);
    else if (!terminateIfStalled(connection, metrics)) toEngine(data, false);
  });
  webSocket.on('ping', isAllowed).on('pong', isAllowed);
}
