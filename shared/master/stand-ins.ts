import { PARTNER, takesCommands, type Bot, type BotStyle } from '../bots/bot.ts';
import type { Input } from '../protocol/commands.ts';
import { hasSeat, presentMask } from '../rules/match.ts';
import { ticks } from '../rules/scale.ts';
import type { Snapshot } from '../state/snapshot.ts';

const THINK_EVERY_TICKS = ticks(0.5);

/**
 * Bots that play each seat while no person is present in it. They read the snapshot that the master makes anyway,
 * because a replica each would cost a server too much. Their commands are checked and logged like anyone's.
 */
export class StandIns {
  private readonly bots = new Map<number, { bot: Bot; commands: Input[] }>();

  constructor(
    private readonly seats: number,
    private readonly createBot: (seat: number, style: BotStyle) => Bot,
  ) {}

  /** Call after each tick. */
  think(tick: number, capture: () => Snapshot): void {
    if (tick % THINK_EVERY_TICKS !== 0) return;
    const snapshot = capture();
    if (!takesCommands(snapshot)) return;
    for (let seat = 0; seat < this.seats; seat++) {
      if (hasSeat(presentMask(snapshot.match), seat)) continue;
      const bot = this.bots.get(seat)?.bot ?? this.createBot(seat, PARTNER);
      this.bots.set(seat, {
        bot,
        commands: bot.think(snapshot).map((command) => ({ seat, seenTick: tick, command })),
      });
    }
  }

  /** Each bot's next command. A bot whose player has returned is dropped, with its queued commands. */
  take(isHere: (seat: number) => boolean): Input[] {
    for (const seat of this.bots.keys()) if (isHere(seat)) this.bots.delete(seat);
    return [...this.bots.values()].flatMap(({ commands }) => commands.splice(0, 1));
  }
}
