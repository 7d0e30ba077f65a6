import type { JSX } from 'preact';
import { living, playTick } from '../../../shared/state/snapshot.ts';
import { Team } from '../../../shared/rules/scale.ts';
import { useRefresh } from '../../ui/refresh.ts';
import { clock, forDevice } from '../../ui/words.ts';
import type { ModeUi, Lesson, HudContext } from '../mode-ui.ts';
import { Gauge } from '../../ui/hud/gauge.tsx';
import { orders } from '../../ui/commands/tiles.ts';

const LESSONS: Lesson[] = [
  {
    name: 'army',
    title: 'Take command',
    words: () =>
      `One army is yours. ${forDevice('Drag a box', 'Hold a finger down, and drag a box')} round some of it, or take them all.`,
    isDone: ({ selector }) => selector.units.length > 0,
    lights: () => 'selectAll',
  },
  {
    name: 'charge',
    title: 'Charge!',
    words: () =>
      `${forDevice('Right click', 'Tap')} the ground to march, or an enemy to attack. Left idle, they rejoin their company.`,
    isDone: ({ sentTypes }) =>
      sentTypes.has('move') || sentTypes.has('attack') || sentTypes.has('attackMove'),
  },
];

function Status({ commander }: HudContext): JSX.Element {
  useRefresh();
  const { snapshot } = commander.context.interpolated();
  const all = living(snapshot.units);
  const clans = all.filter((slot) => snapshot.units.team[slot] === Team.clans).length;
  const yours = (team: number): string => (team === commander.context.scheme() ? ' (you)' : '');
  return (
    <div class="plate gauges">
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
  Status,
  card: (commander) => [orders(commander)],
  lessons: () => LESSONS,
};
