import { modeOf, registerSlots } from '../modes/registry.ts';
import { REGISTER_SLOTS, TICK_HZ } from '../rules/scale.ts';
import type { MatchSettings } from '../rules/settings.ts';

/** How one replica is served. Only a `remote` one is paced, and a `bot` gets no launches. */
export interface ReceiverProfile {
  kind: 'remote' | 'local' | 'bot';
  /** Snapshots a second. */
  rate: number;
  exact: boolean;
  /** It is sent checkpoints and the input log, so that it could become the master. */
  isSuccessor: boolean;
  /** Its Link seldom loses anything, so it may subscribe to the Broadcast. */
  isReliable?: boolean;
}

export const LOCAL: ReceiverProfile = { kind: 'local', rate: TICK_HZ, exact: true, isSuccessor: true };
export const BOT: ReceiverProfile = { kind: 'bot', rate: 2, exact: true, isSuccessor: false };

export const remote = (settings: MatchSettings, { isSuccessor = true } = {}): ReceiverProfile => ({
  kind: 'remote',
  rate: settings.rate,
  exact: modeOf(settings).exact,
  isSuccessor,
});

/** A dedicated master's player, on a WebSocket. A large register's full snapshots cost too much to broadcast. */
export const dedicated = (settings: MatchSettings): ReceiverProfile => ({
  ...remote(settings, { isSuccessor: false }),
  isReliable: registerSlots(settings) <= REGISTER_SLOTS,
});

/** Bytes a second for checkpoints: enough for one in about a minute, or in two at the largest register. */
export const trickleRate = (settings: MatchSettings): number => 200 + registerSlots(settings) / 2.5;
