import { coopRules } from '../../../shared/modes/coop/rules.ts';
import { BuildingKind } from '../../../shared/rules/buildings.ts';
import { findBuilding } from '../../../shared/terrain/footprints.ts';
import type { Commander } from '../../input/commander.ts';
import { DEFENCE, WHEN_MET } from '../../ui/lessons/defence.ts';
import { forDevice } from '../../ui/text.ts';
import type { Lesson } from '../mode-ui.ts';

function factoryShortfall({ context, rules }: Commander): number {
  return rules.buildings[BuildingKind.factory].cost - context.interpolated().snapshot.match.money;
}

const factory: Lesson = {
  name: 'factory',
  title: 'The haggis factory',
  text: (commander) =>
    factoryShortfall(commander) > 0
      ? `It is what you are here for. Add a tower for each wave or two, and save ${commander.rules.buildings[BuildingKind.factory].cost} coins for it by wave 6.`
      : 'You can afford it now. Put it among your towers: once it stands, you lose if it falls.',
  isDone: ({ context }) => findBuilding(context.interpolated().snapshot.buildings, BuildingKind.factory) >= 0,
  highlight: (commander) =>
    factoryShortfall(commander) > 0 || commander.builder.kind !== null ? null : 'factory',
};

const holdOut: Lesson = {
  name: 'holdOut',
  title: 'Now hold the glen',
  text: ({ rules }) =>
    `Make ${coopRules(rules).quota} haggis and beat ${rules.waves.list.length} waves. ${forDevice('Point at', 'Hold')} a foe at the top to see what beats it, and select a tower to upgrade it. The Menu has a field guide.`,
};

export const COOP_LESSONS = [
  DEFENCE.select,
  DEFENCE.harvest,
  DEFENCE.build,
  DEFENCE.man,
  DEFENCE.backToWork,
  DEFENCE.recruit,
  ...WHEN_MET,
  factory,
  holdOut,
];
