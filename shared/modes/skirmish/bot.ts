import type { BotFactory } from '../../bots/bot.ts';
import { apart, nearestFirst, slotsOf } from '../../bots/survey.ts';
import { randomAt } from '../../netcode/random.ts';
import type { Command } from '../../protocol/commands.ts';
import { AbilityKind } from '../../rules/abilities.ts';
import { sideOf } from '../../rules/match.ts';
import { ticks } from '../../rules/scale.ts';
import { NO_TARGET, unitTarget } from '../../rules/targets.ts';
import { Activity, UnitKind } from '../../rules/units.ts';
import { playTick } from '../../state/snapshot.ts';
import { inSteps, type Point } from '../../terrain/mesh.ts';
import { might, SkirmishSurvey, within, type Fighter } from './bot-survey.ts';
import { CampKind, skirmishRules } from './rules.ts';
import { campOf, standingOf } from './state.ts';

/** Those this near to a Chieftain are in his fight, and he goes this far to join a friend's. */
const FIGHT_METRES = 36;
const HELP_METRES = 75;
/** Nobody is followed nearer to the edge of their home than this. */
const RESPECT_METRES = 22;
/** Shares of his full health: he goes home below the first, and sets out again above the second. */
const [HURT, MENDED] = [0.35, 0.9];
/** He also goes home when his band is down to this share of the most that it has been. */
const SHORT = 0.4;
/** How many times its own might a band brings against a camp. */
const CAMP_ODDS = 1.5;
/** How long he runs from a stronger foe before he thinks again. */
const FLIGHT_TICKS = ticks(4);
/** A side gathers this far from the ring, from this long before the Nuckelavee comes. */
const GATHER = { metres: 22, ticks: ticks(15) };
const chieftainHealth = ({ rules }: SkirmishSurvey): number => rules.units[UnitKind.chieftain].health;

type Intent = { attack: Fighter } | { walk: Point };

/** Leads one band in a Skirmish, as a person with only the Chieftain selected would. */
export class ChieftainBot {
  private readonly side: number;
  /** He stands against foes of up to this many times his side's might. */
  private readonly nerve: number;
  private isMending = false;
  private mostMen = 0;
  private fleesUntil = 0;
  private last: Intent | null = null;

  constructor(
    private readonly seat: number,
    private readonly seed: number,
  ) {
    this.side = sideOf(seat);
    this.nerve = 1.15 + 0.3 * randomAt(seed, seat);
  }

  think(survey: SkirmishSurvey): Command[] {
    const { chieftain: self, men } = survey.bands[this.seat];
    const { activity } = survey.snapshot.units;
    if (!self || activity[self.slot] === Activity.charging) return [];
    // Whoever had the seat before may have left followers posted somewhere.
    const recall: Command[] = this.last ? [] : [{ type: 'stop', units: slotsOf(men) }];
    const foes = within(survey.men[1 - this.side], self, FIGHT_METRES).filter((foe) => !survey.isHome(foe));
    const intent = this.decide(survey, self, foes);
    const isIdle = activity[self.slot] === Activity.none;
    return [...recall, ...this.order(self, intent, isIdle), ...this.abilities(survey, self, foes, intent)];
  }

  private decide(survey: SkirmishSurvey, self: Fighter, foes: Fighter[]): Intent {
    const { side } = this;
    const tick = playTick(survey.snapshot);
    const [home, theirs] = [survey.terrain.homes[side], survey.terrain.homes[1 - side]];
    const { length: men } = survey.bands[this.seat].men;
    this.mostMen = Math.max(men, this.mostMen);
    const isShort = men < this.mostMen * (this.isMending && survey.isHome(self) ? 1 : SHORT);
    this.isMending = isShort || self.health < chieftainHealth(survey) * (this.isMending ? MENDED : HURT);
    const friends = within(survey.men[side], self, FIGHT_METRES + 10);
    if (might(foes) > this.nerve * might(friends)) this.fleesUntil = tick + FLIGHT_TICKS;
    if (this.isMending || tick < this.fleesUntil) return { walk: home };

    const abroad = survey
      .chieftains(1 - side)
      .filter((foe) => apart(foe, theirs) > theirs.metres + RESPECT_METRES);
    const cost = (foe: Fighter): number => apart(foe, self) + (20 * foe.health) / chieftainHealth(survey);
    const rival = within(abroad, self, FIGHT_METRES).sort((a, b) => cost(a) - cost(b))[0];
    if (rival) return { attack: rival };
    const allies = survey.chieftains(side).filter((ally) => ally !== self);
    const pressing = nearestFirst(within(abroad, self, HELP_METRES), self).find(
      (foe) => within(allies, foe, FIGHT_METRES).length > 0,
    );
    if (pressing) return { attack: pressing };
    return this.seek(survey, self, allies) ?? this.hunt(survey, self, abroad);
  }

  /** The camp to make for: the ring when the side is fit for it, and else the nearest that is worth having. */
  private seek(survey: SkirmishSurvey, self: Fighter, allies: Fighter[]): Intent | null {
    const { men } = survey.bands[this.seat];
    const tick = playTick(survey.snapshot);
    const attack = ({ monsters }: SkirmishSurvey['camps'][number]): Intent => ({
      attack: nearestFirst(monsters, self)[0],
    });
    const beats = (group: Fighter[], { monsters }: SkirmishSurvey['camps'][number]): boolean =>
      monsters.length > 0 && might(group) > might(monsters) * CAMP_ODDS;
    const friends = within(survey.men[this.side], self, FIGHT_METRES);

    const begun = within(survey.camps, self, FIGHT_METRES).find(
      (camp) => camp.monsters.some(({ target }) => target !== NO_TARGET) && beats(friends, camp),
    );
    if (begun) return attack(begun);
    const isGrown = men.length > skirmishRules(survey.rules).mostFollowers * 0.7;
    const ring = survey.camps.find(({ kind }) => kind === CampKind.nuckelavee);
    if (ring && isGrown && campOf(survey.snapshot, ring.index).returnTick < tick + GATHER.ticks) {
      if (beats(friends, ring)) return attack(ring);
      const home = survey.terrain.homes[this.side];
      const share = GATHER.metres / apart(home, ring);
      if (might(survey.men[this.side]) > might(ring.monsters) * CAMP_ODDS)
        return { walk: { x: ring.x + (home.x - ring.x) * share, z: ring.z + (home.z - ring.z) * share } };
    }

    const isFull = men.length > skirmishRules(survey.rules).mostFollowers - 2;
    const cost = (camp: SkirmishSurvey['camps'][number]): number =>
      apart(camp, self) * (1 + 0.3 * randomAt(this.seed + this.seat, camp.index)) +
      (!isFull && allies.some((ally) => apart(ally, camp) < apart(self, camp)) ? 45 : 0);
    const worthwhile = survey.camps.filter(
      (camp) =>
        (!isFull || skirmishRules(survey.rules).camps[camp.kind].points > 0) &&
        beats(men, camp) &&
        might(within(survey.men[1 - this.side], camp, FIGHT_METRES)) < might(men),
    );
    const best = worthwhile.sort((a, b) => cost(a) - cost(b)).at(0);
    return best ? attack(best) : null;
  }

  /** With nothing to clear, a side keeps together behind its first Chieftain, who goes after the nearest foe. */
  private hunt(survey: SkirmishSurvey, self: Fighter, abroad: Fighter[]): Intent {
    const leader =
      survey.chieftains(this.side).find(({ health }) => health > chieftainHealth(survey) * HURT) ?? self;
    if (apart(leader, self) > FIGHT_METRES / 2) return { walk: leader };
    const prey = nearestFirst(abroad, leader).at(0);
    return prey ? { attack: prey } : { walk: survey.terrain.roads[this.side][2] };
  }

  /** Nothing, if he is already doing it. */
  private order(self: Fighter, intent: Intent, isIdle: boolean): Command[] {
    const { last } = this;
    const order = { units: [self.slot], queue: false };
    const isSame =
      'attack' in intent
        ? !isIdle && last && 'attack' in last && last.attack.slot === intent.attack.slot
        : last && 'walk' in last && apart(isIdle ? self : last.walk, intent.walk) < 5;
    if (isSame) return [];
    this.last = intent;
    return 'attack' in intent
      ? [{ type: 'attack', ...order, target: unitTarget(intent.attack.slot) }]
      : [{ type: 'move', ...order, ...inSteps(intent.walk) }];
  }

  private abilities(survey: SkirmishSurvey, self: Fighter, foes: Fighter[], intent: Intent): Command[] {
    const { readyTicks } = standingOf(survey.snapshot, this.seat);
    const use = (ability: number, aim: Fighter): Command[] =>
      readyTicks[ability] > playTick(survey.snapshot)
        ? []
        : [{ type: 'ability', ability, ...inSteps(aim), target: unitTarget(aim.slot) }];
    const [haggis, charge] = [
      survey.rules.abilities[AbilityKind.haggis],
      survey.rules.abilities[AbilityKind.charge],
    ];
    const quarry = 'attack' in intent ? intent.attack : null;
    const monsters = survey.camps.find((camp) => quarry && camp.monsters.includes(quarry))?.monsters ?? [];
    const marks = within([...foes, ...monsters], self, haggis.rangeMetres - 2);
    if (marks.length === 0) return [];
    const crowd = marks.map((mark) => within(marks, mark, haggis.radiusMetres).length);
    const isPressed = self.health < chieftainHealth(survey) * 0.75 || within(foes, self, 18).length > 5;
    return [
      ...use(AbilityKind.haggis, marks[crowd.indexOf(Math.max(...crowd))]),
      ...(isPressed ? use(AbilityKind.warCry, self) : []),
      ...(quarry && apart(quarry, self) < charge.rangeMetres ? use(AbilityKind.charge, quarry) : []),
    ];
  }
}

export const skirmishBots: BotFactory = ({ settings, rules, terrain }) => {
  let survey: SkirmishSurvey | undefined;
  return (seat) => {
    const bot = new ChieftainBot(seat, settings.seed);
    return {
      think(snapshot) {
        if (survey?.snapshot !== snapshot) survey = new SkirmishSurvey(rules, terrain, snapshot);
        return bot.think(survey);
      },
    };
  };
};
