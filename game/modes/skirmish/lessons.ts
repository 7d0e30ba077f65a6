import { skirmishRules } from '../../../shared/modes/skirmish/rules.ts';
import { campOf, standingOf } from '../../../shared/modes/skirmish/state.ts';
import { AbilityKind, type AbilityName } from '../../../shared/rules/abilities.ts';
import type { Point } from '../../../shared/terrain/mesh.ts';
import type { Commander } from '../../input/commander.ts';
import { hasMarched } from '../../ui/lessons/defence.ts';
import { forDevice } from '../../ui/text.ts';
import type { Lesson } from '../mode-ui.ts';

function nearestCamp({ context, chieftain }: Commander): Point | null {
  const { terrain, snapshot, x, z } = context.interpolated();
  const slot = chieftain.slotOf();
  if (slot < 0) return null;
  const distanceTo = (camp: Point): number => Math.hypot(camp.x - x[slot], camp.z - z[slot]);
  return (
    terrain.camps
      .filter((_, camp) => campOf(snapshot, camp).isOccupied)
      .sort((a, b) => distanceTo(a) - distanceTo(b))[0] ?? null
  );
}

const hasCleared = ({ context }: Commander): boolean =>
  standingOf(context.interpolated().snapshot, context.seat).cleared > 0;

const ability = (name: AbilityName, title: string, text: () => string): Lesson => ({
  name: `${name}Ability`,
  title,
  text,
  isDone: ({ context }) => context.chieftainOf(context.seat).readyTicks[AbilityKind[name]] > 0,
  highlight: ({ chieftain }) => (chieftain.ability === null ? name : null),
});

export const CHIEFTAIN_LESSONS: Lesson[] = [
  {
    name: 'lead',
    title: 'Lead on',
    text: () =>
      `${forDevice('Right click', 'Tap')} the ground. Your Chieftain goes there, and his men go with him.`,
    isDone: hasMarched,
  },
  {
    name: 'camp',
    title: 'Win followers',
    text: ({ rules }) =>
      `Fell every monster in a camp, and men will join you, up to ${skirmishRules(rules).maxFollowers}. Begin with the nearest.`,
    isDone: hasCleared,
    place: nearestCamp,
  },
  ability(
    'haggis',
    'Haggis away',
    () => `Choose the haggis, and ${forDevice('click', 'tap')} where a crowd will be when it lands.`,
  ),
  ability(
    'charge',
    'Run them down',
    () =>
      `Choose the charge, and ${forDevice('click', 'tap')} a foe. It is how you catch a Chieftain who flees.`,
  ),
  ability(
    'warCry',
    'Give tongue',
    () => 'The war cry mends your band and quickens it, to win a fight or to leave one.',
  ),
  {
    name: 'fellChieftains',
    title: 'Now go for their Chieftains',
    text: () =>
      'Each one felled scores. Foes stand on barbed red rings. Nobody can hurt you among your own tents.',
  },
];
