import { chieftainIn } from '../modes/mode.ts';
import type { Command } from '../protocol/commands.ts';
import { AbilityKind } from '../rules/abilities.ts';
import { unitTarget } from '../rules/targets.ts';
import { Activity, UnitKind } from '../rules/units.ts';
import { playTick } from '../state/snapshot.ts';
import { inSteps } from '../terrain/mesh.ts';
import { distance, MIDDLE, nearestFirst, type SeenEntity, type Survey } from './survey.ts';

/** He keeps within this distance of the middle, unless he is after a heavy creature with few others about it. */
const POST_METRES = 24;
const SALLY = { metres: 62, maxEscort: 14 };
/** He goes home with less than this share of his health. */
const RETREAT_HEALTH = 0.4;
/** Of a large crowd, only so many are considered as the haggis's target. */
const MAX_AIMS = 24;

/** What he leaves his post for. `stragglers` adds the last few of any kind, since a thrower may stand where no tower can hit it. */
type Pursuit = 'nothing' | 'giants' | 'stragglers';

function preyOf(survey: Survey, pursuit: Pursuit): SeenEntity[] {
  if (pursuit === 'nothing') return [];
  if (pursuit === 'stragglers' && survey.horde.length <= SALLY.maxEscort) return survey.horde;
  return survey.hordeNear(MIDDLE, SALLY.metres).filter(({ kind }) => kind === UnitKind.giant);
}

/** Commands a defender's Chieftain, and takes him out of `survey.free`. */
export function leadChieftain(survey: Survey, pursuit: Pursuit): Command[] {
  const { context, snapshot, rules, seat } = survey;
  const { chieftain, readyTicks } = chieftainIn(context.mode, snapshot, seat);
  const self = survey.free.find(({ slot }) => slot === chieftain);
  if (!self) return [];
  const order = { units: survey.take([self]), queue: false };
  if (survey.is(self, Activity.charging)) return [];
  const use = (ability: number, aim: SeenEntity): Command[] =>
    readyTicks[ability] > playTick(snapshot)
      ? []
      : [{ type: 'ability', ability, ...inSteps(aim), target: unitTarget(aim.slot) }];
  const haggis = rules.abilities[AbilityKind.haggis];
  const near = survey.hordeNear(self, haggis.rangeMetres - 2);
  const aims = near.filter((_, index) => index % Math.ceil(near.length / MAX_AIMS) === 0);
  const crowds = aims.map((aim) => aims.filter((each) => distance(each, aim) < haggis.radiusMetres).length);
  const thickest = aims[crowds.indexOf(Math.max(...crowds))];
  const abilities = [
    ...(near.length > 2 ? use(AbilityKind.haggis, thickest) : []),
    ...(near.length > 9 ? use(AbilityKind.warCry, self) : []),
  ];

  const isFit = snapshot.units.health[self.slot] > rules.units[UnitKind.chieftain].health * RETREAT_HEALTH;
  const prey = nearestFirst(isFit ? preyOf(survey, pursuit) : [], self).find(
    (each) => survey.hordeNear(each, 24).length <= SALLY.maxEscort,
  );
  if (prey) {
    const charge = use(AbilityKind.charge, prey);
    return [
      ...abilities,
      ...(charge.length > 0
        ? charge
        : [{ type: 'attack', ...order, target: unitTarget(prey.slot) } as const]),
    ];
  }
  const post = { x: MIDDLE.x + (seat % 2 === 0 ? -7 : 7), z: MIDDLE.z + 6 };
  const isAstray = distance(self, MIDDLE) > (isFit ? POST_METRES : POST_METRES / 2);
  return [...(isAstray ? [{ type: 'move', ...order, ...inSteps(post) } as const] : []), ...abilities];
}
