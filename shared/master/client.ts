import { hasLargeRegister } from '../modes/registry.ts';
import type { Clock } from '../netcode/clock.ts';
import { encode } from '../netcode/codec/codec.ts';
import { CheckpointSender } from '../netcode/migration/checkpoint-sender.ts';
import type { InputLog } from '../netcode/migration/input-log.ts';
import type { Receipt } from '../netcode/prediction/command-numbers.ts';
import { isDue, type Sender, type TickData } from '../netcode/replication/sender.ts';
import { SliceSender } from '../netcode/replication/slices/slice-sender.ts';
import { SnapshotSender } from '../netcode/replication/snapshot-sender.ts';
import type { Viewer } from '../netcode/replication/viewer.ts';
import { NO_SEAT } from '../netcode/seats.ts';
import { FULL_PACE } from '../netcode/tick-pacer.ts';
import { Connection } from '../netcode/transport/connection.ts';
import type { Link } from '../netcode/transport/link.ts';
import { TokenBucket } from '../netcode/transport/token-bucket.ts';
import type { Input } from '../protocol/commands.ts';
import type { Format } from '../protocol/format.ts';
import { TO_REPLICA, type ToReplica } from '../protocol/messages.ts';
import type { CommandError } from '../rules/command-errors.ts';
import { isSpectator, TICK_HZ } from '../rules/scale.ts';
import { navigationOf, type World } from '../sim/world.ts';
import type { Snapshot } from '../state/snapshot.ts';
import type { Launch } from '../terrain/launch.ts';
import { CameraViewer, TOLERANCE_STEPS } from './camera-viewer.ts';
import type { ReceiverProfile } from './receiver-profile.ts';

/** One command per seat is executed each tick. Up to this many may be queued. */
const MAX_WAITING_COMMANDS = 256;
/** Enough for an order to any set of units. */
const MAX_MESSAGE_BYTES = 4096;
/** For checkpoints after the first: enough for one in about a minute. */
const TRICKLE_BYTES_PER_SECOND = 220;
/** Chat and command errors are sent reliably, so each is rate-limited per seat: per second, and burst. */
const NOTICE_RATE = [4, 16] as const;
/** For checkpoints that a replica asks for. A large one costs the master more than a tick. */
const CHECKPOINT_RATE = [0.1, 2] as const;

export interface Attachment {
  seat: number;
  link: Link;
  salt: number;
  profile: ReceiverProfile;
}

/** What every Client of one master shares. */
export interface ClientSource {
  world: World;
  format: Format;
  log: InputLog<Input>;
  now: Clock;
  /** The World's checkpoint in this tick. */
  checkpoint: () => Uint8Array;
}

interface NumberedInput {
  number: number;
  input: Input;
}

/** The master's end of one seat's connection: its queued commands, its sender, and what it has been told. */
export class Client {
  readonly seat: number;
  readonly profile: ReceiverProfile;
  readonly connection: Connection;
  readonly sender: Sender<Snapshot, Launch>;
  readonly viewer: CameraViewer;
  readonly chatRate: TokenBucket;
  askedSpeed = 1;

  private readonly errorRate: TokenBucket;
  private readonly checkpointRate: TokenBucket;
  /** Spreads the seats' snapshots of a large register over the ticks. */
  private readonly phaseTicks: number;
  private readonly commands: NumberedInput[] = [];
  /** They wait for the next snapshot, to share its packet. */
  private readonly receipts: Receipt[] = [];
  private readonly told = { isPausedForOutage: false, pace: [FULL_PACE, 1, 1].join() };

  constructor(
    private readonly source: ClientSource,
    { seat, link, salt, profile }: Attachment,
    deliver: (message: Uint8Array) => void,
  ) {
    const { world, format, log, now } = source;
    const isRemote = profile.kind === 'remote';
    const isLarge = hasLargeRegister(world.settings);
    this.seat = seat;
    this.profile = profile;
    this.connection = new Connection({
      link,
      salt,
      now,
      maxMessageBytes: MAX_MESSAGE_BYTES,
      trickleBytesPerSecond: isRemote ? TRICKLE_BYTES_PER_SECOND : undefined,
      deliver,
    });
    this.phaseTicks = isLarge && !profile.exact ? seat : 0;
    this.viewer = new CameraViewer(navigationOf(world).terrain);
    this.sender = new (profile.exact ? SnapshotSender : SliceSender)(this.connection, format, {
      seat: isSpectator(seat) ? NO_SEAT : seat,
      rate: profile.rate,
      phaseTicks: this.phaseTicks,
      tolerance: TOLERANCE_STEPS,
      isUniform: !isLarge,
      viewer: (): Viewer => this.viewer.current,
      isPaced: isRemote,
      log:
        profile.isSuccessor && !isSpectator(seat)
          ? new CheckpointSender(this.connection, format, {
              log,
              save: source.checkpoint,
              isLarge,
              hasStandby: isRemote && !profile.exact,
            })
          : undefined,
    });
    this.errorRate = new TokenBucket(...NOTICE_RATE, now);
    this.chatRate = new TokenBucket(...NOTICE_RATE, now);
    this.checkpointRate = new TokenBucket(...CHECKPOINT_RATE, now);
  }

  queueCommand(command: NumberedInput): void {
    if (this.commands.length >= MAX_WAITING_COMMANDS) this.sendError('tooFast');
    else this.commands.push(command);
  }

  /** The command for this tick, if one is waiting. */
  takeCommand(): NumberedInput | undefined {
    const next = this.commands.shift();
    return next && { ...next, input: this.asSeen(next.input) };
  }

  /** A bot predicts nothing, so it needs none. */
  addReceipt(receipt: Receipt): void {
    if (this.profile.kind !== 'bot') this.receipts.push(receipt);
  }

  sendTick(tickData: TickData<Snapshot, Launch>): void {
    if (isDue(tickData.tick + this.phaseTicks, this.profile.rate, TICK_HZ))
      for (const receipt of this.receipts.splice(0)) this.notify({ type: 'receipt', ...receipt });
    this.sender.update(this.profile.kind === 'bot' ? { ...tickData, events: [] } : tickData);
    this.connection.flush();
  }

  /** Drops the notice if the replica's channel is full, so that notices do not pile up. */
  notify(message: ToReplica): void {
    if (!this.connection.isBackedUp('urgent')) this.connection.send('urgent', encode(TO_REPLICA, message));
  }

  sendError(reason: CommandError): void {
    if (this.errorRate.spend()) this.notify({ type: 'commandError', reason });
  }

  /** Answers a request for one, unless the last is still on its way or was asked for too recently. */
  sendCheckpoint(): void {
    if (!this.connection.isIdle('bulk') || !this.checkpointRate.spend()) return;
    const { world, checkpoint } = this.source;
    this.connection.send(
      'bulk',
      encode(TO_REPLICA, { type: 'checkpoint', tick: world.match.tick, state: checkpoint() }),
    );
  }

  /** Sends only a change. */
  tellPace(pace: number, speed: number, highest: number): void {
    const joined = [pace, speed, highest].join();
    if (this.told.pace === joined || this.connection.isBackedUp('urgent')) return;
    this.told.pace = joined;
    this.notify({ type: 'pace', pace, speed, highest });
  }

  /** Sends only a change. */
  tellOutagePause(isPaused: boolean): void {
    if (this.told.isPausedForOutage === isPaused) return;
    this.told.isPausedForOutage = isPaused;
    this.connection.send('urgent', encode(TO_REPLICA, { type: 'outagePause', isPaused }));
  }

  /** Leaves out any unit whose slot may have held an earlier one on this seat's screen. */
  private asSeen(input: Input): Input {
    const { command, seenTick } = input;
    const { units } = this.source.world;
    if (!('units' in command)) return input;
    const seen = command.units.filter(
      (slot) => !units.alive[slot] || this.sender.showed(slot, units.generation[slot], seenTick),
    );
    return { ...input, command: { ...command, units: seen } };
  }
}
