import type { JSX } from 'preact';
import { defenderIn, incomeAt, ROUNDS, totalHeld } from '../../../shared/modes/versus/rules.ts';
import { asVersus } from '../../../shared/modes/versus/state.ts';
import { fullHealth } from '../../../shared/rules/building-stats.ts';
import { BuildingKind } from '../../../shared/rules/buildings.ts';
import { Outcome, Stage } from '../../../shared/rules/match.ts';
import { isSpectator } from '../../../shared/rules/scale.ts';
import { valuesOf } from '../../../shared/rules/settings.ts';
import { playTick, type Snapshot } from '../../../shared/state/snapshot.ts';
import { findBuilding } from '../../../shared/terrain/footprints.ts';
import type { Commander } from '../../input/commander.ts';
import { ControlScheme } from '../../input/control-scheme.ts';
import type { ShownMatch } from '../../shown-match.ts';
import { useRefresh } from '../../ui/app-state.ts';
import { ActionButton } from '../../ui/commands/action-button.tsx';
import { recruitGroup, ordersGroup, buildGroup } from '../../ui/commands/tiles.ts';
import { Gauge } from '../../ui/hud/gauge.tsx';
import { Icon } from '../../ui/icon.tsx';
import { MAP_CHOICE } from '../../ui/menus/common-choices.ts';
import { clock, nameOf } from '../../ui/text.ts';
import type { Announcement, HudContext, MenuItem, ModeUi } from '../mode-ui.ts';
import { ATTACK_LESSONS, DEFENCE_LESSONS } from './lessons.ts';
import { Scoreboard, versusResult } from './result.tsx';
import { musterGroup, siegeGroup } from './tiles.ts';

const defends = ({ context }: Commander): boolean => context.scheme() === ControlScheme.clans;

function Status(hud: HudContext): JSX.Element {
  useRefresh();
  const { match, commander } = hud;
  const { snapshot, rules } = commander.context.interpolated();
  const { money, points, turn, stage, stageTick } = asVersus(snapshot).match;
  const held = asVersus(snapshot).holds.ticks[turn];
  const defender = defenderIn(turn);
  const toBeat =
    totalHeld(asVersus(snapshot).holds.ticks, 1 - defender) -
    totalHeld(asVersus(snapshot).holds.ticks, defender) +
    held;
  const factory = findBuilding(snapshot.buildings, BuildingKind.factory);
  const factoryHealthShare =
    factory < 0 ? 0 : snapshot.buildings.health[factory] / fullHealth(rules, BuildingKind.factory, 0);
  const [isDefending, isWatching] = [defends(commander), isSpectator(match.seat)];
  return (
    <>
      <div class="panel gauges">
        {(isDefending || isWatching) && (
          <Gauge icon="coin" label="Purse">
            {money}
          </Gauge>
        )}
        {!isDefending && (
          <Gauge icon="wisp" label="Points">
            {points} {stage === Stage.fight && <small>+{incomeAt(rules, held)}/s</small>}
          </Gauge>
        )}
        <Gauge icon="haggis" label="Factory" share={factoryHealthShare}>
          {Math.ceil(factoryHealthShare * 100)}%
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
      <div class="panel status-detail">
        <p>
          <Icon name={isDefending || isWatching ? 'clans' : 'horde'} />
          <b>
            {isWatching
              ? `${nameOf(match.room, defender)} defends`
              : `You ${isDefending ? 'defend' : 'attack'}`}
          </b>{' '}
          Round {Math.floor(turn / 2) + 1} of {ROUNDS.of(match.room.settings)}
        </p>
        {isDefending && stage === Stage.truce && (
          <ActionButton hud={hud} name="callWave" icon="horn" tip="Ends your head start." />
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

function pauseBanner(match: ShownMatch, snapshot: Snapshot): JSX.Element | null {
  const { awaitedMask, outcome, forfeitTick } = asVersus(snapshot).match;
  if (awaitedMask === 0) return null;
  if (outcome !== Outcome.open) return <></>;
  return (
    <p>
      The match is paused until both players are here.
      {forfeitTick > 0 && ` They forfeit in ${clock(forfeitTick - snapshot.tick)}.`}
      {!isSpectator(match.seat) && (
        <button onClick={() => match.command({ type: forfeitTick > 0 ? 'waive' : 'stopWaiting' })}>
          {forfeitTick > 0 ? 'Wait for them' : 'Stop waiting'}
        </button>
      )}
    </p>
  );
}

const GIVE_UP: MenuItem = {
  icon: 'flag',
  label: 'Give up this defence',
  command: { type: 'concede' },
  question: { title: 'Give up this defence?', detail: 'Your time stops where it is.', yes: 'Give up' },
};
const RESIGN: MenuItem = {
  icon: 'crown',
  label: 'Concede the match',
  command: { type: 'resign' },
  question: { title: 'Concede the match?', detail: 'Your opponent wins at once.', yes: 'Concede' },
};

function menuItems(commander: Commander): MenuItem[] {
  const { context } = commander;
  const { outcome, stage } = context.interpolated().snapshot.match;
  if (outcome !== Outcome.open || isSpectator(context.seat)) return [];
  return defends(commander) && stage !== Stage.interval ? [GIVE_UP, RESIGN] : [RESIGN];
}

export const versus: ModeUi = {
  emblem: 'redcap',
  choices: () => [MAP_CHOICE, { name: ROUNDS.name, label: 'Rounds', values: valuesOf(ROUNDS) }],
  turnOf: (snapshot) => asVersus(snapshot).match.turn,
  pauseBanner,
  menuItems,
  Interval: Scoreboard,
  result: versusResult,
  Status,
  commandCard: (commander) =>
    (defends(commander)
      ? [ordersGroup, buildGroup, recruitGroup]
      : [ordersGroup, musterGroup, siegeGroup]
    ).map((group) => group(commander)),
  lessons: (commander) => (defends(commander) ? DEFENCE_LESSONS : ATTACK_LESSONS),
  announcement,
};
