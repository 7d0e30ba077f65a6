import { START } from '../../../shared/modes/siege/rules.ts';
import { asSiege, Phase } from '../../../shared/modes/siege/state.ts';
import type { MatchSettings } from '../../../shared/rules/settings.ts';
import type { Commander } from '../../input/commander.ts';
import { DEFENCE, WHEN_MET } from '../../ui/lessons/defence.ts';
import { forDevice } from '../../ui/text.ts';
import type { Lesson } from '../mode-ui.ts';

const matchOf = ({ context }: Commander): ReturnType<typeof asSiege>['match'] =>
  asSiege(context.interpolated().snapshot).match;

function owns({ context, rules }: Commander, isWanted: (wall: boolean) => boolean): boolean {
  const { alive, seat, kind } = context.interpolated().snapshot.buildings;
  return alive.some(
    (isAlive, slot) => isAlive && seat[slot] === context.seat && isWanted(rules.buildings[kind[slot]].wall),
  );
}

const wall: Lesson = {
  name: 'siegeWall',
  title: 'Ring it with stone',
  text: ({ builder }) =>
    builder.kind === null
      ? 'Each night brings three times the last. Choose the dyke, and wall the factory in.'
      : `Drag out a line${forDevice(', with Shift for more', ', and confirm')}. Where a ring closes, it gets a gate.`,
  isDue: ({ rules }) => rules.effects.allowsWalls,
  isDone: (commander) => owns(commander, (isWall) => isWall),
  highlight: ({ builder }) => (builder.kind === null ? 'dyke' : null),
};

const upgrade: Lesson = {
  name: 'siegeUpgrade',
  title: 'Spend it all',
  text: ({ selector }) =>
    selector.buildings.length > 1
      ? 'Now upgrade as many as the purse allows.'
      : 'This fort needs all the help that it can get. Select all the towers.',
  isDone: ({ context }) => context.interpolated().snapshot.buildings.level.some(Boolean),
  highlight: ({ selector }) => (selector.buildings.length > 1 ? 'upgrade' : 'selectTowers'),
};

const mend: Lesson = {
  name: 'siegeMend',
  title: 'Mend the walls',
  text: () => 'The horde breaks the weakest stone. Send men to mend, and again after a breach to fill it.',
  isDue: (commander) =>
    commander.rules.effects.allowsWalls &&
    matchOf(commander).phase === Phase.night &&
    matchOf(commander).kills > 50,
  isDone: ({ sent }) => sent.carriedOut.has('mendAll'),
  highlight: () => 'mendAll',
};

const tower: Lesson = {
  ...DEFENCE.build,
  text: ({ builder }) =>
    builder.kind === null
      ? 'Choose the porridge mortar: one pot scalds a crowd.'
      : `${forDevice('Click on', 'Put it on')} open ground near the factory${forDevice('', ', and confirm')}. The ring is its range.`,
  highlight: ({ builder }) => (builder.kind === null ? 'mortar' : null),
};

const FIRST_DAY = [DEFENCE.select, DEFENCE.harvest, tower, DEFENCE.man, wall, mend, ...WHEN_MET];
const LAST_NIGHT = [upgrade, mend, ...WHEN_MET];

/** A match that starts on the last night has no time for the basics. */
export const siegeLessons = (settings: MatchSettings): Lesson[] =>
  START.of(settings) === 'last' ? LAST_NIGHT : FIRST_DAY;
