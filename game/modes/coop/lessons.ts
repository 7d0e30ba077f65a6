import { coopRules } from '../../../shared/modes/coop/rules.ts';
import { BuildingKind } from '../../../shared/rules/buildings.ts';
import { Activity } from '../../../shared/rules/units.ts';
import { findBuilding } from '../../../shared/terrain/footprints.ts';
import type { Commander } from '../../input/commander.ts';
import { DEFENCE, hasSelection, hasUnitDoing, nearestField, WHEN_MET } from '../../ui/lessons/defence.ts';
import { forDevice } from '../../ui/text.ts';
import type { Lesson } from '../mode-ui.ts';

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
  backToWork,
  recruit,
  ...WHEN_MET,
  factory,
  holdOut,
];
