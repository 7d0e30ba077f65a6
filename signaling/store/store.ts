import type { Listing } from '../../shared/protocol/room-state.ts';
import type { RATES } from '../config/limits.ts';
import type { CheckpointStore } from './checkpoint-store.ts';

export interface RoomRecord {
  /** All that another node needs to carry the room on. */
  ticket: string;
  /** Null unless it is public, with a seat to give. */
  listing: Listing | null;
}

/** Which node runs a room. The ticket is its last, if it has just been taken over from a node that is gone. */
export type RoomLocation = { node: string; ticket: string | null } | 'closed' | 'unknown';

/** Whether the asker may open a room that is not open: a player's ticket always does, and a spectator's not one that has closed. */
export type ReopenRight = 'never' | 'unlessClosed' | 'always';

/** What an address has for as long as it keeps it. */
export type Quota = 'connections' | 'rooms';

/**
 * What the nodes of a server share: where each room is, each address's limits, and dedicated masters' checkpoints.
 * A room runs on one node at a time, so its seats need no locks. Nothing here is asked for each message.
 */
export interface Store {
  /** This node's name, which is new at each start. */
  readonly node: string;
  readonly checkpoints: CheckpointStore;
  readonly isReachable: boolean;
  /** Called when the store may have lost this node's rooms, or given them away. Each must be saved again. */
  onRoomsLost: (() => void) | null;

  /** A room whose node is gone becomes this node's, as does one that `opens` allows. Null if there is no telling just now. */
  find(code: string, reopenRight: ReopenRight): Promise<RoomLocation | null>;
  /** False if another node runs it now. */
  save(code: string, record: RoomRecord): Promise<boolean>;
  close(code: string): void;
  /** Some hundreds at most, in no order. */
  list(): Promise<Listing[]>;

  /** Takes one, unless the address has `most` already. */
  acquire(quota: Quota, address: string, limit: number): Promise<boolean>;
  release(quota: Quota, address: string): void;
  /** False if the address has used up this rate for now. */
  consume(rate: keyof typeof RATES, address: string): Promise<boolean>;
  refund(rate: keyof typeof RATES, address: string): void;

  /** Leaves this node's rooms to the others at once, and changes nothing more. */
  shutDown(): Promise<void>;
}

export const MAX_SAMPLED_ROOMS = 300;
