import { living } from '../../../shared/netcode/replication/snapshot.ts';
import { forksOf } from '../../../shared/rules/building-stats.ts';
import { FIRST_FORK, UPGRADED } from '../../../shared/rules/choices/forks.ts';
import { NO_TARGET } from '../../../shared/rules/targets.ts';
import { Activity } from '../../../shared/rules/units.ts';
import type { Point } from '../../../shared/terrain/mesh.ts';
import type { Commander } from '../../input/commander.ts';
import type { Lesson } from '../../modes/mode-ui.ts';
import { forDevice } from '../text.ts';

const order = (): string => forDevice('Right click', 'Tap');
export const hasSelection = ({ selector }: Commander): boolean => selector.units.length > 0;

export function hasUnitDoing({ selector, context }: Commander, activity: number): boolean {
  return selector.own.some((slot) => context.interpolated().snapshot.units.activity[slot] === activity);
}

function towers({
  context,
  rules,
}: Commander): (Point & { isOwn: boolean; isFinished: boolean; isEmpty: boolean })[] {
  const { buildings } = context.interpolated().snapshot;
  return living(buildings)
    .filter((slot) => rules.buildings[buildings.kind[slot]].weapon)
    .map((slot) => ({
      x: buildings.x[slot],
      z: buildings.z[slot],
      isOwn: buildings.seat[slot] === context.seat,
      isFinished: buildings.percentBuilt[slot] === 100,
      isEmpty: buildings.crew[slot] === NO_TARGET,
    }));
}

const emptyTower = (commander: Commander): ReturnType<typeof towers>[number] | undefined =>
  towers(commander).find(({ isEmpty }) => isEmpty);

function firstUnitPosition({ selector, context }: Commander): Point | null {
  const { x, z } = context.interpolated();
  const slot = selector.own.at(0);
  return slot === undefined ? null : { x: x[slot], z: z[slot] };
}

export function nearestField(commander: Commander): Point | null {
  const from = firstUnitPosition(commander) ?? commander.camera.focus;
  const distanceTo = ({ x, z }: Point): number => Math.hypot(x - from.x, z - from.z);
  return (
    commander.context.interpolated().terrain.fields.toSorted((a, b) => distanceTo(a) - distanceTo(b))[0] ??
    null
  );
}

export const hasMarched = ({ sent }: Commander): boolean =>
  (['move', 'attack', 'attackMove'] as const).some((type) => sent.carriedOut.has(type));

const select: Lesson = {
  name: 'select',
  title: 'Gather your men',
  text: () =>
    forDevice(
      'Drag a box round your Scotsmen, or click one.',
      'Tap a Scotsman. A double tap takes them all.',
    ),
  isDone: hasSelection,
  highlight: () => 'selectAll',
  place: firstUnitPosition,
};

const harvest: Lesson = {
  name: 'harvest',
  title: 'Oats are money',
  text: (commander) =>
    hasSelection(commander)
      ? `${order()} a field of oats to harvest it. ${forDevice('The arrow keys look about.', 'Drag to look about.')}`
      : 'Select some men, to send them to the oats.',
  isDone: (commander) => hasUnitDoing(commander, Activity.harvesting),
  highlight: (commander) => (hasSelection(commander) ? null : 'selectAll'),
  place: nearestField,
};

const build: Lesson = {
  name: 'build',
  title: 'Raise a tower',
  text: ({ builder }) =>
    builder.kind === null
      ? 'The horde is on its way. Choose the neep slinger: it is cheap, and quick.'
      : `${forDevice('Click on', 'Put it on')} open ground near your bothy${forDevice('', ', and confirm')}. The ring is its range.`,
  isDone: (commander) => towers(commander).some(({ isOwn }) => isOwn),
  highlight: ({ builder }) => (builder.kind === null ? 'slinger' : null),
};

const man: Lesson = {
  name: 'man',
  title: 'Man the tower',
  text: (commander) =>
    emptyTower(commander)?.isFinished
      ? `${hasSelection(commander) ? `${order()} the tower` : `Select a man, and ${order().toLowerCase()} the tower`}. Neeps do not throw themselves.`
      : 'Let them finish it. A tower fires only with a man in it.',
  isDue: (commander) => emptyTower(commander) !== undefined,
  isDone: (commander) => hasUnitDoing(commander, Activity.manning),
  place: (commander) => emptyTower(commander) ?? null,
};

const backToWork: Lesson = {
  name: 'idle',
  title: 'Back to work',
  text: () => 'Builders stand about when they are done. Select them, and send them to the oats again.',
  isDue: (commander) => hasUnitDoing(commander, Activity.manning) && commander.selector.idle.length > 0,
  isDone: (commander) =>
    hasUnitDoing(commander, Activity.manning) && hasUnitDoing(commander, Activity.harvesting),
  highlight: (commander) => (hasSelection(commander) ? null : 'nextIdle'),
  place: nearestField,
};

const isRecruiting = ({ context }: Commander): boolean =>
  context.interpolated().snapshot.bySeat.recruits[context.seat] > 0;

const recruit: Lesson = {
  name: 'recruit',
  title: 'More hands',
  text: (commander) =>
    isRecruiting(commander)
      ? 'He is on his way out of the bothy.'
      : 'Recruit a Scotsman. Every tower needs one, and each field has work for six.',
  isDone: ({ sent }) => sent.carriedOut.has('recruit'),
  highlight: (commander) => (isRecruiting(commander) ? null : 'scotsman'),
};

const hordeIsNear = ({ context }: Commander): boolean => context.interpolated().snapshot.match.kills > 10;

const chieftain: Lesson = {
  name: 'defendingChieftain',
  title: 'Your Chieftain',
  text: (commander) =>
    commander.chieftain.isInHand
      ? 'Throw his haggis at a crowd. If he is felled, he soon returns.'
      : 'He is the one with the golden ring. Select him, and his abilities take the place of the buildings.',
  isDue: (commander) => hordeIsNear(commander) && commander.chieftain.slotOf() >= 0,
  isDone: ({ sent }) => sent.carriedOut.has('ability'),
  highlight: (commander) => (commander.chieftain.isInHand ? 'haggis' : 'selectChieftain'),
};

const levels = ({ context }: Commander): number[] => [...context.interpolated().snapshot.buildings.level];

const hasBothForks = ({ context, rules }: Commander, slot: number): boolean =>
  forksOf(rules, context.interpolated().snapshot.buildings.kind[slot]).every(
    (each) => !rules.effects.locked.includes(rules.forks[each].name),
  );

const fork: Lesson = {
  name: 'fork',
  title: 'One tower, two ways',
  text: ({ buildingOrders }) =>
    buildingOrders.forks.length > 0
      ? `${forDevice('Point at', 'Hold')} each to see what it answers, and look at what is coming. The choice is for good.`
      : 'An upgraded tower can become one of two others. Select it.',
  isDue: (commander) =>
    levels(commander).some((level, slot) => level === UPGRADED && hasBothForks(commander, slot)),
  isDone: (commander) => levels(commander).some((level) => level >= FIRST_FORK),
  highlight: ({ buildingOrders }) => (buildingOrders.forks.length > 0 ? 'firstFork' : null),
};

const prefer: Lesson = {
  name: 'prefer',
  title: 'Pick its targets',
  text: () => 'A tower shoots at the nearest foe, unless you say otherwise. A mortar does best on a crowd.',
  isDue: (commander) => commander.buildingOrders.towers.length > 0 && towers(commander).length > 3,
  isDone: ({ context }) => context.interpolated().snapshot.buildings.preference.some(Boolean),
  highlight: () => 'prefer',
};

/** Each of these waits until the player first meets what it is about. */
export const WHEN_MET = [chieftain, fork, prefer];

/** The lessons shared by every mode that has a base to defend. */
export const DEFENCE = { select, harvest, build, man, backToWork, recruit };
