import type { BotFactory } from '../../bots/bot.ts';
import { distance, nearestFirst, slotsOf } from '../../bots/survey.ts';
import { randomAt } from '../../netcode/random.ts';
import type { Command } from '../../protocol/commands.ts';
import { AbilityKind } from '../../rules/abilities.ts';
import { sideOf } from '../../rules/match.ts';
import { ticks } from '../../rules/scale.ts';
import { NO_TARGET, unitTarget } from '../../rules/targets.ts';
import { Activity, UnitKind } from '../../rules/units.ts';
import { playTick } from '../../state/snapshot.ts';
import { inSteps, type Point } from '../../terrain/mesh.ts';
import { combatPower, SkirmishSurvey, within, type Fighter } from './bot-survey.ts';
import { skirmishRules } from './rules.ts';
import { campOf, standingOf } from './state.ts';

/**
 * Units within `FIGHT_METRES` of a Chieftain count as part of his fight. He travels up to `HELP_METRES` to help an
 * ally.
 */
const FIGHT_METRES = 36;
const HELP_METRES = 75;
/** An enemy within this distance of the edge of its home is not chased. */
const HOME_MARGIN_METRES = 22;
/** Shares of full health: the Chieftain retreats below the first, and returns above the second. */
const [RETREAT_HEALTH, RETURN_HEALTH] = [0.35, 0.9];
/** He also retreats when his band falls below this share of its largest size. */
const RETREAT_BAND_SHARE = 0.4;
/** A band attacks a camp only with this many times the camp's combat power. */
const CAMP_POWER_RATIO = 1.5;
/** How long he flees from a stronger enemy before deciding again. */
const FLEE_TICKS = ticks(4);
/** A side gathers this far from the ring, from this long before the Nuckelavee spawns. */
const GATHER = { metres: 22, ticks: ticks(15) };
const chieftainHealth = ({ rules }: SkirmishSurvey): number => rules.units[UnitKind.chieftain].health;

type SurveyedCamp = SkirmishSurvey['camps'][number];
type Intent = { attack: Fighter } | { walk: Point };

/** Leads one band in a Skirmish, as a person with only the Chieftain selected would. */
export class ChieftainBot {
  private readonly side: number;
  /** He flees from enemies with more than this many times the combat power of his nearby allies. */
  private readonly maxPowerRatio: number;
  private isRecovering = false;
  private maxBandSize = 0;
  private fleesUntil = 0;
  private last: Intent | null = null;

  constructor(
    private readonly seat: number,
    private readonly seed: number,
    private readonly avoidsFights = false,
  ) {
    this.side = sideOf(seat);
    this.maxPowerRatio = avoidsFights ? 0 : 1.15 + 0.3 * randomAt(seed, seat);
  }

  think(survey: SkirmishSurvey): Command[] {
    const { chieftain: self, members } = survey.bands[this.seat];
    const { activity } = survey.snapshot.units;
    if (!self || activity[self.slot] === Activity.charging) return [];
    // The seat's previous player may have left followers holding a position.
    const recall: Command[] = this.last ? [] : [{ type: 'stop', units: slotsOf(members) }];
    const enemies = within(survey.members[1 - this.side], self, FIGHT_METRES).filter(
      (enemy) => !survey.isHome(enemy),
    );
    const intent = this.decide(survey, self, enemies);
    const isIdle = activity[self.slot] === Activity.none;
    return [...recall, ...this.order(self, intent, isIdle), ...this.abilities(survey, self, enemies, intent)];
  }

  private decide(survey: SkirmishSurvey, self: Fighter, enemies: Fighter[]): Intent {
    const { side } = this;
    const tick = playTick(survey.snapshot);
    const [home, theirs] = [survey.terrain.homes[side], survey.terrain.homes[1 - side]];
    const { length: members } = survey.bands[this.seat].members;
    this.maxBandSize = Math.max(members, this.maxBandSize);
    const isDepleted =
      members < this.maxBandSize * (this.isRecovering && survey.isHome(self) ? 1 : RETREAT_BAND_SHARE);
    this.isRecovering =
      isDepleted ||
      self.health < chieftainHealth(survey) * (this.isRecovering ? RETURN_HEALTH : RETREAT_HEALTH);
    // Otherwise two hurt bands would both go home, again and again.
    const weaker = enemies.find(
      (enemy) =>
        enemy.kind === UnitKind.chieftain &&
        enemy.health < Math.min(self.health, chieftainHealth(survey) * RETREAT_HEALTH),
    );
    if (weaker && !this.avoidsFights && !isDepleted) return { attack: weaker };
    const friends = within(survey.members[side], self, FIGHT_METRES + 10);
    if (combatPower(enemies) > this.maxPowerRatio * combatPower(friends)) this.fleesUntil = tick + FLEE_TICKS;
    if (this.isRecovering || tick < this.fleesUntil) return { walk: home };

    const exposed = survey
      .chieftains(1 - side)
      .filter((enemy) => !this.avoidsFights && distance(enemy, theirs) > theirs.metres + HOME_MARGIN_METRES);
    // An enemy who runs from the ring is not worth leaving it for.
    const ring = survey.camps.find(({ kind }) => kind === 'nuckelavee');
    const isHolding = ring?.monsters.length === 0 && distance(self, ring) < GATHER.metres;
    if (
      isHolding &&
      within(exposed, ring, GATHER.metres).length === 0 &&
      members > skirmishRules(survey.rules).maxFollowers / 2
    )
      return { walk: ring };
    const cost = (enemy: Fighter): number =>
      distance(enemy, self) + (20 * enemy.health) / chieftainHealth(survey);
    const nearby = within(exposed, self, FIGHT_METRES).sort((a, b) => cost(a) - cost(b))[0];
    if (nearby) return { attack: nearby };
    const allies = survey.chieftains(side).filter((ally) => ally !== self);
    const threat = nearestFirst(within(exposed, self, HELP_METRES), self).find(
      (enemy) => within(allies, enemy, FIGHT_METRES).length > 0,
    );
    if (threat) return { attack: threat };
    return this.chooseCamp(survey, self, allies) ?? this.regroup(survey, self, exposed);
  }

  /** Chooses a camp: the ring if the side is strong enough, and otherwise the nearest that is worth clearing. */
  private chooseCamp(survey: SkirmishSurvey, self: Fighter, allies: Fighter[]): Intent | null {
    const { maxFollowers, camps } = skirmishRules(survey.rules);
    const { members } = survey.bands[this.seat];
    const tick = playTick(survey.snapshot);
    const attack = ({ monsters }: SurveyedCamp): Intent => ({
      attack: nearestFirst(monsters, self)[0],
    });
    const beats = (group: Fighter[], { monsters }: SurveyedCamp): boolean =>
      monsters.length > 0 && combatPower(group) > combatPower(monsters) * CAMP_POWER_RATIO;
    const friends = within(survey.members[this.side], self, FIGHT_METRES);

    const begun = within(survey.camps, self, FIGHT_METRES).find(
      (camp) => camp.monsters.some(({ target }) => target !== NO_TARGET) && beats(friends, camp),
    );
    if (begun) return attack(begun);
    const isGrown = members.length > maxFollowers * 0.7;
    const ring = survey.camps.find(({ kind }) => kind === 'nuckelavee');
    if (ring && isGrown && campOf(survey.snapshot, ring.index).returnTick < tick + GATHER.ticks) {
      if (beats(friends, ring)) return attack(ring);
      const home = survey.terrain.homes[this.side];
      const share = GATHER.metres / distance(home, ring);
      if (combatPower(survey.members[this.side]) > combatPower(ring.monsters) * CAMP_POWER_RATIO)
        return { walk: { x: ring.x + (home.x - ring.x) * share, z: ring.z + (home.z - ring.z) * share } };
    }

    if (ring && isGrown && ring.monsters.length === 0) return { walk: ring };

    const isFull = members.length > maxFollowers - 2;
    const cost = (camp: SurveyedCamp): number =>
      distance(camp, self) * (1 + 0.3 * randomAt(this.seed + this.seat, camp.index)) +
      (!isFull && allies.some((ally) => distance(ally, camp) < distance(self, camp)) ? 45 : 0);
    const worthwhile = survey.camps.filter(
      (camp) =>
        (!isFull || camps[camp.kind].points > 0) &&
        beats(members, camp) &&
        combatPower(within(survey.members[1 - this.side], camp, FIGHT_METRES)) < combatPower(members),
    );
    const best = worthwhile.sort((a, b) => cost(a) - cost(b)).at(0);
    return best ? attack(best) : null;
  }

  /** With no camp to clear, a side gathers on its first healthy Chieftain, who attacks the nearest enemy. */
  private regroup(survey: SkirmishSurvey, self: Fighter, exposed: Fighter[]): Intent {
    const leader =
      survey.chieftains(this.side).find(({ health }) => health > chieftainHealth(survey) * RETREAT_HEALTH) ??
      self;
    if (distance(leader, self) > FIGHT_METRES / 2) return { walk: leader };
    const nearest = nearestFirst(exposed, leader).at(0);
    return nearest ? { attack: nearest } : { walk: survey.terrain.roads[this.side][2] };
  }

  /** The command for an intent, or none if the Chieftain is already following it. */
  private order(self: Fighter, intent: Intent, isIdle: boolean): Command[] {
    const { last } = this;
    const order = { units: [self.slot], queue: false };
    const isSame =
      'attack' in intent
        ? !isIdle && last && 'attack' in last && last.attack.slot === intent.attack.slot
        : last && 'walk' in last && distance(isIdle ? self : last.walk, intent.walk) < 5;
    if (isSame) return [];
    this.last = intent;
    return 'attack' in intent
      ? [{ type: 'attack', ...order, target: unitTarget(intent.attack.slot) }]
      : [{ type: 'move', ...order, ...inSteps(intent.walk) }];
  }

  private abilities(survey: SkirmishSurvey, self: Fighter, enemies: Fighter[], intent: Intent): Command[] {
    const { readyTicks } = standingOf(survey.snapshot, this.seat);
    const use = (ability: number, aim: Fighter): Command[] =>
      readyTicks[ability] > playTick(survey.snapshot)
        ? []
        : [{ type: 'ability', ability, ...inSteps(aim), target: unitTarget(aim.slot) }];
    const { abilities } = survey.rules;
    const [haggis, charge] = [abilities[AbilityKind.haggis], abilities[AbilityKind.charge]];
    const attacked = 'attack' in intent ? intent.attack : null;
    const monsters =
      survey.camps.find((camp) => attacked && camp.monsters.includes(attacked))?.monsters ?? [];
    const targets = within([...enemies, ...monsters], self, haggis.rangeMetres - 2);
    if (targets.length === 0) return [];
    const splashCounts = targets.map((candidate) => within(targets, candidate, haggis.radiusMetres).length);
    const isInDanger = self.health < chieftainHealth(survey) * 0.75 || within(enemies, self, 18).length > 5;
    return [
      ...use(AbilityKind.haggis, targets[splashCounts.indexOf(Math.max(...splashCounts))]),
      ...(isInDanger ? use(AbilityKind.warCry, self) : []),
      ...(attacked && distance(attacked, self) < charge.rangeMetres ? use(AbilityKind.charge, attacked) : []),
    ];
  }
}

export const skirmishBots: BotFactory = ({ settings, rules, terrain }) => {
  let survey: SkirmishSurvey | undefined;
  return (seat, style) => {
    const bot = new ChieftainBot(seat, settings.seed, style.avoidsFights);
    return {
      think(snapshot) {
        if (survey?.snapshot !== snapshot) survey = new SkirmishSurvey(rules, terrain, snapshot);
        return bot.think(survey);
      },
    };
  };
};
