import type { Logger } from 'pino';
import { collectDefaultMetrics, Counter, Gauge, Registry } from 'prom-client';
import type { ConnectionError } from '../../shared/protocol/room-events.ts';
import { REPORTED_ROUTES, type Requests } from '../../shared/protocol/room-requests.ts';
import type { MasterStats } from '../masters/masters.ts';

/** docs/hosting.md explains each. */
export type RefusalReason =
  | ConnectionError
  | 'stalled'
  | 'unseated'
  | 'tooManyDownloads'
  | 'wrongGuess'
  | 'wrongVersion'
  | 'rateLimited';

/** Why one message was dropped, while its sender stays connected. */
export type DropReason = 'malformed' | 'rateLimited';

/** The current values of this node's gauges. */
export interface NodeStats {
  rooms: number;
  connections: number;
  routes: Requests['route']['route'][];
  masters: MasterStats;
  peers: number;
}

const LOG_EVERY_MS = 10_000;

/** Starts prom-client's default monitors. They cannot be stopped, so call this once for each process. */
export function collectProcessMetrics(): Registry {
  const register = new Registry();
  collectDefaultMetrics({ register });
  return register;
}

/** Counts events, logs refusals, and renders `/metrics`. */
export class Metrics {
  /** Plain numbers rather than Counters, because they are incremented for every datagram and rarely read. */
  readonly totals = { relayed: 0, relayedBytes: 0, shed: 0, malformed: 0 };
  private readonly refusals = new Map<RefusalReason, number>();
  private readonly loggedAt = new Map<RefusalReason, number>();

  constructor(
    private readonly log: Logger,
    private readonly processMetrics: Registry,
  ) {}

  countDrop(reason: DropReason, address?: string): void {
    if (reason === 'malformed') this.totals.malformed++;
    else this.countRefusal(reason, address);
  }

  countRefusal(reason: RefusalReason, address?: string): void {
    const count = (this.refusals.get(reason) ?? 0) + 1;
    this.refusals.set(reason, count);
    // The log is throttled, so that a flood of refusals cannot fill the disk.
    if (Date.now() - (this.loggedAt.get(reason) ?? 0) < LOG_EVERY_MS) return;
    this.loggedAt.set(reason, Date.now());
    this.log.warn({ reason, address, count }, 'Refused.');
  }

  async report({
    rooms,
    connections,
    routes,
    masters,
    peers,
  }: NodeStats): Promise<{ type: string; text: string }> {
    const registry = new Registry();
    const named = (
      name: string,
      help: string,
      ...labelNames: string[]
    ): ConstructorParameters<typeof Gauge>[0] & { collect?: undefined } => ({
      name: `glenhold_${name}`,
      help,
      labelNames,
      registers: [registry],
    });
    const { relayed, relayedBytes, shed, malformed } = this.totals;
    new Gauge(named('rooms', 'Rooms that this node runs.')).set(rooms);
    new Gauge(named('connections', 'Open sockets.')).set(connections);
    new Gauge(named('peers', 'Other nodes that this one can reach.')).set(peers);
    new Gauge(named('masters', 'Dedicated masters that are running.')).set(masters.running);
    const players = new Gauge(
      named('players', 'Players and spectators, by their route to the master, as they report it.', 'route'),
    );
    for (const route of REPORTED_ROUTES)
      players.set({ route }, routes.filter((each) => each === route).length);
    new Counter(named('relayed_messages_total', 'Datagrams sent to players.')).inc(relayed);
    new Counter(named('relayed_bytes_total', 'The bytes of those datagrams.')).inc(relayedBytes);
    new Counter(named('shed_messages_total', 'Datagrams dropped for a slow reader.')).inc(shed);
    new Counter(named('master_restarts_total', 'Dedicated masters restarted from a checkpoint.')).inc(
      masters.restarts,
    );
    new Counter(named('master_ticks_total', 'Ticks of dedicated masters.')).inc(masters.ticks);
    new Counter(
      named(
        'master_late_ticks_total',
        'Ticks of dedicated masters that were not finished when the next was due.',
      ),
    ).inc(masters.lateTicks);
    const refusals = new Counter(
      named('refusals_total', 'Connections, requests and messages that were refused or dropped.', 'reason'),
    );
    for (const [reason, count] of [['malformed', malformed] as const, ...this.refusals])
      refusals.inc({ reason }, count);
    return {
      type: registry.contentType,
      text: (await registry.metrics()) + '\n' + (await this.processMetrics.metrics()),
    };
  }
}
