import { living } from '../../../shared/netcode/replication/snapshot.ts';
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

/** The lessons shared by every mode that has a base to defend. */
export const DEFENCE = { select, harvest, build, man };
