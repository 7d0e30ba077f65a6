import { setTimeout as sleep } from 'node:timers/promises';
import type { JoinError } from '../../shared/protocol/room-events.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import type { Metrics } from '../http/metrics.ts';
import type { RoomRegistry } from '../rooms/room-registry.ts';
import type { JoinResult } from '../rooms/seat-api.ts';
import type { Store } from '../store/store.ts';
import type { SocketChannel } from './socket-channel.ts';

/** While a room is moving between nodes, a join is retried for about twice the time that a node takes to time out. */
const [RETRY_MS, MAX_JOIN_ATTEMPTS] = [250, 40];
const WRONG_GUESSES: JoinError[] = ['unknown', 'closed', 'password'];

/** Reaches rooms on other nodes. */
export interface RemoteRooms {
  /** Null if that node cannot be reached, or does not have the room. */
  join(
    node: string,
    channel: SocketChannel,
    address: string,
    request: Requests['join'],
  ): Promise<JoinResult | null>;
}

export interface JoinServices {
  registry: RoomRegistry;
  /** Null on a single node. */
  cluster: RemoteRooms | null;
  store: Store;
  metrics: Metrics;
}

/**
 * Joins a room on whichever node has it, and rate-limits guesses at codes and passwords. Each attempt is charged first
 * and refunded if it was right, so parallel attempts gain nothing. A valid ticket with no password is not charged.
 */
export async function joinRoom(
  services: JoinServices,
  channel: SocketChannel,
  address: string,
  request: Requests['join'],
): Promise<JoinResult> {
  const { store, registry, metrics } = services;
  const isGuess = request.password !== '' || registry.reopenRight(request) === 'never';
  if (!isGuess) return joinWithRetries(services, channel, address, request);
  if (!(await store.consume('guesses', address))) return 'tooManyGuesses';
  const result = await joinWithRetries(services, channel, address, request);
  if (WRONG_GUESSES.includes(result as JoinError)) metrics.countRefusal('wrongGuess', address);
  else store.refund('guesses', address);
  return result;
}

async function joinWithRetries(
  { registry, cluster }: JoinServices,
  channel: SocketChannel,
  address: string,
  request: Requests['join'],
): Promise<JoinResult> {
  for (let attempt = 0; attempt < MAX_JOIN_ATTEMPTS && channel.isOpen; attempt++) {
    const found = await registry.join(channel, address, request);
    const result =
      found && typeof found === 'object' && 'node' in found
        ? await cluster?.join(found.node, channel, address, request)
        : found;
    if (result) return result;
    await sleep(RETRY_MS);
  }
  return 'busy';
}
