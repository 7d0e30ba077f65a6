import { ChieftainBot } from '../modes/skirmish/bot.ts';
import { SkirmishSurvey } from '../modes/skirmish/bot-survey.ts';
import type { Input } from '../protocol/commands.ts';
import { standingOf, type Snapshot } from '../state/snapshot.ts';
import { Outcome, seatCount, type MatchSettings } from '../rules/match.ts';
import { ticks } from '../rules/scale.ts';
import type { Terrain } from '../terrain/mesh.ts';

const THINK_EVERY_TICKS = ticks(0.5);

/**
 * The bots of a Skirmish, which play every seat that has no person in it just now. They read the snapshot that
 * the master makes anyway, and so need no replicas. Their commands are checked and logged like anyone's.
 */
export class StandIns {
  private readonly bots = new Map<number, { bot: ChieftainBot; commands: Input[] }>();
  private readonly seats: number;

  constructor(
    private readonly settings: MatchSettings,
    private readonly terrain: Terrain,
  ) {
    this.seats = settings.mode === 'skirmish' ? seatCount(settings) : 0;
  }

  /** Call after each tick. */
  think(tick: number, capture: () => Snapshot): void {
    if (this.seats === 0 || tick % THINK_EVERY_TICKS !== 0) return;
    const snapshot = capture();
    if (snapshot.match.paused || snapshot.match.outcome !== Outcome.open) return;
    let field: SkirmishSurvey | undefined;
    for (let seat = 0; seat < this.seats; seat++) {
      if (!standingOf(snapshot, seat).isBot) continue;
      const bot = this.bots.get(seat)?.bot ?? new ChieftainBot(seat, this.settings.seed);
      const commands = bot.think((field ??= new SkirmishSurvey(this.terrain, snapshot)));
      this.bots.set(seat, {
        bot,
        commands: commands.map((command) => ({ seat, seenTick: tick, command })),
      });
    }
  }

  /** Each bot's next command. One whose person is back is dismissed, with all that it still meant to do. */
  take(isHere: (seat: number) => boolean): Input[] {
    for (const seat of this.bots.keys()) if (isHere(seat)) this.bots.delete(seat);
    return [...this.bots.values()].flatMap(({ commands }) => commands.splice(0, 1));
  }
}
