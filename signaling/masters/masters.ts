import type { RoomPolicy } from '../../shared/protocol/room-policy.ts';
import type { Signal } from '../../shared/protocol/room-requests.ts';
import type { Availability, MasterError } from '../../shared/protocol/room-state.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';

/** The remote seats, the bots and the room's policy. */
export interface Roster {
  salts: [seat: number, salt: number][];
  bots: number[];
  policy: RoomPolicy;
}

/** Everything that a dedicated master knows about its room. */
export interface MatchSpec {
  id: string;
  code: string;
  /** The address that opened the room. The match counts against its limit. */
  opener: string;
  settings: MatchSettings;
  /** If `epoch` equals `began`, the match starts from tick 0. In a later epoch, it resumes from its checkpoint. */
  began: number;
  epoch: number;
  roster: Roster;
}

export interface MasterStats {
  /** Masters running now. The other fields are totals since the server started. */
  running: number;
  restarts: number;
  ticks: number;
  /** Ticks that were not finished when the next was due. */
  lateTicks: number;
}

/**
 * What rooms ask of dedicated masters. Only plain data crosses this interface and `MasterCallbacks`, and no call
 * waits for a reply, so the two sides could be in different processes.
 */
export interface Masters {
  readonly stats: MasterStats;
  /** A room that already has a master keeps its slot for a rematch. */
  availability(code: string, settings: MatchSettings, opener: string): Availability;
  isOver(code: string): boolean;
  /** Updates a room's master to match `spec`, starting one if needed. */
  sync(spec: MatchSpec): void;
  /** The first byte is the sender's seat. */
  receive(code: string, frame: Uint8Array): void;
  /** A WebRTC signal. Its `seat` is the sender's. */
  signal(code: string, signal: Signal): void;
  /** Stops a room's master, if it has one, and deletes its checkpoint. */
  stop(code: string): void;
  /** Stops a room's master, and leaves its checkpoint to the node that has the room now. */
  release(code: string): void;
  /** Whether players on other nodes cannot be reached. A match that loses one meanwhile pauses. */
  setOutage(isOutage: boolean): void;
  /** Call once a second. */
  sweep(): void;
  /** Stops every master for good, and stores each match as it then stands. */
  close(): Promise<void>;
}

/** What dedicated masters ask of rooms. */
export interface MasterCallbacks {
  /** The first byte is the recipient's seat. */
  deliver(code: string, frame: Uint8Array): void;
  /** Its `seat` is the recipient's. */
  signal(code: string, signal: Signal): void;
  /** The master has failed, or needs other settings. Raise the epoch, so that a new one starts. */
  restart(code: string, settings?: MatchSettings): void;
  /** Ends the match, and returns everyone to the lobby. */
  end(code: string, masterError: MasterError | null): void;
}
