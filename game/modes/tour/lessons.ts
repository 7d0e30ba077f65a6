import type { Mission } from '../../../shared/modes/tour/mission.ts';
import { BuildingKind } from '../../../shared/rules/buildings.ts';
import { LANDS } from '../../../shared/rules/lands/lands.ts';
import { findBuilding } from '../../../shared/terrain/footprints.ts';
import type { Commander } from '../../input/commander.ts';
import { DEFENCE, WHEN_MET } from '../../ui/lessons/defence.ts';
import type { Lesson } from '../mode-ui.ts';
import { goalText } from './text.ts';

const factory: Lesson = {
  name: 'tourFactory',
  title: 'The haggis factory',
  text: ({ rules }) =>
    `It costs ${rules.buildings[BuildingKind.factory].cost} coins, and then pays for itself. Put it in the middle, with several men to raise it, and towers around it.`,
  isDone: ({ context }) => findBuilding(context.interpolated().snapshot.buildings, BuildingKind.factory) >= 0,
  highlight: ({ builder }) => (builder.kind === null ? 'factory' : null),
};

const upgrade: Lesson = {
  name: 'tourUpgrade',
  title: 'Better, not more',
  text: () =>
    'An upgraded tower shoots faster and farther, and needs no second man. Select one, and upgrade it.',
  isDue: ({ context }) => context.interpolated().snapshot.match.kills > 20,
  isDone: ({ context }) => context.interpolated().snapshot.buildings.level.some(Boolean),
  highlight: ({ buildingOrders }) => (buildingOrders.upgradable.length > 0 ? 'upgrade' : null),
};

const [chieftain, ...LATER] = WHEN_MET;
const TAUGHT: Record<NonNullable<Mission['teaches']>, Lesson[]> = {
  towers: [DEFENCE.select, DEFENCE.harvest, DEFENCE.build, DEFENCE.man, DEFENCE.backToWork, DEFENCE.recruit],
  factory: [factory, upgrade],
  chieftain: [chieftain],
};

/** What the mission asks for, and what its land's ground does. */
const briefingOf = (mission: Mission): Lesson => ({
  name: `tour ${mission.name}`,
  title: mission.title,
  text: () => `${goalText(mission)}. ${LANDS[mission.land].ground}`,
  place: ({ context }: Commander) => context.interpolated().terrain.tracks.at(0)?.[0] ?? null,
});

export const lessonsOf = (mission: Mission): Lesson[] =>
  mission.teaches
    ? [...TAUGHT[mission.teaches], briefingOf(mission)]
    : [briefingOf(mission), chieftain, ...LATER];
