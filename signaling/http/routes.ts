import type { RequestListener } from 'node:http';
import type { Masters } from '../masters/masters.ts';
import type { RoomTable } from '../rooms/room-table.ts';
import type { Store } from '../store/store.ts';
import type { Metrics, NodeStats } from './metrics.ts';

const MAX_LISTED_ROOMS = 50;

interface RouteSources {
  pages: RequestListener;
  store: Store;
  metrics: Metrics;
  rooms: RoomTable;
  masters: Masters;
  socketStats: () => Omit<NodeStats, 'rooms' | 'masters'>;
  isDraining: () => boolean;
}

type Reply = { type: string; text: string; status?: number };

const json = (value: unknown, status = 200): Reply => ({
  type: 'application/json',
  text: JSON.stringify(value),
  status,
});

/** Answers `/healthz`, `/rooms` and `/metrics`, and passes every other request to `pages`. */
export function routes({
  pages,
  store,
  metrics,
  rooms,
  masters,
  socketStats,
  isDraining,
}: RouteSources): RequestListener {
  const handlers: Record<string, (() => Reply | Promise<Reply>) | undefined> = {
    // A node that has lost Redis still serves its own rooms, so it answers 200 and is not restarted.
    '/healthz': () =>
      json(
        {
          status: isDraining() ? 'draining' : store.isReachable ? 'ok' : 'degraded',
          rooms: rooms.count,
          malformed: metrics.totals.malformed,
          masters: masters.stats,
        },
        isDraining() ? 503 : 200,
      ),
    '/rooms': async () =>
      json(
        (await store.list())
          .sort(
            (a, b) =>
              Number(b.hasFreeSeat) - Number(a.hasFreeSeat) || Number(a.isStarted) - Number(b.isStarted),
          )
          .slice(0, MAX_LISTED_ROOMS),
      ),
    '/metrics': () => metrics.report({ rooms: rooms.count, masters: masters.stats, ...socketStats() }),
  };
  return (request, response) => {
    const handler = request.url?.startsWith('/') ? handlers[request.url.split('?')[0]] : undefined;
    if (!handler) return pages(request, response);
    void Promise.resolve(handler()).then(({ type, text, status = 200 }) => {
      response.writeHead(status, {
        'Content-Type': type,
        'Cache-Control': 'no-store',
        'X-Content-Type-Options': 'nosniff',
      });
      response.end(text);
    });
  };
}
