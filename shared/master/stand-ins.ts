import { CARETAKER, PARTNER, takesCommands, type Bot, type BotStyle } from '../bots/bot.ts';
import type { MatchSetup } from '../modes/mode.ts';
import { decode, encode } from '../netcode/codec/codec.ts';
import { COMMAND, type Command, type Input } from '../protocol/commands.ts';
import { hasSeat, presentMask } from '../rules/match.ts';
import { ticks } from '../rules/scale.ts';
import type { Snapshot } from '../state/snapshot.ts';
import type { WorldState } from '../state/world-state.ts';

const THINK_EVERY_TICKS = ticks(0.5);
/** A player who is only reloading finds their men where they left them. */
const CARETAKER_AFTER_TICKS = ticks(10);

/** A command as a successor will read it from the log, which sorts its slots. Their order can change what it does. */
const asSent = (command: Command): Command => decode(COMMAND, encode(COMMAND, command)) as Command;

/**
 * Bots that play a seat while no person is present in it. They read the snapshot that the master makes anyway,
 * because a replica each would cost too much. Their commands are checked and logged like anyone's.
 */
export class StandIns {
  /** Seats that the room has given to a bot. They count as present. */
  readonly seated = new Map<number, BotStyle>();
  private readonly bots = new Map<number, { bot: Bot; style: BotStyle; commands: Input[] }>();
  private readonly presentAt = new Map<number, number>();

  constructor(
    private readonly setup: MatchSetup,
    private readonly createBot: (seat: number, style: BotStyle) => Bot,
  ) {}

  /** Call after each tick. */
  think(match: WorldState['match'], capture: () => Snapshot): void {
    const { tick } = match;
    if (tick % THINK_EVERY_TICKS !== 0) return;
    for (let seat = 0; seat < this.setup.seats; seat++) {
      const style = this.styleOf(match, seat);
      if (!style || !takesCommands(capture())) continue;
      const last = this.bots.get(seat);
      const bot = last?.style === style ? last.bot : this.createBot(seat, style);
      const commands = bot
        .think(capture())
        .map((command) => ({ seat, seenTick: tick, command: asSent(command) }));
      this.bots.set(seat, { bot, style, commands });
    }
  }

  /** Each bot's next command. A bot whose player has returned is dropped, with its queued commands. */
  take(hasPlayer: (seat: number) => boolean): Input[] {
    for (const seat of this.bots.keys()) if (hasPlayer(seat)) this.bots.delete(seat);
    return [...this.bots.values()].flatMap(({ commands }) => commands.splice(0, 1));
  }

  /** How a bot should play a seat now, if at all. */
  private styleOf(match: WorldState['match'], seat: number): BotStyle | undefined {
    const { bots } = this.setup.mode;
    const present = presentMask(match);
    if (hasSeat(present, seat) || !this.presentAt.has(seat)) this.presentAt.set(seat, match.tick);
    if (hasSeat(present, seat)) return this.seated.get(seat);
    if (bots === 'standIn') return PARTNER;
    const isLongAway = match.tick - (this.presentAt.get(seat) ?? 0) >= CARETAKER_AFTER_TICKS;
    return bots === 'optional' && hasSeat(match.awayMask, seat) && isLongAway && present !== 0
      ? CARETAKER
      : undefined;
  }
}
