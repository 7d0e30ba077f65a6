import { hasLargeRegister, modeOf } from '../modes/registry.ts';
import { TICK_HZ } from '../rules/scale.ts';
import type { MatchSettings } from '../rules/settings.ts';

/** How one replica is served. Only a `remote` one is paced, and a `bot` gets no launches. */
export interface ReceiverProfile {
  kind: 'remote' | 'local' | 'bot';
  /** Snapshots a second. */
  rate: number;
  /** It is sent whole, exact snapshots. Otherwise it is sent slices. */
  exact: boolean;
  /** It is sent checkpoints and the input log, so that it could become the master. */
  isSuccessor: boolean;
}

export const BOT: ReceiverProfile = { kind: 'bot', rate: 2, exact: true, isSuccessor: false };

export const remote = (settings: MatchSettings, { isSuccessor = true } = {}): ReceiverProfile => ({
  kind: 'remote',
  rate: settings.rate,
  exact: modeOf(settings).exact,
  isSuccessor,
});

/** The master's own page. */
export const local = (settings: MatchSettings): ReceiverProfile => ({
  kind: 'local',
  rate: hasLargeRegister(settings) ? TICK_HZ / 2 : TICK_HZ,
  exact: !hasLargeRegister(settings),
  isSuccessor: true,
});

export const dedicated = (settings: MatchSettings): ReceiverProfile =>
  remote(settings, { isSuccessor: false });
