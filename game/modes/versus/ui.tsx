import type { JSX } from 'preact';
import { playTick } from '../../../shared/state/snapshot.ts';
import { BuildingKind, fullHealth } from '../../../shared/rules/buildings.ts';
import { isSpectator } from '../../../shared/rules/scale.ts';
import { defenderIn, incomeAt, Stage, totalHeld } from '../../../shared/modes/versus/rules.ts';
import { findBuilding } from '../../../shared/terrain/footprints.ts';
import { ControlScheme } from '../../input/control-scheme.ts';
import type { Commander } from '../../input/commander.ts';
import { useRefresh } from '../../ui/refresh.ts';
import { ActionButton } from '../../ui/commands/action-button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { clock, forDevice, nameOf } from '../../ui/words.ts';
import { DEFENCE_LESSONS } from '../../ui/lessons/defence.ts';
import type { ModeUi, Lesson, HudContext, Announcement } from '../mode-ui.ts';
import { Gauge } from '../../ui/hud/gauge.tsx';
import { clansmen, horde, orders, siege, works } from '../../ui/commands/tiles.ts';

const defends = ({ context }: Commander): boolean => context.scheme() === ControlScheme.clans;

const ATTACK_LESSONS: Lesson[] = [
  {
    name: 'muster',
    title: 'Raise the horde',
    words: () =>
      `${forDevice('Click', 'Tap')} a creature to recruit it. Your points come by the second, ever faster.`,
    isDone: ({ sentTypes }) => sentTypes.has('muster'),
    lights: () => 'redcap',
  },
  {
    name: 'zone',
    title: 'Pick your way in',
    words: () => 'Recruits appear at one spawn zone. Try another, and come where the towers are not.',
    isDone: ({ recruiter }) => recruiter.zone > 0,
    lights: () => 'nextZone',
  },
  {
    name: 'raid',
    title: 'Go for the haggis',
    words: () =>
      'Gather a crowd, and sound the raid: all who stand idle march on the factory once the head start is over.',
    isDone: ({ sentTypes }) => sentTypes.has('raid'),
    lights: () => 'raid',
  },
];

function Status({ match, commander }: HudContext): JSX.Element {
  useRefresh();
  const { snapshot } = commander.context.interpolated();
  const { money, points, turn, stage, stageTick } = snapshot.match;
  const held = snapshot.holds[turn];
  const defender = defenderIn(turn);
  const toBeat = totalHeld(snapshot.holds, 1 - defender) - totalHeld(snapshot.holds, defender) + held;
  const factory = findBuilding(snapshot.buildings, BuildingKind.factory);
  const sound = factory < 0 ? 0 : snapshot.buildings.health[factory] / fullHealth(BuildingKind.factory, 0);
  const [isDefending, isWatching] = [defends(commander), isSpectator(match.seat)];
  return (
    <>
      <div class="plate gauges">
        {(isDefending || isWatching) && (
          <Gauge icon="coin" label="Purse">
            {money}
          </Gauge>
        )}
        {!isDefending && (
          <Gauge icon="wisp" label="Points">
            {points} {stage === Stage.fight && <small>+{incomeAt(held)}/s</small>}
          </Gauge>
        )}
        <Gauge icon="haggis" label="Factory" share={sound}>
          {Math.ceil(sound * 100)}%
        </Gauge>
        <Gauge icon="clock" label={stage === Stage.truce ? 'Head start' : 'Held'}>
          {clock(stage === Stage.truce ? stageTick - playTick(snapshot) : held)}
        </Gauge>
        {turn % 2 === 1 && (
          <Gauge icon="crown" label={held > toBeat ? 'Time beaten' : 'Time to beat'}>
            {clock(toBeat)}
          </Gauge>
        )}
      </div>
      <div class="plate next">
        <p>
          <Icon name={isDefending || isWatching ? 'clans' : 'horde'} />
          <b>
            {isWatching
              ? `${nameOf(match.room, defender)} defends`
              : `You ${isDefending ? 'defend' : 'attack'}`}
          </b>{' '}
          Round {Math.floor(turn / 2) + 1} of {match.room.settings.rounds}
        </p>
        {isDefending && stage === Stage.truce && (
          <ActionButton commander={commander} name="callWave" icon="horn" tip="Ends your head start." />
        )}
      </div>
    </>
  );
}

function announcement({ match, commander }: HudContext): Announcement | null {
  if (commander.context.interpolated().snapshot.match.stage !== Stage.fight) return null;
  return {
    title: 'The siege begins',
    detail: isSpectator(match.seat)
      ? ''
      : defends(commander)
        ? 'Keep the factory standing.'
        : 'Bring the factory down.',
  };
}

export const versus: ModeUi = {
  emblem: 'redcap',
  Status,
  card: (commander) =>
    (defends(commander) ? [orders, works, clansmen] : [orders, horde, siege]).map((group) =>
      group(commander),
    ),
  lessons: (commander) => (defends(commander) ? DEFENCE_LESSONS : ATTACK_LESSONS),
  announcement,
};
