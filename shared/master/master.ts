import type { BotContext, BotFactory, BotStyle } from '../bots/bot.ts';
import { setupIn } from '../modes/mode.ts';
import { botsOf } from '../modes/simulations.ts';
import { decode } from '../netcode/codec/codec.ts';
import type { MigrationState } from '../netcode/migration/migration-state.ts';
import { Broadcast } from '../netcode/replication/broadcast.ts';
import {
  BOT,
  SnapshotSender,
  trickleRate,
  type ReceiverProfile,
  type TickData,
} from '../netcode/replication/snapshot-sender.ts';
import { Connection } from '../netcode/transport/connection.ts';
import type { Clock, Link } from '../netcode/transport/link.ts';
import { TokenBucket } from '../netcode/transport/token-bucket.ts';
import type { Input, LogEntry } from '../protocol/commands.ts';
import { TO_MASTER } from '../protocol/messages.ts';
import type { CommandError } from '../rules/command-errors.ts';
import { hasSeat, presentMask } from '../rules/match.ts';
import { isSpectator, MAX_SEATS, TICK_MS, ticks } from '../rules/scale.ts';
import { capture } from '../sim/capture.ts';
import { navigationOf } from '../sim/navigation-cache.ts';
import { step } from '../sim/step.ts';
import type { World } from '../sim/world.ts';
import { BotSeat } from './bot-seat.ts';
import { mayReceive, type ChatOrPing } from './chat.ts';
import { saveCheckpoint } from './checkpoint.ts';
import { StandIns } from './stand-ins.ts';

/** After a stall or a sleep, at most this many ticks are made up. The rest of that time never happened. */
const MAX_CATCH_UP_TICKS = 6;
/** A seat that is silent this long is away. */
const AWAY_MS = 2500;
/** Each seat has one command carried out a tick, and this many may wait. */
const MAX_WAITING_COMMANDS = 256;
const MAX_MESSAGE_BYTES = 2048;
/** Until then, the whole log is kept, and serves a newcomer in place of a checkpoint. */
const OPENING_TICKS = ticks(20);
/** Chat and refusals are sent reliably, so each seat may cause only so many of each: a second, and in a burst. */
const NOTICE_RATE = [4, 16] as const;

export interface Attachment {
  seat: number;
  link: Link;
  salt: number;
  profile: ReceiverProfile;
}

interface Player {
  connection: Connection;
  sender: SnapshotSender;
  commands: Input[];
  refusals: TokenBucket;
  talk: TokenBucket;
}

/** Steps the World, takes each seat's commands, and serves each seat's replica. */
export class Master {
  private readonly players = new Map<number, Player>();
  private readonly log: LogEntry[] = [];
  private readonly bots = new Map<number, BotSeat>();
  private readonly standIns?: StandIns;
  private readonly botContext: BotContext;
  private readonly createBot?: ReturnType<BotFactory>;
  private readonly broadcast: Broadcast;
  private readonly beganAtZero: boolean;
  private nextTickAt: number;

  constructor(
    readonly world: World,
    private readonly now: Clock,
  ) {
    this.botContext = { ...setupIn(world), terrain: navigationOf(world).terrain };
    this.createBot = botsOf(world.settings)?.(this.botContext);
    if (this.createBot && world.mode.bots === 'standIn')
      this.standIns = new StandIns(world.seats, this.createBot);
    this.broadcast = new Broadcast(world.settings);
    this.beganAtZero = world.match.tick === 0;
    this.nextTickAt = now();
  }

  /** Serves a seat over a Link, in place of any that it had. */
  attach({ seat, link, salt, profile }: Attachment): Connection {
    this.bots.delete(seat);
    const isSuccessor = profile.isSuccessor && !isSpectator(seat);
    const connection = new Connection({
      link,
      salt,
      now: this.now,
      maxMessageBytes: MAX_MESSAGE_BYTES,
      trickleBytesPerSecond: profile.kind === 'remote' ? trickleRate(this.world.settings) : undefined,
      deliver: (message) => this.receive(seat, player, message),
    });
    const sender = new SnapshotSender(connection, this.world.settings, seat, { ...profile, isSuccessor });
    const notices = (): TokenBucket => new TokenBucket(...NOTICE_RATE, this.now);
    const player: Player = { connection, sender, commands: [], refusals: notices(), talk: notices() };
    this.players.set(seat, player);
    return connection;
  }

  /** Seats a bot. It is served like anyone else, and knows only what its replica shows. Stand-ins need no seating. */
  attachBot(seat: number, style: BotStyle): void {
    if (!this.createBot || this.standIns) return;
    const bot = new BotSeat(this.createBot(seat, style), this.botContext, this.now);
    this.attach({ seat, link: bot.link, salt: bot.salt, profile: BOT });
    this.bots.set(seat, bot);
  }

  detach(seat: number): void {
    this.bots.delete(seat);
    this.players.delete(seat);
  }

  /** All that `inherit` needs to carry the match on from this tick. */
  migrationState(): MigrationState {
    return { tick: this.world.match.tick, checkpoint: saveCheckpoint(this.world), log: [] };
  }

  /** Runs the ticks that are due, and returns the milliseconds until the next. */
  advance(): number {
    const now = this.now();
    this.nextTickAt = Math.max(this.nextTickAt, now - (MAX_CATCH_UP_TICKS - 1) * TICK_MS);
    for (; this.nextTickAt <= now; this.nextTickAt += TICK_MS) this.tick();
    return this.nextTickAt - this.now();
  }

  private tick(): void {
    const { world, players } = this;
    const inputs = [
      ...this.presenceInputs(),
      ...[...players.values()].flatMap(({ commands }) => commands.splice(0, 1)),
      ...(this.standIns?.take((seat) => this.isHere(seat)) ?? []),
    ];
    const { refusals, notices, launches } = step(world, inputs);
    const { tick } = world.match;

    const neededAfter = Math.min(...[...players.values()].map(({ sender }) => sender.oldestTick));
    const hasWholeLog = this.beganAtZero && tick < OPENING_TICKS;
    while (!hasWholeLog && this.log.length > 0 && this.log[0].tick <= neededAfter) this.log.shift();
    inputs.forEach((input, index) => {
      const reason = refusals[index];
      if (!reason) this.log.push({ tick, input });
      // What is refused to a stand-in is no news for the person who is away.
      else if (this.isHere(input.seat)) this.sendError(input.seat, reason);
    });
    for (const { seat, reason } of notices) this.sendError(seat, reason);

    const data: TickData = {
      tick,
      nowMs: this.now(),
      snapshot: once(() => capture(world)),
      checkpoint: once(() => saveCheckpoint(world)),
      log: this.log,
      hasWholeLog,
      launches,
      broadcast: this.broadcast,
    };
    this.broadcast.advance(tick, launches);
    for (const { sender, connection } of players.values()) {
      sender.serve(data);
      connection.flush();
    }
    for (const bot of this.bots.values()) bot.poll();
    this.standIns?.think(tick, data.snapshot);
  }

  private isHere(seat: number): boolean {
    return (this.players.get(seat)?.connection.silentMs ?? Infinity) < AWAY_MS;
  }

  /** Presence enters the World as inputs, like commands, so that the log holds it too. */
  private presenceInputs(): Input[] {
    const inputs: Input[] = [];
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      const isHere = this.isHere(seat);
      if (isHere !== hasSeat(presentMask(this.world.match), seat)) {
        inputs.push({ seat, seenTick: 0, command: { type: isHere ? 'arrive' : 'depart' } });
      }
    }
    return inputs;
  }

  private sendError(seat: number, reason: CommandError): void {
    const player = this.players.get(seat);
    if (player?.refusals.spend()) player.sender.notify({ type: 'refusal', reason });
  }

  private forward(from: Player, message: ChatOrPing): void {
    if (!from.talk.spend()) return;
    for (const [seat, { sender }] of this.players)
      if (mayReceive(this.world, seat, message)) sender.notify(message);
  }

  /** The seat comes from the Link that the bytes arrived on, never from the bytes. */
  private receive(seat: number, player: Player, bytes: Uint8Array): void {
    const message = decode(TO_MASTER, bytes);
    if (isSpectator(seat) && (message?.type === 'command' || message?.type === 'ping'))
      return this.sendError(seat, 'onlyWatching');
    switch (message?.type) {
      case undefined:
        player.connection.counts.malformed++;
        return;
      case 'applied':
        return player.sender.acknowledge(message);
      case 'resync':
        return player.sender.restart();
      case 'command':
        if (player.commands.length < MAX_WAITING_COMMANDS) {
          player.commands.push({ seat, seenTick: message.seenTick, command: message.command });
        } else {
          this.sendError(seat, 'tooFast');
        }
        return;
      case 'chat':
      case 'ping':
        return this.forward(player, { ...message, seat });
    }
  }
}

function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}
