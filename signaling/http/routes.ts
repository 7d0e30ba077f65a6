import type { RequestListener } from 'node:http';
import type { Cluster } from '../cluster/cluster.ts';
import type { Line } from '../rooms/client-channel.ts';
import type { Masters } from '../masters/masters.ts';
import type { Metrics } from './metrics.ts';
import type { Reception } from '../sockets/socket-handler.ts';
import type { Rooms } from '../rooms/room-table.ts';
import type { Store } from '../store/store.ts';

const MOST_LISTED = 50;

interface Node {
  pages: RequestListener;
  store: Store;
  metrics: Metrics;
  rooms: Rooms<Line>;
  masters: Masters;
  receptions: ReadonlySet<Reception>;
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
  receptions,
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
          masters: masters.figures,
        },
        isDraining() ? 503 : 200,
      ),
    '/rooms': async () =>
      json(
        (await store.list()).sort((a, b) => Number(a.isStarted) - Number(b.isStarted)).slice(0, MOST_LISTED),
      ),
    '/metrics': () =>
      metrics.report({
        rooms: rooms.count,
        connections: receptions.size,
        routes: [...receptions].filter(({ line }) => line.standing).map(({ route }) => route),
        masters: masters.figures,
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
