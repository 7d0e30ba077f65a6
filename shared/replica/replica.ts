import { registerSlots } from '../modes/registry.ts';
import { decode, encode } from '../netcode/codec/codec.ts';
import { JitterBuffer } from '../netcode/interpolation/jitter-buffer.ts';
import { Successor } from '../netcode/migration/successor.ts';
import { SnapshotReceiver } from '../netcode/replication/snapshot-receiver.ts';
import { FOCUS_METRES } from '../netcode/replication/tolerance.ts';
import { ACK_EVERY_MS, Connection, type Delivery } from '../netcode/transport/connection.ts';
import type { Clock, Link } from '../netcode/transport/link.ts';
import type { Command } from '../protocol/commands.ts';
import { decodeLaunches } from '../protocol/launches.ts';
import {
  MAX_CHAT_LENGTH,
  MAX_CHECKPOINT_BYTES,
  TO_MASTER,
  TO_REPLICA,
  type SnapshotMessage,
  type ToMaster,
  type ToReplica,
} from '../protocol/messages.ts';
import { clamp, MAP_METRES, MAP_MIDDLE } from '../rules/scale.ts';
import type { MatchSettings } from '../rules/settings.ts';
import type { Snapshot } from '../state/snapshot.ts';
import type { Point, Terrain } from '../terrain/mesh.ts';
import { InterpolatedState } from './interpolated-state.ts';
import { MirroredProjectiles } from './mirrored-projectiles.ts';

/** With nothing new to acknowledge, the last acknowledgement is repeated this often. */
const REPEAT_ACK_MS = 125;
/** An acknowledgement rides on each command. One who has just clicked will click again, so the next waits for that. */
const AFTER_COMMAND_MS = 160;

export type Notice = Extract<ToReplica, { type: 'refusal' | 'chat' | 'ping' }>;

export interface ReplicaOptions {
  settings: MatchSettings;
  terrain: Terrain;
  link: Link;
  salt: number;
  now: Clock;
  onNotice?: (notice: Notice) => void;
  onSnapshot?: (snapshot: Snapshot) => void;
}

const inWhole = (metres: number, stepMetres: number): number =>
  Math.floor(clamp(metres, 0, MAP_METRES - 1) / stepMetres);

/** One player's end of a match: commands go out, and a picture is rebuilt from what comes in. */
export class Replica {
  readonly connection: Connection;
  readonly receiver: SnapshotReceiver;
  readonly jitterBuffer = new JitterBuffer();
  readonly interpolated: InterpolatedState;
  readonly projectiles: MirroredProjectiles;
  readonly successor = new Successor();
  readonly counts = { snapshots: 0, resyncs: 0, missingBaselines: 0 };
  /** How coarse the newest snapshot's farthest positions are. See `protocol/fidelity.ts`. */
  tolerance = 0;
  /** The bytes of messages so far, by what they were for. */
  readonly bytes = { positions: 0, health: 0, launches: 0, commandsIn: 0, commandsOut: 0 };

  /** Where the player looks. On a link that is too thin, the master keeps what is near it best. */
  focus: Point = { x: MAP_MIDDLE, z: MAP_MIDDLE };

  private awaitsFull = false;
  private acked = { tick: -1, at: -Infinity };
  private commandedAt = -Infinity;

  constructor(private readonly options: ReplicaOptions) {
    const { link, salt, now, settings, terrain } = options;
    this.receiver = new SnapshotReceiver(settings);
    this.interpolated = new InterpolatedState(settings, terrain);
    this.projectiles = new MirroredProjectiles(registerSlots(settings));
    const deliver = (message: Uint8Array): void => this.receive(message);
    this.connection = new Connection({
      link,
      salt,
      now,
      maxMessageBytes: MAX_CHECKPOINT_BYTES + 16,
      deliver,
    });
  }

  /** Its references are read against the picture as it is now drawn, unless it names another tick. */
  command(command: Command, seenTick = this.interpolated.snapshot.tick): void {
    this.bytes.commandsOut += this.send('urgent', { type: 'command', seenTick, command });
    this.commandedAt = this.options.now();
    this.acknowledge();
    this.connection.flush();
  }

  /** In a Skirmish, chat that is not `toAll` reaches only the sender's side. */
  chat(text: string, toAll = true): void {
    this.send('urgent', { type: 'chat', toAll, text: text.slice(0, MAX_CHAT_LENGTH) });
    this.connection.flush();
  }

  /** Shows a spot to every player, or in a Skirmish to the sender's side. */
  ping({ x, z }: Point): void {
    this.send('urgent', { type: 'ping', x: inWhole(x, 1), z: inWhole(z, 1) });
    this.connection.flush();
  }

  /** Keeps the Connection going. Call it some 30 times a second, whether or not anything is drawn. */
  poll(): void {
    const now = this.options.now();
    const everyMs = this.receiver.newest?.tick === this.acked.tick ? REPEAT_ACK_MS : ACK_EVERY_MS;
    if (now - this.acked.at >= everyMs && now - this.commandedAt >= AFTER_COMMAND_MS) this.acknowledge();
    this.connection.flush();
  }

  /** Brings `picture` and `volley` to the present. */
  draw(): void {
    const around = this.jitterBuffer.advance(this.options.now());
    if (!around) return;
    this.interpolated.update(...around, this.jitterBuffer.drawnTick);
    this.projectiles.update(this.interpolated);
  }

  private acknowledge(): void {
    const tick = this.receiver.newest?.tick;
    if (tick === undefined) return;
    this.acked = { tick, at: this.options.now() };
    this.send('unreliable', {
      type: 'applied',
      tick,
      focusX: inWhole(this.focus.x, FOCUS_METRES),
      focusZ: inWhole(this.focus.z, FOCUS_METRES),
    });
  }

  private send(delivery: Delivery, message: ToMaster): number {
    const bytes = encode(TO_MASTER, message);
    this.connection.send(delivery, bytes);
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
        return this.successor.addCheckpoint(message.tick, message.world);
      case 'refusal':
      case 'chat':
      case 'ping':
        return this.options.onNotice?.(message);
    }
  }

  private applySnapshot(message: SnapshotMessage, size: number): void {
    if (message.baselineAge === 0) this.awaitsFull = false;
    const applied = this.receiver.apply(message);
    if (applied === 'late') return;
    if (typeof applied === 'string') {
      if (applied === 'malformed') this.connection.counts.malformed++;
      if (this.awaitsFull) return;
      if (applied === 'wrongChecksum') this.counts.resyncs++;
      if (applied === 'noBaseline') this.counts.missingBaselines++;
      this.awaitsFull = true;
      this.send('urgent', { type: 'resync' });
      return;
    }
    this.counts.snapshots++;
    this.tolerance = applied.tolerance;
    this.bytes.positions += applied.positionBits / 8;
    this.bytes.health += message.delta.length - applied.positionBits / 8;
    if (message.log.length > 0)
      this.bytes.commandsIn += size - message.delta.length - message.launches.length;
    this.bytes.launches += message.launches.length;
    const launches = decodeLaunches(applied.result, message.launches);
    if (launches) this.projectiles.add(launches);
    else this.connection.counts.malformed++;
    this.successor.addLog(message);
    this.jitterBuffer.add(applied.result, this.options.now());
    this.options.onSnapshot?.(applied.result);
    this.poll();
  }
}
