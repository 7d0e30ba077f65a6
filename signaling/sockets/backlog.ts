import { BACKLOG_BYTES, MAX_BACKLOG_EVENTS } from '../config/limits.ts';
import type { Metrics } from '../http/metrics.ts';
import { webSocketOf, type Client } from './socket-server.ts';

/** What is unsent. Events wait in engine.io until its last write is done, and so always for the rest of a turn. */
export function backlogOf(connection: Client['conn']): { events: number; bytes: number } {
  const { writeBuffer } = connection as unknown as { writeBuffer: { data?: string }[] };
  const queued = writeBuffer.reduce((sum, { data = '' }) => sum + data.length, 0);
  return { events: writeBuffer.length, bytes: queued + webSocketOf(connection).bufferedAmount };
}

/** Ends a socket if too much is waiting for it, since a reader that has stopped would never see a goodbye. */
export function terminateIfStalled(connection: Client['conn'], metrics: Metrics): boolean {
  const webSocket = webSocketOf(connection);
  // The kernel has taken all that it was offered, so a long queue is only a burst.
  if (webSocket.bufferedAmount === 0) return false;
  const { events, bytes } = backlogOf(connection);
  if (events < MAX_BACKLOG_EVENTS && bytes < BACKLOG_BYTES.close) return false;
  if (webSocket.readyState === webSocket.OPEN) metrics.countRefusal('stalled');
  webSocket.terminate();
  return true;
}
