import type { Availability, MasterError } from '../../shared/protocol/room-state.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';

/** Whom a master serves. */
export interface Roster {
  salts: [seat: number, salt: number][];
  bots: number[];
}

/** All that a dedicated master knows of its room. */
export interface MatchSpec {
  id: string;
  code: string;
  /** The address that opened the room, whose share the match counts against. */
  opener: string;
  settings: MatchSettings;
  /** In the epoch in which a match began, it starts afresh. In any later one, from its checkpoint. */
  began: number;
  epoch: number;
  roster: Roster;
}

export interface MasterStats {
  /** Threads, now. The rest are counted from the server's start. */
  running: number;
  restarts: number;
  ticks: number;
  /** Those that were not done by the time that the next was due. */
  lateTicks: number;
}

/**
 * What rooms ask of dedicated masters. Only plain data crosses this and `Court`, and nothing waits for an answer,
 * so neither side need be in the other's process.
 */
export interface Masters {
  readonly stats: MasterStats;
  /** A room that has a master keeps its place for a rematch. */
  availability(code: string, settings: MatchSettings, opener: string): Availability;
  isOver(code: string): boolean;
  /** Brings a room's master into line with its charter, starting one if need be. */
  sync(spec: MatchSpec): void;
  /** The first byte is the sender's seat. */
  receive(code: string, frame: Uint8Array): void;
  /** Ends a room's match, if it has one, and forgets its checkpoint. */
  stop(code: string): void;
  /** Call once a second. */
  sweep(): void;
  /** Stops every master, and keeps their checkpoints. */
  close(): Promise<void>;
}

/** What dedicated masters ask of rooms. */
export interface MasterCallbacks {
  /** The first byte is the seat to send to. */
  deliver(code: string, frame: Uint8Array): void;
  /** The master has failed. Another needs a new epoch. */
  restart(code: string): void;
  /** Everyone goes back to the lobby. */
  end(code: string, masterError: MasterError | null): void;
}
