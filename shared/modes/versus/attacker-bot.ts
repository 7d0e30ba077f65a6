import type { Army } from '../../bots/bot.ts';
import { slotsOf, type Survey } from '../../bots/survey.ts';
import { randomAt } from '../../netcode/random.ts';
import { MAX_MUSTER, type Command } from '../../protocol/commands.ts';
import { REGISTER_SLOTS } from '../../rules/scale.ts';
import { Activity, UnitKind, type UnitName } from '../../rules/units.ts';
import { incomeAt } from './rules.ts';
import { asVersus } from './state.ts';

/** The bot saves this many seconds of income for each attack, since towers would easily kill smaller groups. */
const SAVING_SECONDS = 45;

const ARMIES: Army[] = [
  { giant: 0.25, trow: 0.6, bogle: 0.7, redcap: 1 },
  { nuckelavee: 0.7, giant: 0.4, trow: 0.7, redcap: 1 },
  { giant: 0.2, kelpie: 0.2, trow: 0.55, bogle: 0.8, redcap: 1 },
];

/** With more points than this for each free slot of the register, only the largest units are worth a slot. */
const RICH_POINTS_PER_SLOT = 22;
const HEAVY_ARMY: Army = { nuckelavee: 0.5, giant: 0.6, trow: 1 };

/** Plays the horde: saves up, recruits at one spawn zone, and attacks with all its units together. */
export class AttackerBot {
  private plan: Extract<Command, { type: 'muster' }>[] = [];

  constructor(private readonly army?: Army) {}

  think(survey: Survey): Command[] {
    const { rules } = survey;
    const { match, holds, tick } = asVersus(survey.snapshot);
    const room = REGISTER_SLOTS - survey.horde.length - survey.clans.length;
    const isFull = room === 0;
    if (match.recruits > MAX_MUSTER && !isFull) return [];
    if (this.plan.length > 0 && !isFull) return this.plan.splice(0, 2);

    const waiting = survey.free.filter((unit) => survey.is(unit, Activity.none));
    if (waiting.length > 8 || waiting.some(({ kind }) => rules.units[kind].mass > 2)) {
      return match.recruits === 0 || isFull ? [{ type: 'raid', units: slotsOf(waiting) }] : [];
    }
    if (isFull || match.points < incomeAt(rules, holds.ticks[match.turn]) * SAVING_SECONDS) return [];

    const randomBelow = (index: number, count: number): number =>
      Math.floor(randomAt(survey.context.settings.seed, tick * 2 + index) * count);
    const zone = randomBelow(0, survey.terrain.spawnZones.length);
    let { points } = match;
    const mix = points > room * RICH_POINTS_PER_SLOT ? HEAVY_ARMY : ARMIES[randomBelow(1, ARMIES.length)];
    for (const [name, share] of Object.entries(this.army ?? mix)) {
      const kind = UnitKind[name as UnitName];
      const { cost } = rules.units[kind];
      const count = Math.floor((points * share) / cost);
      points -= count * cost;
      for (let left = count; left > 0; left -= MAX_MUSTER)
        this.plan.push({ type: 'muster', kind, zone, count: Math.min(left, MAX_MUSTER) });
    }
    return [];
  }
}
