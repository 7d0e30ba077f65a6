import { Connection } from '../net/connection.ts';
import type { Clock, Link } from '../net/link.ts';
import { decode } from '../protocol/codec.ts';
import type { Input, LogEntry } from '../protocol/commands.ts';
import { TO_MASTER } from '../protocol/messages.ts';
import { hasSeat } from '../rules/modes.ts';
import { MAX_SEATS, TICK_HZ, TICK_MS, ticks } from '../rules/scale.ts';
import { saveCheckpoint } from '../sim/checkpoint.ts';
import { step } from '../sim/step.ts';
import type { World } from '../sim/world.ts';
import { capture } from './capture.ts';
import { Feed, type Moment } from './feed.ts';

/** After a stall or a sleep, at most this many ticks are made up. The rest of that time never happened. */
const MAX_CATCH_UP_TICKS = 6;
/** A seat that is silent this long is away. */
const AWAY_MS = 2500;
/** Each seat has one command carried out a tick, and this many may wait. */
const MAX_WAITING_COMMANDS = 256;
const MAX_MESSAGE_BYTES = 1024;
/** Full snapshots and their checkpoints leave room for the match under the 256 kbit/s ceiling. */
const BULK_BYTES_PER_SECOND = 18_000;
/** Chat and refusals are sent reliably, so each seat may cause only so many: a burst, then this pace. */
const NOTICE_EVERY_TICKS = ticks(0.25);
const NOTICE_BURST = 16;

export interface Attachment {
  seat: number;
  link: Link;
  salt: number;
  /** A replica in the master's own browser gets every tick, and nothing is paced. */
  local: boolean;
}

interface Player {
  connection: Connection;
  feed: Feed;
  commands: Input[];
  noticesPaidUntil: number;
}

/** Steps the World, takes each seat's commands, and serves each seat's replica. */
export class Master {
  private readonly players = new Map<number, Player>();
  private readonly log: LogEntry[] = [];
  private nextTickAt: number;

  constructor(
    readonly world: World,
    private readonly now: Clock,
  ) {
    this.nextTickAt = now();
  }

  /** Serves a seat over a Link, in place of any that it had. */
  attach({ seat, link, salt, local }: Attachment): Connection {
    const connection = new Connection({
      link,
      salt,
      now: this.now,
      maxMessageBytes: MAX_MESSAGE_BYTES,
      bulkBytesPerSecond: local ? Infinity : BULK_BYTES_PER_SECOND,
      deliver: (message) => this.receive(seat, player, message),
    });
    const feed = new Feed(connection, local ? TICK_HZ : this.world.settings.rate);
    const player: Player = { connection, feed, commands: [], noticesPaidUntil: -Infinity };
    this.players.set(seat, player);
    return connection;
  }

  detach(seat: number): void {
    this.players.delete(seat);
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
      ...this.comingsAndGoings(),
      ...[...players.values()].flatMap(({ commands }) => commands.splice(0, 1)),
    ];
    const { refusals, launches } = step(world, inputs);
    const { tick } = world.match;

    const neededAfter = Math.min(...[...players.values()].map(({ feed }) => feed.oldestTick));
    while (this.log.length > 0 && this.log[0].tick <= neededAfter) this.log.shift();
    inputs.forEach((input, index) => {
      const reason = refusals[index];
      const player = players.get(input.seat);
      if (!reason) this.log.push({ tick, input });
      else if (player && this.mayNotice(player)) player.feed.send('urgent', { type: 'refusal', reason });
    });

    const moment: Moment = {
      tick,
      snapshot: once(() => capture(world)),
      checkpoint: once(() => saveCheckpoint(world)),
      log: this.log,
      launches,
    };
    for (const { feed, connection } of players.values()) {
      feed.serve(moment);
      connection.flush();
    }
  }

  /** Presence enters the World as inputs, like commands, so that the log holds it too. */
  private comingsAndGoings(): Input[] {
    const { seatedMask, awayMask } = this.world.match;
    const inputs: Input[] = [];
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      const isHere = (this.players.get(seat)?.connection.silentMs ?? Infinity) < AWAY_MS;
      if (isHere !== hasSeat(seatedMask & ~awayMask, seat)) {
        inputs.push({ seat, seenTick: 0, command: { type: isHere ? 'arrive' : 'depart' } });
      }
    }
    return inputs;
  }

  private mayNotice(player: Player): boolean {
    const { tick } = this.world.match;
    const paidUntil = Math.max(player.noticesPaidUntil, tick - NOTICE_BURST * NOTICE_EVERY_TICKS);
    if (paidUntil >= tick) return false;
    player.noticesPaidUntil = paidUntil + NOTICE_EVERY_TICKS;
    return true;
  }

  /** The seat comes from the Link that the bytes arrived on, never from the bytes. */
  private receive(seat: number, player: Player, bytes: Uint8Array): void {
    const message = decode(TO_MASTER, bytes);
    switch (message?.type) {
      case undefined:
        player.connection.counts.malformed++;
        return;
      case 'applied':
        return player.feed.acknowledge(message.tick);
      case 'resync':
        return player.feed.restart();
      case 'command':
        if (player.commands.length < MAX_WAITING_COMMANDS) {
          player.commands.push({ seat, seenTick: message.seenTick, command: message.command });
        } else if (this.mayNotice(player)) {
          player.feed.send('urgent', { type: 'refusal', reason: 'tooFast' });
        }
        return;
      case 'chat':
        if (!this.mayNotice(player)) return;
        for (const { feed } of this.players.values())
          feed.send('urgent', { type: 'chat', seat, text: message.text });
    }
  }
}

function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}
