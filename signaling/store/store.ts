import type { Listing } from '../../shared/protocol/room-state.ts';
import type { RATES } from '../config/limits.ts';
import type { CheckpointStore } from './checkpoint-store.ts';

export interface RoomRecord {
  /** All that another node needs to restore the room. */
  ticket: string;
  /** Null unless the room is public. */
  listing: Listing | null;
}

/** Which node runs a room. `ticket` is the room's last ticket if it was just taken over from a lost node. */
export type RoomLocation = { node: string; ticket: string | null } | 'closed' | 'unknown';

/**
 * Whether a client may reopen a room that is not open: always with a player's ticket, and with a spectator's unless
 * the room was closed.
 */
export type ReopenRight = 'never' | 'unlessClosed' | 'always';

/** A resource that an address acquires and later releases. */
export type Quota = 'connections' | 'rooms';

/**
 * The state that nodes share: where each room is, each address's limits, and dedicated masters' checkpoints. A room
 * runs on one node at a time, so its seats need no locks. No method is called for each message.
 */
export interface Store {
  /** This node's id, which is new at each start. */
  readonly node: string;
  readonly checkpoints: CheckpointStore;
  /** False while the store is down, hung or out of memory. */
  readonly isReachable: boolean;
  /** Called when the store may have lost this node's rooms, or reassigned them. Each must be saved again. */
  onRoomsLost: (() => void) | null;

  /**
   * Locates a room. Assigns it to this node if its node is lost, or if `reopenRight` allows. Null if the store cannot
   * tell at present.
   */
  find(code: string, reopenRight: ReopenRight): Promise<RoomLocation | null>;
  /** False if another node runs it now. */
  save(code: string, record: RoomRecord): Promise<boolean>;
  close(code: string): void;
  /** At most `MAX_SAMPLED_ROOMS` public rooms, in no particular order. */
  list(): Promise<Listing[]>;

  /** False if the address already has `limit`. */
  acquire(quota: Quota, address: string, limit: number): Promise<boolean>;
  release(quota: Quota, address: string): void;
  /** False if the address has exceeded this rate. */
  consume(rate: keyof typeof RATES, address: string): Promise<boolean>;

  /** Lets other nodes take over this node's rooms at once, and makes no further writes. */
  shutDown(): Promise<void>;
}

export const MAX_SAMPLED_ROOMS = 300;
