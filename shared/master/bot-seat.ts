import { takesCommands, type Bot, type BotContext } from '../bots/bot.ts';
import type { Clock } from '../netcode/clock.ts';
import type { Link } from '../netcode/transport/link.ts';
import { linkPair } from '../netcode/transport/network-simulator.ts';
import { Replica } from '../replica/replica.ts';

/** A bot with a replica of its own, joined to the master by a Link in memory. */
export class BotSeat {
  /** The master's end. */
  readonly link: Link;
  readonly salt = 0;
  private readonly replica: Replica;

  constructor(bot: Bot, context: BotContext, now: Clock) {
    const [far, link] = linkPair();

    this.link = far;
    this.replica = new Replica({
      setup: context,
      terrain: context.terrain,
      link,
      salt: this.salt,
      now,
      onSnapshot: (snapshot) => {
        if (!takesCommands(snapshot)) return;
        for (const command of bot.think(snapshot)) this.replica.command(command, snapshot.tick);
      },
    });
  }

  poll(): void {
    this.replica.poll();
  }
}
