import type { MessagePort } from 'node:worker_threads';
import type { Block } from '../../shared/records/container.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import type { Roster } from './masters.ts';

/** What a thread is sent for each master that it is to run. */
export interface StartMessage {
  settings: MatchSettings;
  /** Empty to start from tick 0. */
  checkpoint: Uint8Array;
  roster: Roster;
  /** The master receives `ToMaster` on this port, and sends `Report` or `Failure`. */
  port: MessagePort;
}

/** The first byte of a frame is the sender's seat, and `at` is its arrival time, from `Date.now`. */
export type ToMaster =
  | { type: 'stop' }
  /** Stops it after a last save. */
  | { type: 'suspend' }
  | { type: 'outage'; isOutage: boolean }
  | { type: 'roster'; roster: Roster }
  | { type: 'datagram'; frame: Uint8Array; at: number };

/** Sent after each of a master's updates. */
export interface Report {
  /** See frame-batch.ts. */
  frames: Uint8Array;
  ticks: number;
  lateTicks: number;
  isOver: boolean;
  save: Block | null;
  /** It is the answer to `suspend`. */
  isLast?: boolean;
}

/** The last message of a master that has failed. */
export interface Failure {
  failure: string;
}

export const reasonOf = (error: unknown): string => (error instanceof Error && error.stack) || String(error);
