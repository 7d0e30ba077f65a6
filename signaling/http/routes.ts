import type { RequestListener } from 'node:http';
import type { Cluster } from '../cluster/cluster.ts';
import type { Masters } from '../masters/masters.ts';
import type { RoomTable } from '../rooms/room-table.ts';
import type { SocketHandler } from '../sockets/socket-handler.ts';
import type { Store } from '../store/store.ts';
import type { Metrics } from './metrics.ts';

const MAX_LISTED_ROOMS = 50;

interface Node {
  pages: RequestListener;
  store: Store;
  metrics: Metrics;
  rooms: RoomTable;
  masters: Masters;
  handlers: ReadonlySet<SocketHandler>;
  cluster: Cluster | null;
  isDraining: () => boolean;
}

type Reply = { type: string; text: string; status?: number };

const json = (value: unknown, status = 200): Reply => ({
  type: 'application/json',
  text: JSON.stringify(value),
  status,
});

/** Answers `/healthz`, `/rooms` and `/metrics`, and leaves the rest to the pages. */
export function routes({
  pages,
  store,
  metrics,
  rooms,
  masters,
  handlers,
  cluster,
  isDraining,
}: Node): RequestListener {
  const answers: Record<string, (() => Reply | Promise<Reply>) | undefined> = {
    // A node without Redis still serves its own rooms, so it must not be restarted for that.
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
          .sort((a, b) => Number(a.isStarted) - Number(b.isStarted))
          .slice(0, MAX_LISTED_ROOMS),
      ),
    '/metrics': () =>
      metrics.report({
        rooms: rooms.count,
        connections: handlers.size,
        routes: [...handlers].filter(({ channel }) => channel.seatInfo).map(({ route }) => route),
        masters: masters.stats,
        peers: cluster?.peers.count ?? 0,
      }),
  };
  return (request, response) => {
    const answer = request.url?.startsWith('/') ? answers[request.url.split('?')[0]] : undefined;
    if (!answer) return pages(request, response);
    void Promise.resolve(answer()).then(({ type, text, status = 200 }) => {
      response.writeHead(status, {
        'Content-Type': type,
        'Cache-Control': 'no-store',
        'X-Content-Type-Options': 'nosniff',
      });
      response.end(text);
    });
  };
}
