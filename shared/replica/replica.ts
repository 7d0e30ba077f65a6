import type { MatchSetup } from '../modes/mode.ts';
import { clamp } from '../netcode/clamp.ts';
import type { Clock } from '../netcode/clock.ts';
import { decode, encode } from '../netcode/codec/codec.ts';
import { JitterBuffer } from '../netcode/interpolation/jitter-buffer.ts';
import { Successor } from '../netcode/migration/successor.ts';
import { SentCommands, type SentCommand } from '../netcode/prediction/command-numbers.ts';
import {
  MAX_CHECKPOINT_BYTES,
  type SliceMessage,
  type SnapshotMessage,
} from '../netcode/replication/messages.ts';
import type { Applied, Receiver } from '../netcode/replication/receiver.ts';
import { SliceReceiver } from '../netcode/replication/slices/slice-receiver.ts';
import { SnapshotReceiver } from '../netcode/replication/snapshot-receiver.ts';
import { FULL_PACE } from '../netcode/tick-pacer.ts';
import { Connection } from '../netcode/transport/connection.ts';
import type { Link } from '../netcode/transport/link.ts';
import type { CameraReport } from '../protocol/camera-report.ts';
import type { Command, Input, UnitCommand } from '../protocol/commands.ts';
import { formatOf, type Format } from '../protocol/format.ts';
import {
  MAX_CHAT_LENGTH,
  TO_MASTER,
  TO_REPLICA,
  type ToMaster,
  type ToReplica,
} from '../protocol/messages.ts';
import { MAP_METRES, TICK_HZ } from '../rules/scale.ts';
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
  /** The last master's picture. Its units are shown until this master's slices have replaced them. */
  carriedOver?: Snapshot | null;
  onNotice?: (notice: Notice) => void;
  onSnapshot?: (snapshot: Snapshot, launches: readonly Launch[]) => void;
}

/** A camera report is unreliable, so it goes with every ack for this long after a change, and then at this interval. */
const CAMERA_REPEAT_MS = 1000;

const wholeMetres = (metres: number): number => Math.floor(clamp(metres, 0, MAP_METRES - 1));

/** One player's end of a match: commands go out, and the drawn state is rebuilt from what comes in. */
export class Replica {
  readonly connection: Connection;
  readonly jitterBuffer = new JitterBuffer<Snapshot>(TICK_HZ);
  readonly interpolated: InterpolatedState;
  readonly projectiles: MirroredProjectiles;
  readonly successor = new Successor<Input>();

  /** The master is waiting for players whom an outage of the server has cut off. */
  isPausedForOutage = false;
  /** The speed that the players have agreed on, and the fastest that any of them asks for. */
  speeds = { speed: 1, highest: 1 };
  /** The first tick at which it had every unit. Until then, slices are still bringing those that were there when it joined. */
  wholeTick = Infinity;
  /** Total message bytes so far, by purpose. */
  readonly bytes = { positions: 0, health: 0, launches: 0, commandsIn: 0, commandsOut: 0 };
  private readonly sentCommands = new SentCommands();
  private readonly format: Format;
  private readonly snapshots: SnapshotReceiver<Snapshot, Input, Launch>;
  /** The master chooses between whole snapshots and slices. This is made at its first slice. */
  private slices: SliceReceiver<Snapshot, Input, Launch> | null = null;
  private camera: { report: CameraReport; sent: string; changedAt: number; sentAt: number } | null = null;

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
    this.format = formatOf(setup);
    this.snapshots = new SnapshotReceiver(this.connection, this.format, now);
  }

  get receiver(): Receiver<Snapshot, Input, Launch> {
    return this.slices ?? this.snapshots;
  }

  get counts(): Replica['receiver']['counts'] {
    return this.receiver.counts;
  }

  /** Tells the master what the player sees, with the next ack. */
  reportCamera(report: CameraReport): void {
    this.camera = { sent: '', changedAt: 0, sentAt: 0, ...this.camera, report };
  }

  /** Sends a command. Its slots refer to the snapshot at `seenTick`, by default the one being drawn. */
  command(command: Command, seenTick = this.interpolated.snapshot.tick): void {
    const sent = this.sentCommands.add(this.options.now());
    this.bytes.commandsOut += this.send({ type: 'command', number: sent.number, seenTick, command });
    this.receiver.acknowledgeWithCommand();
    this.sendCamera();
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
    this.send({ type: 'ping', x: wholeMetres(x), z: wholeMetres(z) });
    this.connection.flush();
  }

  /** Asks the master to stop waiting for an outage to end. */
  playOn(): void {
    this.send({ type: 'playOn' });
  }

  askSpeed(speed: number): void {
    this.send({ type: 'speed', speed });
    this.connection.flush();
  }

  /** For a replica that is not sent the log. If the master answers, `successor.checkpoint` changes. */
  requestCheckpoint(): void {
    this.send({ type: 'checkpointRequest' });
  }

  /** Keeps the Connection going. Call it some 30 times a second, whether or not anything is drawn. */
  poll(): void {
    if (this.receiver.poll()) this.sendCamera();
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

  private sendCamera(): void {
    const { camera } = this;
    if (!camera) return;
    const [bytes, now] = [encode(TO_MASTER, { type: 'camera', ...camera.report }), this.options.now()];
    if (bytes.join() !== camera.sent) [camera.sent, camera.changedAt] = [bytes.join(), now];
    if (now - camera.changedAt > CAMERA_REPEAT_MS && now - camera.sentAt < CAMERA_REPEAT_MS) return;
    camera.sentAt = now;
    this.connection.send('unreliable', bytes);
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
      case 'slice':
        return this.applySlice(message);
      case 'inputs':
        this.bytes.commandsIn += bytes.length;
        return this.successor.addInputs(message);
      case 'checkpoint':
        return this.successor.addCheckpoint(message);
      case 'receipt':
        return this.sentCommands.receive(message);
      case 'pace':
        this.speeds = message;
        return this.jitterBuffer.setSpeed(Math.max(1, message.pace) / FULL_PACE, this.options.now());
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
    const applied = !this.slices && this.snapshots.apply(message);
    if (!applied) return;
    if (message.log.length > 0) this.bytes.commandsIn += size - message.delta.length - message.events.length;
    this.successor.addLog(message);
    this.show(applied);
    this.poll();
  }

  private applySlice(message: SliceMessage): void {
    const { now, carriedOver } = this.options;
    if (!this.slices) {
      this.slices = new SliceReceiver(this.connection, this.format, now);
      if (carriedOver) this.slices.carryOver(carriedOver);
    }
    const applied = this.slices.apply(message);
    if (applied) {
      this.successor.addShown(applied.snapshot.tick);
      this.show(applied);
    }
    if (message.isLast) this.poll();
  }

  private show({ snapshot, events, bytes }: Applied<Snapshot, Launch>): void {
    this.bytes.positions += bytes.positions;
    this.bytes.health += bytes.columns;
    this.bytes.launches += bytes.events;
    if (this.slices?.isWhole === false) this.wholeTick = Infinity;
    else this.wholeTick = Math.min(this.wholeTick, snapshot.tick);
    this.projectiles.add(events);
    this.jitterBuffer.add(snapshot, this.options.now());
    this.options.onSnapshot?.(snapshot, events);
  }
}
