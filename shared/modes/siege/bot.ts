import type { Bot, BotContext, BotFactory, BotStyle } from '../../bots/bot.ts';
import { pickBoon, setPreferences } from '../../bots/choices.ts';
import { leadChieftain } from '../../bots/defending-chieftain.ts';
import { distance, MIDDLE, slotsOf, Survey } from '../../bots/survey.ts';
import { WorkerPlanner } from '../../bots/worker-planner.ts';
import type { Command } from '../../protocol/commands.ts';
import { countSeats } from '../../rules/match.ts';
import { ticks } from '../../rules/scale.ts';
import { NO_TARGET } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import { playTick, type Snapshot } from '../../state/snapshot.ts';
import { inSteps } from '../../terrain/mesh.ts';
import { nextPurchase } from './bot-purchases.ts';
import { asSiege, Phase } from './state.ts';

/** The harvesters start for home this long before nightfall. The horde takes about as long again to reach them. */
const RECALL_TICKS = ticks(14);
const HOME_METRES = 36;
const ROUND_TICKS = ticks(4);
const MENDERS_BY_DAY = 4;

/** By day it harvests and builds the fort. By night it brings its men in, mans the towers and mends. */
class SiegeBot implements Bot {
  private readonly workers = new WorkerPlanner();
  private nextRoundTick = 0;

  constructor(
    private readonly context: BotContext,
    private readonly seat: number,
    private readonly style: BotStyle,
  ) {}

  think(snapshot: Snapshot): Command[] {
    const { phase, phaseEndTick, wave, money } = asSiege(snapshot).match;
    const isNight =
      phase >= Phase.night || (phase === Phase.dusk && phaseEndTick - playTick(snapshot) < RECALL_TICKS);
    const isRound = snapshot.tick >= this.nextRoundTick;
    if (isNight && !isRound) return [];
    if (isRound) this.nextRoundTick = snapshot.tick + ROUND_TICKS;
    const survey = new Survey(this.context, snapshot, this.seat);
    const commands = isRound
      ? [
          ...pickBoon(survey, this.style),
          ...leadChieftain(survey, 'nothing'),
          ...setPreferences(survey),
          ...this.manTowers(survey),
          ...(isNight ? this.recall(survey) : []),
          ...this.mend(survey, isNight),
        ]
      : [];
    const purchase = (isNight || survey.isTurnToSpend) && nextPurchase(survey, this.style, wave, !isNight);
    if (purchase && money >= purchase.cost + this.style.reserve) {
      const { command } = purchase;
      if ('units' in command) survey.take(survey.free.filter(({ slot }) => command.units.includes(slot)));
      commands.push(command);
    }
    return isNight
      ? commands
      : [...commands, ...this.workers.harvest(survey, true, (field) => this.harvests(snapshot, field))];
  }

  /** Bots share the fields out, or they would all send men to the same one. */
  private harvests({ match }: Snapshot, field: number): boolean {
    const rank = countSeats(match.seatedMask & ((1 << this.seat) - 1));
    return field % countSeats(match.seatedMask) === rank;
  }

  private manTowers(survey: Survey): Command[] {
    const { crew, percentBuilt } = survey.snapshot.buildings;
    const empty = survey.towers.filter(({ slot }) => crew[slot] === NO_TARGET && percentBuilt[slot] === 100);
    const busy = survey.free.filter(
      (unit) => survey.rules.units[unit.kind].isWorker && survey.is(unit, Activity.working),
    );
    const men = [...survey.spareWorkers(MIDDLE, empty.length), ...busy].slice(0, empty.length);
    return men.length > 0 ? [{ type: 'manMany', units: survey.take(men), buildings: slotsOf(empty) }] : [];
  }

  private recall(survey: Survey): Command[] {
    const units = survey.take(survey.free.filter((unit) => distance(unit, MIDDLE) > HOME_METRES));
    return units.length > 0
      ? [{ type: 'move', units, queue: false, ...inSteps({ x: MIDDLE.x, z: MIDDLE.z + 8 }) }]
      : [];
  }

  private mend(survey: Survey, isNight: boolean): Command[] {
    const { health, percentBuilt } = survey.snapshot.buildings;
    const needing = survey.buildings.filter(
      ({ slot, kind }) =>
        percentBuilt[slot] < 100 || health[slot] < survey.rules.buildings[kind].health * 0.9,
    );
    const working = survey.clans.filter((unit) => survey.is(unit, Activity.working)).length;
    const wanted = isNight ? Infinity : Math.max(0, Math.min(needing.length, MENDERS_BY_DAY) - working);
    const units = needing.length > 0 ? survey.take(survey.spareWorkers(MIDDLE, wanted)) : [];
    return units.length > 0 ? [{ type: 'mendAll', units }] : [];
  }
}

export const siegeBots: BotFactory = (context) => (seat, style) => new SiegeBot(context, seat, style);
