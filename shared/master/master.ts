import type { BotContext, BotFactory, BotStyle } from '../bots/bot.ts';
import { setupIn } from '../modes/mode.ts';
import { hasLargeRegister } from '../modes/registry.ts';
import { botsOf } from '../modes/simulations.ts';
import type { Clock } from '../netcode/clock.ts';
import { decode } from '../netcode/codec/codec.ts';
import { InputLog } from '../netcode/migration/input-log.ts';
import type { MigrationState } from '../netcode/migration/migration-state.ts';
import { OutagePause } from '../netcode/migration/outage-pause.ts';
import type { TickData } from '../netcode/replication/sender.ts';
import type { SourceSnapshot } from '../netcode/replication/snapshot.ts';
import { FULL_PACE, TickPacer } from '../netcode/tick-pacer.ts';
import type { Connection } from '../netcode/transport/connection.ts';
import type { Input } from '../protocol/commands.ts';
import { formatOf, type Format } from '../protocol/format.ts';
import { TO_MASTER, type ToMaster } from '../protocol/messages.ts';
import { NO_POLICY } from '../protocol/room-policy.ts';
import { Outcome } from '../rules/match.ts';
import { isSpectator, TICK_HZ, TICK_MS } from '../rules/scale.ts';
import { capture } from '../sim/capture.ts';
import { step } from '../sim/step.ts';
import { navigationOf, type World } from '../sim/world.ts';
import type { Snapshot } from '../state/snapshot.ts';
import type { Launch } from '../terrain/launch.ts';
import { BotSeat } from './bot-seat.ts';
import { announcementOf, mayReceive } from './chat.ts';
import { saveCheckpoint } from './checkpoint.ts';
import { Client, type Attachment } from './client.ts';
import { BOT } from './receiver-profile.ts';
import { roomInputs } from './room-inputs.ts';
import { agreeSpeed } from './speeds.ts';
import { StandIns } from './stand-ins.ts';

/** After a stall or a sleep, at most this many ticks are run to catch up. The rest of that time is skipped. */
const MAX_CATCH_UP_TICKS = 6;
/** A seat that is silent this long is away. */
const AWAY_MS = 2500;
const PLAYERS_ONLY: (ToMaster['type'] | undefined)[] = ['command', 'ping', 'playOn', 'speed'];

/** Steps the World, takes each seat's commands, and serves each seat's replica. */
export class Master {
  policy = NO_POLICY;
  readonly outagePause: OutagePause;
  private readonly clients = new Map<number, Client>();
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
  attach(attachment: Attachment): Connection {
    const { world, format, log, now } = this;
    const source = { world, format, log, now, checkpoint: (): Uint8Array => this.checkpoint };
    const client: Client = new Client(source, attachment, (message) => this.receive(client, message));
    this.detach(client.seat);
    this.clients.set(client.seat, client);
    return client.connection;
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
    this.clients.delete(seat);
  }

  /** All that `resumeWorld` needs to resume the match from this tick. */
  migrationState(): MigrationState<Input> {
    return { tick: this.world.match.tick, checkpoint: saveCheckpoint(this.world), log: [] };
  }

  /** Runs the ticks that are due, and returns the milliseconds until the next. */
  advance(): number {
    const { pacer } = this;
    const now = this.now();
    const people = [...this.clients].filter(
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
    for (const client of this.clients.values()) client.tellPace(pacer.pace, speed, highest);
    return this.nextTickAt - this.now();
  }

  /** Tells each player if the answer has changed. */
  private pausesForOutage(): boolean {
    const isPaused =
      this.world.match.outcome === Outcome.open &&
      [...this.clients].some(
        ([seat, { profile, connection }]) =>
          profile.kind === 'remote' && !isSpectator(seat) && this.outagePause.waitsFor(connection.silentMs),
      );
    for (const client of this.clients.values()) client.tellOutagePause(isPaused);
    return isPaused;
  }

  /** In place of a tick: the World stands still, connections stay alive, and a newcomer gets a first snapshot. */
  private idle(): void {
    for (const { sender, connection } of this.clients.values()) {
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
    const clients = [...this.clients.values()];
    const taken = clients.flatMap((client) => {
      const command = client.takeCommand();
      return command ? [{ client, ...command }] : [];
    });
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
    this.log.add(tick, applied, Math.min(...clients.map(({ sender }) => sender.logNeededAfter)));
    errors.forEach((reason, index) => {
      // A person who is away is not told of their stand-in's errors.
      if (reason && this.isHere(inputs[index].seat)) this.clients.get(inputs[index].seat)?.sendError(reason);
    });
    for (const { client, number, input } of taken)
      if ('units' in input.command)
        client.addReceipt({ number, tick, isRefused: errors[inputs.indexOf(input)] !== null });
    announcements.forEach((each, index) => each && !errors[index] && this.forward(each));
    for (const { seat, reason } of notices) this.clients.get(seat)?.sendError(reason);

    const tickData = this.tickData(launches);
    for (const client of clients) client.sendTick(tickData);
    for (const bot of this.bots.values()) bot.poll();
    this.standIns?.think(world.match, tickData.capture);
  }

  private get checkpoint(): Uint8Array {
    return (this.cache.checkpoint ??= saveCheckpoint(this.world));
  }

  private isHere(seat: number): boolean {
    return (this.clients.get(seat)?.connection.silentMs ?? Infinity) < AWAY_MS;
  }

  /** The seat comes from the Link that the bytes arrived on, never from the bytes. */
  private receive(client: Client, bytes: Uint8Array): void {
    const { seat } = client;
    const message = decode(TO_MASTER, bytes);
    if (isSpectator(seat) && PLAYERS_ONLY.includes(message?.type)) return client.sendError('onlyWatching');
    switch (message?.type) {
      case undefined:
        client.connection.counts.malformed++;
        return;
      case 'camera':
        return client.viewer.report(message);
      case 'applied':
      case 'slicesApplied':
      case 'resync':
        return client.sender.receive(message);
      case 'command':
        return client.queueCommand({
          number: message.number,
          input: { seat, seenTick: message.seenTick, command: message.command },
        });
      case 'checkpointRequest':
        return client.sendCheckpoint();
      case 'speed':
        client.askedSpeed = message.speed;
        return;
      case 'playOn':
        if (!this.world.mode.forfeitsAbsence) this.outagePause.waive();
        return;
      case 'chat':
      case 'ping':
        if (client.chatRate.spend()) this.forward({ ...message, seat });
    }
  }

  private forward(message: Parameters<typeof mayReceive>[2]): void {
    for (const [seat, client] of this.clients)
      if (mayReceive(this.world, seat, message)) client.notify(message);
  }
}
