import { living } from '../../../shared/state/snapshot.ts';
import { BuildingKind, BUILDINGS } from '../../../shared/rules/buildings.ts';
import { NO_TARGET } from '../../../shared/rules/targets.ts';
import { Activity } from '../../../shared/rules/units.ts';
import { COOP, WAVES } from '../../../shared/rules/waves.ts';
import { findBuilding } from '../../../shared/terrain/footprints.ts';
import type { Point } from '../../../shared/terrain/mesh.ts';
import type { Commander } from '../../input/commander.ts';
import { forDevice } from '../words.ts';
import type { Lesson } from '../../modes/mode-ui.ts';

const order = (): string => forDevice('Right click', 'Tap');
const holdsMen = ({ selector }: Commander): boolean => selector.units.length > 0;

function isAnyone({ selector, context }: Commander, activity: number): boolean {
  return selector.own.some((slot) => context.interpolated().snapshot.units.activity[slot] === activity);
}

function towers({
  context,
}: Commander): (Point & { isOwn: boolean; isFinished: boolean; isEmpty: boolean })[] {
  const { buildings } = context.interpolated().snapshot;
  return living(buildings)
    .filter((slot) => BUILDINGS[buildings.kind[slot]].weapon)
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

function firstMan({ selector, context }: Commander): Point | null {
  const { x, z } = context.interpolated();
  const slot = selector.own.at(0);
  return slot === undefined ? null : { x: x[slot], z: z[slot] };
}

function nearestField(commander: Commander): Point | null {
  const from = firstMan(commander) ?? commander.camera.focus;
  const away = ({ x, z }: Point): number => Math.hypot(x - from.x, z - from.z);
  return commander.context.interpolated().terrain.fields.toSorted((a, b) => away(a) - away(b))[0] ?? null;
}

const select: Lesson = {
  name: 'select',
  title: 'Gather your men',
  words: () =>
    forDevice(
      'Drag a box round your Scotsmen, or click one.',
      'Tap a Scotsman. A double tap takes them all.',
    ),
  isDone: holdsMen,
  lights: () => 'selectAll',
  place: firstMan,
};

const harvest: Lesson = {
  name: 'harvest',
  title: 'Oats are money',
  words: (commander) =>
    holdsMen(commander)
      ? `${order()} a field of oats to harvest it. ${forDevice('The arrow keys look about.', 'Drag to look about.')}`
      : 'Select some men, to send them to the oats.',
  isDone: (commander) => commander.sentTypes.has('harvest') || isAnyone(commander, Activity.harvesting),
  lights: (commander) => (holdsMen(commander) ? null : 'selectAll'),
  place: nearestField,
};

const build: Lesson = {
  name: 'build',
  title: 'Raise a tower',
  words: ({ builder }) =>
    builder.kind === null
      ? 'The horde is on its way. Choose the neep slinger: it is cheap, and quick.'
      : `${forDevice('Click on', 'Put it on')} open ground near your bothy${forDevice('', ', and confirm')}. The ring is its range.`,
  isDone: (commander) => towers(commander).some(({ isOwn }) => isOwn),
  lights: ({ builder }) => (builder.kind === null ? 'slinger' : null),
};

const man: Lesson = {
  name: 'man',
  title: 'Man the tower',
  words: (commander) =>
    emptyTower(commander)?.isFinished
      ? `${holdsMen(commander) ? `${order()} the tower` : `Select a man, and ${order().toLowerCase()} the tower`}. Neeps do not throw themselves.`
      : 'Let them finish it. A tower fires only with a man in it.',
  isDue: (commander) => emptyTower(commander) !== undefined,
  isDone: (commander) => commander.sentTypes.has('man') || isAnyone(commander, Activity.manning),
  place: (commander) => emptyTower(commander) ?? null,
};

const backToWork: Lesson = {
  name: 'idle',
  title: 'Back to work',
  words: () => 'Builders stand about when they are done. Select them, and send them to the oats again.',
  isDue: (commander) => isAnyone(commander, Activity.manning) && commander.selector.idle.length > 0,
  isDone: (commander) => isAnyone(commander, Activity.manning) && isAnyone(commander, Activity.harvesting),
  lights: (commander) => (holdsMen(commander) ? null : 'nextIdle'),
  place: nearestField,
};

const recruit: Lesson = {
  name: 'recruit',
  title: 'More hands',
  words: () => 'Recruit a Scotsman. Every tower needs one, and each field has work for six.',
  isDone: ({ sentTypes }) => sentTypes.has('recruit'),
  lights: () => 'scotsman',
};

function lacksForFactory({ context }: Commander): number {
  return BUILDINGS[BuildingKind.factory].cost - context.interpolated().snapshot.match.money;
}

const factory: Lesson = {
  name: 'factory',
  title: 'The haggis factory',
  words: (commander) =>
    lacksForFactory(commander) > 0
      ? `It is what you are here for. Add a tower for each wave or two, and save ${BUILDINGS[BuildingKind.factory].cost} coins for it by wave 6.`
      : 'You can afford it now. Put it among your towers: once it stands, you lose if it falls.',
  isDone: ({ context }) => findBuilding(context.interpolated().snapshot.buildings, BuildingKind.factory) >= 0,
  lights: (commander) =>
    lacksForFactory(commander) > 0 || commander.builder.kind !== null ? null : 'factory',
};

const holdOut: Lesson = {
  name: 'holdOut',
  title: 'Now hold the glen',
  words: () =>
    `Make ${COOP.quota} haggis and beat ${WAVES.length} waves. ${forDevice('Point at', 'Hold')} a foe at the top to see what beats it, and select a tower to upgrade it.`,
};

const lastStand: Lesson = {
  name: 'lastStand',
  title: 'Every second counts',
  words: () =>
    'The factory will fall in the end. Spend all you have, keep it standing, and then you swap sides.',
};

export const COOP_LESSONS = [select, harvest, build, man, backToWork, recruit, factory, holdOut];
export const DEFENCE_LESSONS = [select, build, man, harvest, lastStand];
