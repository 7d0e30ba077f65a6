import { setTimeout as sleep } from 'node:timers/promises';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import type { Metrics } from '../http/metrics.ts';
import type { RoomRegistry } from '../rooms/room-registry.ts';
import type { JoinResult } from '../rooms/seat-api.ts';
import type { Store } from '../store/store.ts';
import type { SocketChannel } from './socket-channel.ts';

/** While a room is moving between nodes, a join is retried for about twice the time that a node takes to time out. */
const [RETRY_MS, MAX_JOIN_ATTEMPTS] = [250, 40];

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
 * Joins a room on whichever node has it. A whole school may share one address, so a right code is never refused, and
 * only wrong ones are counted. Past the limit the reply is `tooManyGuesses`, and that socket may try no more.
 */
export async function joinRoom(
  services: JoinServices,
  channel: SocketChannel,
  address: string,
  request: Requests['join'],
): Promise<JoinResult> {
  const { store, registry, metrics } = services;
  const result = await joinWithRetries(services, channel, address, request);
  const isWrongCode =
    (result === 'unknown' || result === 'closed') && registry.reopenRight(request) === 'never';
  if (isWrongCode && !(await store.consume('guesses', address))) return 'tooManyGuesses';
  if (isWrongCode || (result === 'password' && request.password !== ''))
    metrics.countRefusal('wrongGuess', address);
  return result;
}

async function joinWithRetries(
  { registry, cluster, store }: JoinServices,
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
    if (!store.isReachable) break;
    await sleep(RETRY_MS);
  }
  return 'busy';
}
