import type { JSX } from 'preact';
import { living, playTick } from '../../../shared/protocol/snapshot.ts';
import { Team } from '../../../shared/rules/scale.ts';
import { useBeat } from '../../ui/refresh.ts';
import { clock, forHands } from '../../ui/words.ts';
import type { Face, Lesson, Scene } from '../mode-ui.ts';
import { Gauge } from '../../ui/hud/gauge.tsx';
import { orders } from '../../ui/commands/tiles.ts';

const LESSONS: Lesson[] = [
  {
    name: 'army',
    title: 'Take command',
    words: () =>
      `One army is yours. ${forHands('Drag a box', 'Hold a finger down, and drag a box')} round some of it, or take them all.`,
    isDone: ({ selector }) => selector.units.length > 0,
    lights: () => 'selectAll',
  },
  {
    name: 'charge',
    title: 'Charge!',
    words: () =>
      `${forHands('Right click', 'Tap')} the ground to march, or an enemy to attack. Left idle, they rejoin their company.`,
    isDone: ({ deeds }) => deeds.has('move') || deeds.has('attack') || deeds.has('attackMove'),
  },
];

function Status({ commander }: Scene): JSX.Element {
  useBeat();
  const { snapshot } = commander.post.interpolated();
  const all = living(snapshot.units);
  const clans = all.filter((slot) => snapshot.units.team[slot] === Team.clans).length;
  const yours = (team: number): string => (team === commander.post.calling() ? ' (you)' : '');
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

export const battle: Face = {
  emblem: 'giant',
  Status,
  card: (commander) => [orders(commander)],
  lessons: () => LESSONS,
};
