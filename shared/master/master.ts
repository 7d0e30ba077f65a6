import type { BotContext, BotFactory, BotStyle } from '../bots/bot.ts';
import { setupIn } from '../modes/mode.ts';
import { hasLargeRegister } from '../modes/registry.ts';
import { botsOf } from '../modes/simulations.ts';
import type { Clock } from '../netcode/clock.ts';
import { decode, encode } from '../netcode/codec/codec.ts';
import { CheckpointSender } from '../netcode/migration/checkpoint-sender.ts';
import { InputLog } from '../netcode/migration/input-log.ts';
import type { MigrationState } from '../netcode/migration/migration-state.ts';
import { OutagePause } from '../netcode/migration/outage-pause.ts';
import type { Receipt } from '../netcode/prediction/command-numbers.ts';
import { isDue, type Sender, type TickData } from '../netcode/replication/sender.ts';
import { SliceSender } from '../netcode/replication/slices/slice-sender.ts';
import { SnapshotSender } from '../netcode/replication/snapshot-sender.ts';
import type { SourceSnapshot } from '../netcode/replication/snapshot.ts';
import type { Viewer } from '../netcode/replication/viewer.ts';
import { NO_SEAT } from '../netcode/seats.ts';
import { FULL_PACE, TickPacer } from '../netcode/tick-pacer.ts';
import { Connection } from '../netcode/transport/connection.ts';
import type { Link } from '../netcode/transport/link.ts';
import { TokenBucket } from '../netcode/transport/token-bucket.ts';
import type { Input } from '../protocol/commands.ts';
import { formatOf, type Format } from '../protocol/format.ts';
import { TO_MASTER, TO_REPLICA, type ToMaster, type ToReplica } from '../protocol/messages.ts';
import { NO_POLICY } from '../protocol/room-policy.ts';
import type { CommandError } from '../rules/command-errors.ts';
import { Outcome } from '../rules/match.ts';
import { isSpectator, TICK_HZ, TICK_MS } from '../rules/scale.ts';
import { capture } from '../sim/capture.ts';
import { step } from '../sim/step.ts';
import { navigationOf, type World } from '../sim/world.ts';
import type { Snapshot } from '../state/snapshot.ts';
import type { Launch } from '../terrain/launch.ts';
import { BotSeat } from './bot-seat.ts';
import { CameraViewer, TOLERANCE_STEPS } from './camera-viewer.ts';
import { announcementOf, mayReceive } from './chat.ts';
import { saveCheckpoint } from './checkpoint.ts';
import { BOT, type ReceiverProfile } from './receiver-profile.ts';
import { roomInputs } from './room-inputs.ts';
import { agreeSpeed } from './speeds.ts';
import { StandIns } from './stand-ins.ts';

/** After a stall or a sleep, at most this many ticks are run to catch up. The rest of that time is skipped. */
const MAX_CATCH_UP_TICKS = 6;
/** A seat that is silent this long is away. */
const AWAY_MS = 2500;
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
const PLAYERS_ONLY: (ToMaster['type'] | undefined)[] = ['command', 'ping', 'playOn', 'speed'];

export interface Attachment {
  seat: number;
  link: Link;
  salt: number;
  profile: ReceiverProfile;
}

interface Player {
  connection: Connection;
  sender: Sender<Snapshot, Launch>;
  viewer: CameraViewer;
  profile: ReceiverProfile;
  phaseTicks: number;
  commands: { number: number; input: Input }[];
  /** They wait for the next snapshot, to share its packet. */
  receipts: Receipt[];
  errorRate: TokenBucket;
  chatRate: TokenBucket;
  checkpointRate: TokenBucket;
  askedSpeed: number;
  /** What it was last told. */
  isPausedForOutage: boolean;
  pace: string;
}

/** Steps the World, takes each seat's commands, and serves each seat's replica. */
export class Master {
  policy = NO_POLICY;
  readonly outagePause: OutagePause;
  private readonly players = new Map<number, Player>();
  private readonly format: Format;
  private readonly log: InputLog<Input>;
  private readonly bots = new Map<number, BotSeat>();
  private readonly standIns?: StandIns;
  private readonly botContext: BotContext;
  private readonly createBot?: ReturnType<BotFactory>;
  /** Each is computed at most once a tick, and shared by all senders. */
  private cache: { snapshot?: SourceSnapshot<Snapshot>; checkpoint?: Uint8Array } = {};
  private readonly pacer = new TickPacer(TICK_MS);
  private nextTickAt: number;

  constructor(
    readonly world: World,
    private readonly now: Clock,
  ) {
    const { settings } = world;
    this.format = formatOf(world);
    this.log = new InputLog(world.match.tick, TICK_HZ);
    this.botContext = { ...setupIn(world), terrain: navigationOf(world).terrain };
    this.createBot = botsOf(settings)?.(this.botContext);
    this.standIns = this.createBot && new StandIns(this.botContext, this.createBot);
    this.outagePause = new OutagePause(now);
    this.nextTickAt = now();
  }

  /** Serves a seat over a Link, replacing any earlier one. */
  attach({ seat, link, salt, profile }: Attachment): Connection {
    const { world, format, log, now } = this;
    const isRemote = profile.kind === 'remote';
    const connection = new Connection({
      link,
      salt,
      now,
      maxMessageBytes: MAX_MESSAGE_BYTES,
      trickleBytesPerSecond: isRemote ? TRICKLE_BYTES_PER_SECOND : undefined,
      deliver: (message) => this.receive(seat, player, message),
    });
    const isLarge = hasLargeRegister(world.settings);
    const phaseTicks = isLarge && !profile.exact ? seat : 0;
    const viewer = new CameraViewer(navigationOf(world).terrain);
    const options = {
      seat: isSpectator(seat) ? NO_SEAT : seat,
      rate: profile.rate,
      phaseTicks,
      tolerance: TOLERANCE_STEPS,
      isUniform: !isLarge,
      viewer: (): Viewer => viewer.current,
      isPaced: isRemote,
      log:
        profile.isSuccessor && !isSpectator(seat)
          ? new CheckpointSender(connection, format, {
              log,
              save: () => this.checkpoint,
              isLarge,
              hasStandby: isRemote && !profile.exact,
            })
          : undefined,
    };
    const sender = new (profile.exact ? SnapshotSender : SliceSender)(connection, format, options);
    const rate = (): TokenBucket => new TokenBucket(...NOTICE_RATE, now);
    const player: Player = {
      connection,
      sender,
      viewer,
      profile,
      phaseTicks,
      commands: [],
      receipts: [],
      errorRate: rate(),
      chatRate: rate(),
      checkpointRate: new TokenBucket(...CHECKPOINT_RATE, now),
      isPausedForOutage: false,
      askedSpeed: 1,
      pace: [FULL_PACE, 1, 1].join(),
    };
    this.detach(seat);
    this.players.set(seat, player);
    return connection;
  }

  /**
   * Seats a bot. It is served like anyone else, and knows only what its replica shows. With a large register
   * that would cost too much, so it plays as a stand-in does. A mode that is filled with stand-ins needs no call.
   */
  attachBot(seat: number, style: BotStyle): void {
    if (!this.createBot || this.world.mode.bots === 'standIn') return;
    if (hasLargeRegister(this.world.settings)) return void this.standIns?.seated.set(seat, style);
    const bot = new BotSeat(this.createBot(seat, style), this.botContext, this.now);
    this.attach({ seat, link: bot.link, salt: bot.salt, profile: BOT });
    this.bots.set(seat, bot);
  }

  detach(seat: number): void {
    this.bots.delete(seat);
    this.standIns?.seated.delete(seat);
    this.players.delete(seat);
  }

  /** All that `resumeWorld` needs to resume the match from this tick. */
  migrationState(): MigrationState<Input> {
    return { tick: this.world.match.tick, checkpoint: saveCheckpoint(this.world), log: [] };
  }

  /** Runs the ticks that are due, and returns the milliseconds until the next. */
  advance(): number {
    const { pacer } = this;
    const now = this.now();
    const people = [...this.players].filter(
      ([seat, { profile }]) => profile.kind !== 'bot' && !isSpectator(seat) && this.isHere(seat),
    );
    const { speed, highest } = agreeSpeed(
      this.world,
      people.map(([, { askedSpeed }]) => askedSpeed),
    );
    pacer.wanted = speed * FULL_PACE;
    // A machine that cannot keep up has no time to catch up in.
    const catchUpTicks = pacer.pace < pacer.wanted ? 1 : MAX_CATCH_UP_TICKS - 1;
    this.nextTickAt = Math.max(this.nextTickAt, now - catchUpTicks * TICK_MS);
    for (; this.nextTickAt <= now; this.nextTickAt += pacer.intervalMs) {
      const began = this.now();
      if (this.pausesForOutage()) this.idle();
      else this.tick();
      pacer.record(this.now() - began);
    }
    const pace = [pacer.pace, speed, highest].join();
    for (const player of this.players.values()) {
      if (player.pace === pace || player.connection.isBackedUp('urgent')) continue;
      player.pace = pace;
      player.connection.send(
        'urgent',
        encode(TO_REPLICA, { type: 'pace', pace: pacer.pace, speed, highest }),
      );
    }
    return this.nextTickAt - this.now();
  }

  /** Tells each player if the answer has changed. */
  private pausesForOutage(): boolean {
    const isPaused =
      this.world.match.outcome === Outcome.open &&
      [...this.players].some(
        ([seat, { profile, connection }]) =>
          profile.kind === 'remote' && !isSpectator(seat) && this.outagePause.waitsFor(connection.silentMs),
      );
    for (const player of this.players.values()) {
      if (player.isPausedForOutage === isPaused) continue;
      player.isPausedForOutage = isPaused;
      player.connection.send('urgent', encode(TO_REPLICA, { type: 'outagePause', isPaused }));
    }
    return isPaused;
  }

  /** In place of a tick: the World stands still, connections stay alive, and a newcomer gets a first snapshot. */
  private idle(): void {
    for (const { sender, connection } of this.players.values()) {
      if (!sender.hasBaseline) sender.update(this.tickData([]));
      connection.flush();
    }
    for (const bot of this.bots.values()) bot.poll();
  }

  private tickData(events: Launch[]): TickData<Snapshot, Launch> {
    const { world } = this;
    return {
      tick: world.match.tick,
      nowMs: this.now(),
      capture: () => (this.cache.snapshot ??= capture(world)),
      events,
    };
  }

  private tick(): void {
    const { world } = this;
    const players = [...this.players.values()];
    const taken = players.flatMap((player) =>
      player.commands
        .splice(0, 1)
        .map(({ number, input }) => ({ player, number, input: asSeen(world, player, input) })),
    );
    const inputs = [
      ...roomInputs(world, this.policy, (seat) => this.isHere(seat) || !!this.standIns?.seated.has(seat)),
      ...taken.map(({ input }) => input),
      ...(this.standIns?.take((seat) => this.isHere(seat)) ?? []),
    ];
    const announcements = inputs.map((input) => announcementOf(world, input));
    const { errors, notices, launches } = step(world, inputs);
    const { tick } = world.match;
    this.cache = {};

    const applied = inputs.filter((_, index) => !errors[index]);
    this.log.add(tick, applied, Math.min(...players.map(({ sender }) => sender.logNeededAfter)));
    errors.forEach((reason, index) => {
      // A person who is away is not told of their stand-in's errors.
      if (reason && this.isHere(inputs[index].seat)) this.sendError(inputs[index].seat, reason);
    });
    for (const { player, number, input } of taken)
      if ('units' in input.command && player.profile.kind !== 'bot')
        player.receipts.push({ number, tick, isRefused: errors[inputs.indexOf(input)] !== null });
    announcements.forEach((each, index) => each && !errors[index] && this.forward(each));
    for (const { seat, reason } of notices) this.sendError(seat, reason);

    const tickData = this.tickData(launches);
    for (const player of players) {
      const { sender, connection, profile, receipts } = player;
      if (isDue(tick + player.phaseTicks, profile.rate, TICK_HZ))
        for (const receipt of receipts.splice(0)) notify(player, { type: 'receipt', ...receipt });
      sender.update(profile.kind === 'bot' ? { ...tickData, events: [] } : tickData);
      connection.flush();
    }
    for (const bot of this.bots.values()) bot.poll();
    this.standIns?.think(world.match, tickData.capture);
  }

  private get checkpoint(): Uint8Array {
    return (this.cache.checkpoint ??= saveCheckpoint(this.world));
  }

  private isHere(seat: number): boolean {
    return (this.players.get(seat)?.connection.silentMs ?? Infinity) < AWAY_MS;
  }

  /** The seat comes from the Link that the bytes arrived on, never from the bytes. */
  private receive(seat: number, player: Player, bytes: Uint8Array): void {
    const message = decode(TO_MASTER, bytes);
    if (isSpectator(seat) && PLAYERS_ONLY.includes(message?.type))
      return this.sendError(seat, 'onlyWatching');
    switch (message?.type) {
      case undefined:
        player.connection.counts.malformed++;
        return;
      case 'camera':
        return player.viewer.report(message);
      case 'applied':
      case 'slicesApplied':
      case 'resync':
        return player.sender.receive(message);
      case 'command':
        if (player.commands.length >= MAX_WAITING_COMMANDS) return this.sendError(seat, 'tooFast');
        player.commands.push({
          number: message.number,
          input: { seat, seenTick: message.seenTick, command: message.command },
        });
        return;
      case 'checkpointRequest': {
        if (!player.connection.isIdle('bulk') || !player.checkpointRate.spend()) return;
        const { tick } = this.world.match;
        return player.connection.send(
          'bulk',
          encode(TO_REPLICA, { type: 'checkpoint', tick, state: this.checkpoint }),
        );
      }
      case 'speed':
        player.askedSpeed = message.speed;
        return;
      case 'playOn':
        if (!this.world.mode.forfeitsAbsence) this.outagePause.waive();
        return;
      case 'chat':
      case 'ping':
        if (player.chatRate.spend()) this.forward({ ...message, seat });
    }
  }

  private sendError(seat: number, reason: CommandError): void {
    const player = this.players.get(seat);
    if (player?.errorRate.spend()) notify(player, { type: 'commandError', reason });
  }

  private forward(message: Parameters<typeof mayReceive>[2]): void {
    for (const [seat, player] of this.players)
      if (mayReceive(this.world, seat, message)) notify(player, message);
  }
}

/** Leaves out any unit whose slot may have held an earlier one on the sender's screen. */
function asSeen({ units }: World, { sender }: Player, input: Input): Input {
  const { command, seenTick } = input;
  if (!('units' in command)) return input;
  const seen = command.units.filter(
    (slot) => !units.alive[slot] || sender.showed(slot, units.generation[slot], seenTick),
  );
  return { ...input, command: { ...command, units: seen } };
}

/** Drops the notice if the replica's channel is full, so that notices do not pile up. */
function notify({ connection }: Player, message: ToReplica): void {
  if (!connection.isBackedUp('urgent')) connection.send('urgent', encode(TO_REPLICA, message));
}
