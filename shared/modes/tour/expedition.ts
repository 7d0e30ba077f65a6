import { leadChieftain } from '../../bots/defending-chieftain.ts';
import { distance, MIDDLE, nearestFirst, slotsOf, type SeenEntity, type Survey } from '../../bots/survey.ts';
import type { Command } from '../../protocol/commands.ts';
import { ticks } from '../../rules/scale.ts';
import { Activity, UnitKind } from '../../rules/units.ts';
import { wavesIn } from '../../state/waves.ts';
import { inSteps, type Point } from '../../terrain/mesh.ts';
import type { Goal } from './mission.ts';

const ORDER_EVERY_TICKS = ticks(2);
/** The whole team's men on foot: how many escort a cart, how many a lair is attacked with, and how few turn back. */
const [ESCORTS, ATTACKERS, SURVIVORS] = [14, 24, 9];
/** How many of the team's men stay behind to build. */
const BUILDERS = 4;

/** Leads a bot's men out of the fort: beside a cart, or against a lair. */
export class Expedition {
  private isAttacking = false;
  private orderedTick = -Infinity;

  /** Null while nobody is out. Otherwise it takes the party and the Chieftain out of `survey.free`. */
  think(survey: Survey, goal: Goal): Command[] | null {
    const onFoot = survey.clans.filter(
      (unit) => survey.rules.units[unit.kind].weapon && !survey.is(unit, Activity.manning),
    );
    const [cart] = survey.clans.filter(({ kind }) => kind === UnitKind.cart);
    if (cart) return this.march(survey, onFoot, cart, Math.min(ESCORTS, onFoot.length - BUILDERS));
    if (goal.type !== 'lairs' || wavesIn(survey.snapshot).wave < goal.openWave) return null;
    const [lair] = nearestFirst(
      survey.horde.filter(({ kind }) => kind === UnitKind.lair),
      MIDDLE,
    );
    this.isAttacking = onFoot.length >= (this.isAttacking ? SURVIVORS : ATTACKERS);
    return lair && this.isAttacking ? this.march(survey, onFoot, lair, onFoot.length - BUILDERS) : null;
  }

  private march(survey: Survey, onFoot: SeenEntity[], to: Point, count: number): Command[] {
    const isChieftain = ({ kind }: SeenEntity): boolean => kind === UnitKind.chieftain;
    const men = nearestFirst(
      onFoot.filter((unit) => !isChieftain(unit)),
      to,
    ).slice(0, Math.max(1, count));
    const wanted = slotsOf([...men, ...onFoot.filter(isChieftain)]);
    const party = survey.free.filter(({ slot }) => wanted.includes(slot));
    const abilities = leadChieftain(survey, 'nothing').filter(({ type }) => type === 'ability');
    survey.take(party);
    const units = slotsOf(party.filter((unit) => distance(unit, to) > 5));
    if (units.length === 0 || survey.snapshot.tick - this.orderedTick < ORDER_EVERY_TICKS) return abilities;
    this.orderedTick = survey.snapshot.tick;
    return [{ type: 'attackMove', units, queue: false, ...inSteps(to) }, ...abilities];
  }
}
