import { BACKLOG_BYTES, MAX_BACKLOG_EVENTS } from '../config/limits.ts';
import type { Metrics } from '../http/metrics.ts';
import { webSocketOf, type Client } from './socket-server.ts';

/**
 * What is waiting to be sent. engine.io queues events until its last write completes, so for at least the rest of
 * this turn of the event loop.
 */
export function backlogOf(connection: Client['conn']): { events: number; bytes: number } {
  const { writeBuffer } = connection as unknown as { writeBuffer: { data?: string }[] };
  const queued = writeBuffer.reduce((sum, { data = '' }) => sum + data.length, 0);
  return { events: writeBuffer.length, bytes: queued + webSocketOf(connection).bufferedAmount };
}

/**
 * Terminates a socket whose backlog is too large, and returns true. A stalled reader would never receive a close
 * frame.
 */
export function terminateIfStalled(connection: Client['conn'], metrics: Metrics): boolean {
  const webSocket = webSocketOf(connection);
  // The kernel has accepted everything so far, so a long queue is only a burst.
  if (webSocket.bufferedAmount === 0) return false;
  const { events, bytes } = backlogOf(connection);
  if (events < MAX_BACKLOG_EVENTS && bytes < BACKLOG_BYTES.close) return false;
  if (webSocket.readyState === webSocket.OPEN) metrics.countRefusal('stalled');
  webSocket.terminate();
  return true;
}
