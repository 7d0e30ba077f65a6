import type { MatchSetup } from '../modes/mode.ts';
import { clamp } from '../netcode/clamp.ts';
import type { Clock } from '../netcode/clock.ts';
import { decode, encode } from '../netcode/codec/codec.ts';
import { JitterBuffer } from '../netcode/interpolation/jitter-buffer.ts';
import { Successor } from '../netcode/migration/successor.ts';
import { SentCommands, type SentCommand } from '../netcode/prediction/command-numbers.ts';
import { MAX_CHECKPOINT_BYTES, type SnapshotMessage } from '../netcode/replication/messages.ts';
import { SnapshotReceiver } from '../netcode/replication/snapshot-receiver.ts';
import { FOCUS_STEPS } from '../netcode/replication/tolerance.ts';
import { Connection } from '../netcode/transport/connection.ts';
import type { Link } from '../netcode/transport/link.ts';
import type { Command, Input, UnitCommand } from '../protocol/commands.ts';
import { formatOf } from '../protocol/format.ts';
import {
  MAX_CHAT_LENGTH,
  TO_MASTER,
  TO_REPLICA,
  type ToMaster,
  type ToReplica,
} from '../protocol/messages.ts';
import { MAP_METRES, TICK_HZ, toMetres } from '../rules/scale.ts';
import type { Snapshot } from '../state/snapshot.ts';
import type { Launch } from '../terrain/launch.ts';
import type { Point, Terrain } from '../terrain/mesh.ts';
import { InterpolatedState } from './interpolated-state.ts';
import { MirroredProjectiles } from './mirrored-projectiles.ts';
import { predictWalks } from './predicted-walks.ts';

export type Notice = Extract<ToReplica, { type: 'commandError' | 'chat' | 'ping' | 'announcement' }>;

export interface ReplicaOptions {
  setup: MatchSetup;
  terrain: Terrain;
  link: Link;
  salt: number;
  now: Clock;
  onNotice?: (notice: Notice) => void;
  onSnapshot?: (snapshot: Snapshot) => void;
}

const quantise = (metres: number, stepMetres: number): number =>
  Math.floor(clamp(metres, 0, MAP_METRES - 1) / stepMetres);

/** One player's end of a match: commands go out, and the drawn state is rebuilt from what comes in. */
export class Replica {
  readonly connection: Connection;
  readonly receiver: SnapshotReceiver<Snapshot, Input, Launch>;
  readonly jitterBuffer = new JitterBuffer<Snapshot>(TICK_HZ);
  readonly interpolated: InterpolatedState;
  readonly projectiles: MirroredProjectiles;
  readonly successor = new Successor<Input>();

  /** The master is waiting for players whom an outage of the server has cut off. */
  isPausedForOutage = false;
  /** The loosest tolerance in the newest snapshot. */
  tolerance = 0;
  /** Total message bytes so far, by purpose. */
  readonly bytes = { positions: 0, health: 0, launches: 0, commandsIn: 0, commandsOut: 0 };
  private readonly sentCommands = new SentCommands();

  constructor(private readonly options: ReplicaOptions) {
    const { link, salt, now, setup, terrain } = options;
    this.interpolated = new InterpolatedState(setup, terrain);
    this.projectiles = new MirroredProjectiles(setup);
    const deliver = (message: Uint8Array): void => this.receive(message);
    this.connection = new Connection({
      link,
      salt,
      now,
      maxMessageBytes: MAX_CHECKPOINT_BYTES + 16,
      deliver,
    });
    this.receiver = new SnapshotReceiver(this.connection, formatOf(setup), now);
  }

  get counts(): Replica['receiver']['counts'] {
    return this.receiver.counts;
  }

  /** Tells the master where the player looks, with the next ack. */
  lookAt({ x, z }: Point): void {
    const metres = toMetres(FOCUS_STEPS);
    this.receiver.focus = { focusX: quantise(x, metres), focusZ: quantise(z, metres) };
  }

  /** Sends a command. Its slots refer to the snapshot at `seenTick`, by default the one being drawn. */
  command(command: Command, seenTick = this.interpolated.snapshot.tick): void {
    const sent = this.sentCommands.add(this.options.now());
    this.bytes.commandsOut += this.send({ type: 'command', number: sent.number, seenTick, command });
    this.receiver.acknowledgeWithCommand();
    this.connection.flush();
    if ('units' in command && !('queue' in command && command.queue)) this.predict(command, sent);
  }

  /** Where there are sides, chat that is not `toAll` reaches only the sender's side. */
  chat(text: string, toAll = true): void {
    this.send({ type: 'chat', toAll, text: text.slice(0, MAX_CHAT_LENGTH) });
    this.connection.flush();
  }

  /** Marks a map position for every player or, in a mode with sides, for the sender's side. */
  ping({ x, z }: Point): void {
    this.send({ type: 'ping', x: quantise(x, 1), z: quantise(z, 1) });
    this.connection.flush();
  }

  /** Asks the master to stop waiting for an outage to end. */
  playOn(): void {
    this.send({ type: 'playOn' });
  }

  /** Keeps the Connection going. Call it some 30 times a second, whether or not anything is drawn. */
  poll(): void {
    this.receiver.poll();
    this.connection.flush();
  }

  /** Advances `interpolated` and `projectiles` to the current time. */
  draw(): void {
    const nowMs = this.options.now();
    const around = this.jitterBuffer.advance(nowMs);
    if (!around) return;
    this.interpolated.update(...around, this.jitterBuffer.drawnTick, nowMs);
    this.projectiles.update(this.interpolated);
  }

  private predict(command: UnitCommand, sent: SentCommand): void {
    const { predictor } = this.interpolated;
    if (!predictor.isActive(sent.sentAt)) return;
    const walks = predictWalks(this.interpolated, command);
    for (const slot of command.units) predictor.add(slot, sent, walks.get(slot) ?? null);
  }

  private send(message: ToMaster): number {
    const bytes = encode(TO_MASTER, message);
    this.connection.send('urgent', bytes);
    return bytes.length;
  }

  private receive(bytes: Uint8Array): void {
    const message = decode(TO_REPLICA, bytes);
    switch (message?.type) {
      case undefined:
        this.connection.counts.malformed++;
        return;
      case 'snapshot':
        return this.applySnapshot(message, bytes.length);
      case 'checkpoint':
        return this.successor.addCheckpoint(message);
      case 'receipt':
        return this.sentCommands.receive(message);
      case 'outagePause':
        this.isPausedForOutage = message.isPaused;
        return;
      case 'commandError':
      case 'announcement':
      case 'chat':
      case 'ping':
        return this.options.onNotice?.(message);
    }
  }

  private applySnapshot(message: SnapshotMessage<Input>, size: number): void {
    const applied = this.receiver.apply(message);
    if (!applied) return;
    this.tolerance = applied.tolerance;
    this.bytes.positions += applied.positionBits / 8;
    this.bytes.health += message.delta.length - applied.positionBits / 8;
    if (message.log.length > 0) this.bytes.commandsIn += size - message.delta.length - message.events.length;
    this.bytes.launches += message.events.length;
    this.projectiles.add(applied.events);
    this.successor.addLog(message);
    this.jitterBuffer.add(applied.result, this.options.now());
    this.options.onSnapshot?.(applied.result);
    this.poll();
  }
}
