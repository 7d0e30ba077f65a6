import type { MigrationState } from '../../../shared/netcode/migration/migration-state.ts';
import type { CheckpointMessage } from '../../../shared/netcode/replication/messages.ts';
import type { Input } from '../../../shared/protocol/commands.ts';
import type { RoomPolicy } from '../../../shared/protocol/room-policy.ts';
import type { MatchSettings } from '../../../shared/rules/settings.ts';
import type { WorldState } from '../../../shared/state/world-state.ts';

/** One seat's Connection statistics, at the master's end. */
export interface SeatFigures {
  seat: number;
  rttMs: number;
  jitterMs: number;
  bytesOut: number;
  bytesIn: number;
}

export type Checkpoint = Omit<CheckpointMessage, 'type'>;

interface Datagram {
  type: 'datagram';
  seat: number;
  bytes: Uint8Array;
}

export type ToWorker =
  | { type: 'start'; settings: MatchSettings; migrationState: MigrationState<Input> | null }
  | { type: 'advance'; settings: MatchSettings; migrationState: MigrationState<Input> }
  | { type: 'attach'; seat: number; salt: number; local: boolean }
  | { type: 'measure' }
  | { type: 'capture' }
  | { type: 'hold'; isHeld: boolean }
  | { type: 'outage'; isOutage: boolean }
  | { type: 'policy'; policy: RoomPolicy }
  | { type: 'attachBot'; seat: number }
  | { type: 'detach'; seat: number }
  | Datagram;

export type FromWorker =
  | { type: 'figures'; seats: SeatFigures[] }
  /** To `measure`, `advance` and `capture`. */
  | { type: 'answer'; answer: number | Checkpoint | WorldState | null }
  | Datagram;
