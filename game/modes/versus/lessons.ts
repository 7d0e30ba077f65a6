import { DEFENCE } from '../../ui/lessons/defence.ts';
import { forDevice } from '../../ui/text.ts';
import type { Lesson } from '../mode-ui.ts';

const lastStand: Lesson = {
  name: 'lastStand',
  title: 'Every second counts',
  text: () =>
    'The factory will fall in the end. Spend all you have, keep it standing, and then you swap sides.',
};

export const DEFENCE_LESSONS = [DEFENCE.select, DEFENCE.build, DEFENCE.man, DEFENCE.harvest, lastStand];

export const ATTACK_LESSONS: Lesson[] = [
  {
    name: 'muster',
    title: 'Raise the horde',
    text: () =>
      `${forDevice('Click', 'Tap')} a creature to recruit it. Your points come by the second, ever faster.`,
    isDone: ({ sent }) => sent.carriedOut.has('muster'),
    highlight: () => 'redcap',
  },
  {
    name: 'zone',
    title: 'Pick your way in',
    text: () => 'Recruits appear at one spawn zone. Try another, and come where the towers are not.',
    isDone: ({ recruiter }) => recruiter.zone > 0,
    highlight: () => 'nextZone',
  },
  {
    name: 'raid',
    title: 'Go for the haggis',
    text: () =>
      'Gather a crowd, and sound the raid: all who stand idle march on the factory once the head start is over.',
    isDone: ({ sent }) => sent.carriedOut.has('raid'),
    highlight: () => 'raid',
  },
];
