import { Bot, type BotStyle } from '../bots/bot.ts';
import type { Clock, Link } from '../netcode/transport/link.ts';
import { linkPair } from '../netcode/transport/network-simulator.ts';
import { Replica } from '../replica/replica.ts';
import type { MatchSettings } from '../rules/match.ts';
import type { Terrain } from '../terrain/mesh.ts';

/** A bot with a replica of its own, joined to the master by a Link in memory. */
export class BotSeat {
  /** The master's end. */
  readonly link: Link;
  readonly salt = 0;
  private readonly replica: Replica;

  constructor(settings: MatchSettings, terrain: Terrain, seat: number, style: BotStyle, now: Clock) {
    const [far, link] = linkPair();
    const bot = new Bot(settings, terrain, seat, style);
    this.link = far;
    this.replica = new Replica({
      settings,
      terrain,
      link,
      salt: this.salt,
      now,
      onSnapshot: (snapshot) => {
        for (const command of bot.think(snapshot)) this.replica.command(command, snapshot.tick);
      },
    });
  }

  poll(): void {
    this.replica.poll();
  }
}
