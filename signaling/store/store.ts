import type { Listing } from '../../shared/protocol/room-state.ts';
import type { RATES } from '../config/limits.ts';
import type { Checkpoints } from './checkpoint-store.ts';

export interface RoomRecord {
  /** All that another node needs to carry the room on. */
  ticket: string;
  /** Null unless it is public, with a seat to give. */
  listing: Listing | null;
}

/** Which node runs a room. The ticket is its last, if it has just been taken over from a node that is gone. */
export type Whereabouts = { node: string; ticket: string | null } | 'closed' | 'unknown';

/** Whether the asker may open a room that is not open: a player's ticket always does, and a spectator's not one that has closed. */
export type Opens = 'never' | 'unlessClosed' | 'always';

/** What an address has for as long as it keeps it. */
export type Holding = 'connections' | 'rooms';

/**
 * What the nodes of a server share: where each room is, each address's limits, and dedicated masters' checkpoints.
 * A room runs on one node at a time, so its seats need no locks. Nothing here is asked for each message.
 */
export interface Store {
  /** This node's name, which is new at each start. */
  readonly node: string;
  readonly checkpoints: Checkpoints;
  readonly isReachable: boolean;
  /** Called when the store may have lost this node's rooms, or given them away. Each must be saved again. */
  onForgotten: (() => void) | null;

  /** A room whose node is gone becomes this node's, as does one that `opens` allows. Null if there is no telling just now. */
  find(code: string, opens: Opens): Promise<Whereabouts | null>;
  /** False if another node runs it now. */
  save(code: string, record: RoomRecord): Promise<boolean>;
  close(code: string): void;
  /** Some hundreds at most, in no order. */
  list(): Promise<Listing[]>;

  /** Takes one, unless the address has `most` already. */
  hold(what: Holding, address: string, most: number): Promise<boolean>;
  release(what: Holding, address: string): void;
  /** False if the address has used up this rate for now. */
  spend(rate: keyof typeof RATES, address: string): Promise<boolean>;
  refund(rate: keyof typeof RATES, address: string): void;

  /** Leaves this node's rooms to the others at once, and changes nothing more. */
  retire(): Promise<void>;
}

export const MOST_SAMPLED = 300;
