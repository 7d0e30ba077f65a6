import { below, count, flag, oneOf, text, uint, union, type ValueOf } from '../netcode/codec/codec.ts';
import { COMMAND_NUMBER, RECEIPT } from '../netcode/prediction/command-numbers.ts';
import { MASTER_MESSAGES, replicaMessages, TICK } from '../netcode/replication/messages.ts';
import { FULL_PACE } from '../netcode/tick-pacer.ts';
import { COMMAND_ERRORS, type CommandError } from '../rules/command-errors.ts';
import { FIRST_SPECTATOR, MAX_SEATS, MAX_SPECTATORS, MAX_SPEED } from '../rules/scale.ts';
import { CAMERA_REPORT } from './camera-report.ts';
import { COMMAND, INPUT } from './commands.ts';

export const MAX_CHAT_LENGTH = 200;

/** In whole metres. */
const position = { x: uint(8), z: uint(8) };
/** Without `toAll`, chat goes only to the sender's side. */
const chat = { toAll: flag, text: text(MAX_CHAT_LENGTH) };

const speed = below(MAX_SPEED + 1);

export const TO_REPLICA = union({
  ...replicaMessages(INPUT),
  commandError: { reason: oneOf(Object.keys(COMMAND_ERRORS) as CommandError[]) },
  chat: { seat: below(FIRST_SPECTATOR + MAX_SPECTATORS), ...chat },
  ping: { seat: below(MAX_SEATS), ...position },
  /** What a player has done that the others should know of: `value` is a kind of building, a wave's number or a boon. */
  announcement: {
    seat: below(MAX_SEATS),
    action: oneOf(['sell', 'callWave', 'sellMany', 'boon'] as const),
    value: count(4, 0xffff),
  },
  /** The master has stopped or started ticking, for an outage of the server. */
  outagePause: { isPaused: flag },
  /** For each command to units. */
  receipt: RECEIPT,
  /**
   * The master runs at so many tenths of the usual speed. `speed` is the slowest that any player asks for, which `pace`
   * falls short of if the master cannot keep up. `highest` is the fastest that any asks for.
   */
  pace: { pace: below(FULL_PACE * MAX_SPEED + 1), speed, highest: speed },
});
export type ToReplica = ValueOf<typeof TO_REPLICA>;

export const TO_MASTER = union({
  command: { number: COMMAND_NUMBER, seenTick: TICK, command: COMMAND },
  ...MASTER_MESSAGES,
  chat: chat,
  ping: position,
  /** Ends an outage's pause, and goes on without those who are cut off. */
  playOn: {},
  camera: CAMERA_REPORT,
  /** From a replica that is not a successor, to save the match. */
  checkpointRequest: {},
  /** The speed that this player would like. A new master must be told again. */
  speed: { speed },
});
export type ToMaster = ValueOf<typeof TO_MASTER>;
