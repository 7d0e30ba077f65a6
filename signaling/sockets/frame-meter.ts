import type { Clock } from '../../shared/netcode/clock.ts';
import { TokenBucket } from '../../shared/netcode/transport/token-bucket.ts';
import type { ConnectionError } from '../../shared/protocol/room-events.ts';
import { BYTE_RATE, MAX_MESSAGE_BYTES, MESSAGE_RATE } from '../config/limits.ts';
import type { Metrics } from '../http/metrics.ts';
import type { ClientTransport } from './client-transport.ts';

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
  transport: ClientTransport;
  /** Null until the socket.io handshake is complete. */
  handler: FrameHandler | null;
}

export function terminateSoon(transport: ClientTransport): void {
  setTimeout(() => transport.terminate(), CLOSE_DELAY_MS).unref();
}

export function terminateIfStalled(transport: ClientTransport, metrics: Metrics): boolean {
  if (!transport.isStalled) return false;
  metrics.countRefusal('stalled');
  transport.terminate();
  return true;
}

/**
 * Limits the size and rate of a client's frames, before anything parses them. Binary frames are datagrams, and go
 * straight to the handler to save CPU. Only text frames go through socket.io.
 */
export function meterFrames(client: MeteredClient, metrics: Metrics, now: Clock): void {
  const [messages, bytes] = [new TokenBucket(...MESSAGE_RATE, now), new TokenBucket(...BYTE_RATE, now)];
  const { transport } = client;
  let isRefused = false;
  transport.filterFrames({
    allows(length) {
      if (isRefused) return false;
      const multiplier = client.handler?.rateMultiplier ?? 1;
      const isTooFast = !messages.spend(1 / multiplier) || !bytes.spend(length / multiplier);
      if (!isTooFast && length <= MAX_MESSAGE_BYTES) return true;
      const error = isTooFast ? 'tooFast' : 'tooLarge';
      isRefused = true;
      transport.stopReading();
      metrics.countRefusal(error, client.address);
      client.handler?.refuse(error);
      terminateSoon(transport);
      return false;
    },
    onDatagram: (frame) => client.handler?.onDatagram(frame),
    // socket.io replies to some frames by itself, even if the client is not reading.
    passesText: () => !terminateIfStalled(transport, metrics),
  });
}
