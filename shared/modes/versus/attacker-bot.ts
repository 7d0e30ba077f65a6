import { slotsOf, type Survey } from '../../bots/survey.ts';
import { randomAt } from '../../netcode/random.ts';
import { MAX_MUSTER, type Command } from '../../protocol/commands.ts';
import { REGISTER_SLOTS } from '../../rules/scale.ts';
import { Activity, UnitKind, type UnitName } from '../../rules/units.ts';
import { incomeAt } from './rules.ts';
import { asVersus } from './state.ts';

/** The bot saves this many seconds of income for each attack, since towers would easily kill smaller groups. */
const SAVING_SECONDS = 45;

/** The shares of its points that an attack spends on each kind. What a share cannot buy goes to the next. */
const ARMIES: [kind: number, share: number][][] = [
  [
    [UnitKind.giant, 0.3],
    [UnitKind.trow, 0.35],
    [UnitKind.bogle, 0.5],
    [UnitKind.redcap, 1],
  ],
  [
    [UnitKind.nuckelavee, 0.7],
    [UnitKind.giant, 0.5],
    [UnitKind.trow, 0.6],
    [UnitKind.redcap, 1],
  ],
  [
    [UnitKind.giant, 0.2],
    [UnitKind.kelpie, 0.25],
    [UnitKind.trow, 0.3],
    [UnitKind.bogle, 0.7],
    [UnitKind.redcap, 1],
  ],
];

/** With more points than this for each free slot of the register, only the largest units are worth a slot. */
const RICH_POINTS_PER_SLOT = 22;
const HEAVY_ARMY: (typeof ARMIES)[number] = [
  [UnitKind.nuckelavee, 0.5],
  [UnitKind.giant, 0.6],
  [UnitKind.trow, 1],
];

/** Plays the horde: saves up, recruits at one spawn zone, and attacks with all its units together. */
export class AttackerBot {
  private plan: Extract<Command, { type: 'muster' }>[] = [];

  /** With `only`, it recruits no other kind. */
  constructor(private readonly only?: UnitName) {}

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
    for (const [kind, share] of this.only ? [[UnitKind[this.only], 1]] : mix) {
      const { cost } = rules.units[kind];
      const count = Math.floor((points * share) / cost);
      points -= count * cost;
      for (let left = count; left > 0; left -= MAX_MUSTER)
        this.plan.push({ type: 'muster', kind, zone, count: Math.min(left, MAX_MUSTER) });
    }
    return [];
  }
}
