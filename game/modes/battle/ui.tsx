import type { JSX } from 'preact';
import { UNIT_COUNT } from '../../../shared/modes/battle/mode.ts';
import { living } from '../../../shared/netcode/replication/snapshot.ts';
import { Team } from '../../../shared/rules/scale.ts';
import { playTick } from '../../../shared/state/snapshot.ts';
import { useRefresh } from '../../ui/app-state.ts';
import { ordersGroup } from '../../ui/commands/tiles.ts';
import { withValue } from '../../ui/fields.tsx';
import { Gauge } from '../../ui/hud/gauge.tsx';
import { hasMarched } from '../../ui/lessons/defence.ts';
import { clock, forDevice } from '../../ui/text.ts';
import type { HudContext, Lesson, ModeUi } from '../mode-ui.ts';

const UNIT_COUNTS = [256, 512, 1024, 2048, 4096, 6144, 8192, 10_240];

const LESSONS: Lesson[] = [
  {
    name: 'army',
    title: 'Take command',
    text: () =>
      `One army is yours. ${forDevice('Drag a box', 'Hold a finger down, and drag a box')} round some of it, or take them all.`,
    isDone: ({ selector }) => selector.units.length > 0,
    highlight: () => 'selectAll',
  },
  {
    name: 'charge',
    title: 'Charge!',
    text: () =>
      `${forDevice('Right click', 'Tap')} the ground to march, or an enemy to attack. Left idle, they rejoin their company.`,
    isDone: hasMarched,
  },
];

function Status({ commander }: HudContext): JSX.Element {
  useRefresh();
  const { snapshot } = commander.context.interpolated();
  const all = living(snapshot.units);
  const clans = all.filter((slot) => snapshot.units.team[slot] === Team.clans).length;
  const yours = (team: number): string => (team === commander.context.scheme() ? ' (you)' : '');
  return (
    <div class="panel gauges">
      <Gauge icon="clans" label={`Clans${yours(Team.clans)}`}>
        {clans}
      </Gauge>
      <Gauge icon="clock" label="Fought for">
        {clock(playTick(snapshot))}
      </Gauge>
      <Gauge icon="horde" label={`Horde${yours(Team.horde)}`}>
        {all.length - clans}
      </Gauge>
    </div>
  );
}

export const battle: ModeUi = {
  emblem: 'giant',
  choices: (settings) => [
    { name: UNIT_COUNT.name, label: 'Units', values: withValue(UNIT_COUNT.of(settings), UNIT_COUNTS) },
  ],
  Status,
  commandCard: (commander) => [ordersGroup(commander)],
  lessons: () => LESSONS,
};
