import type { MessagePort } from 'node:worker_threads';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import type { Roster } from './masters.ts';

/** What a thread is sent for each master that it is to run. */
export interface StartMessage {
  settings: MatchSettings;
  /** With no bytes, it is the World at tick 0. */
  checkpoint: Uint8Array;
  roster: Roster;
  /** `Dispatch` comes in by it, and a `Report` or a `Failure` goes out. */
  port: MessagePort;
}

/** The first byte of a frame is the sender's seat, and `at` is when it came, by `Date.now`. */
export type ToMaster =
  { type: 'stop' } | { type: 'roster'; roster: Roster } | { type: 'datagram'; frame: Uint8Array; at: number };

/** One for each of a master's turns. */
export interface Report {
  /** See mailbag.ts. */
  frames: Uint8Array;
  ticks: number;
  lateTicks: number;
  isOver: boolean;
  checkpoint: Uint8Array | null;
}

/** A master's last word. */
export interface Failure {
  failure: string;
}

export const reasonOf = (error: unknown): string => (error instanceof Error && error.stack) || String(error);
