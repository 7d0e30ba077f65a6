import type { JSX } from 'preact';
import { SIDE_SIZE, skirmishRules } from '../../../shared/modes/skirmish/rules.ts';
import { scoreOf, standingOf } from '../../../shared/modes/skirmish/state.ts';
import { sideOf } from '../../../shared/rules/match.ts';
import { isSpectator, TICK_HZ, ticks } from '../../../shared/rules/scale.ts';
import { valuesOf } from '../../../shared/rules/settings.ts';
import { playTick } from '../../../shared/state/snapshot.ts';
import type { Commander } from '../../input/commander.ts';
import { ControlScheme } from '../../input/control-scheme.ts';
import { seatsOf, seatsOnSide } from '../../player-looks.ts';
import { useRefresh } from '../../ui/app-state.ts';
import { abilitiesGroup, ordersGroup } from '../../ui/commands/tiles.ts';
import { Gauge } from '../../ui/hud/gauge.tsx';
import { clock, nameOf } from '../../ui/text.ts';
import type { Announcement, TileGroup, HudContext, ModeUi } from '../mode-ui.ts';
import { SKIRMISH_AUDIO } from './audio.ts';
import { BandStats, Leader, SIDES } from './bands.tsx';
import { CHIEFTAIN_LESSONS } from './lessons.ts';
import { skirmishResult } from './result.ts';
import { SKIRMISH_SCENE } from './scene.ts';

const URGENT_TICKS = ticks(30);

function Status(hud: HudContext): JSX.Element {
  useRefresh();
  const { match, commander } = hud;
  const { snapshot, rules } = commander.context.interpolated();
  const left = skirmishRules(rules).endTick - playTick(snapshot);
  const leaders = (side: number): JSX.Element => (
    <div class="panel leaders" role="group" aria-label={`${SIDES[side].name} Chieftains`}>
      {seatsOnSide(match.room.settings, side).map((seat) => (
        <Leader key={seat} hud={hud} seat={seat} />
      ))}
    </div>
  );
  const score = (side: number): JSX.Element => (
    <Gauge
      icon={SIDES[side].icon}
      label={SIDES[side].name + (!isSpectator(match.seat) && side === sideOf(match.seat) ? ' (you)' : '')}
    >
      {scoreOf(snapshot, side)}
    </Gauge>
  );
  return (
    <>
      {leaders(0)}
      <div class="panel gauges">
        {score(0)}
        <Gauge icon="clock" label="Left" isUrgent={left < URGENT_TICKS}>
          {clock(left)}
        </Gauge>
        {score(1)}
      </div>
      {leaders(1)}
      {commander.chieftain.showsScores && (
        <section class="paper scoreboard" aria-label="Scoreboard">
          <BandStats room={match.room} snapshot={snapshot} />
        </section>
      )}
    </>
  );
}

const scoresTile = ({ chieftain }: Commander): TileGroup['tiles'][number] => ({
  name: 'scores',
  icon: 'crown',
  caption: 'Scores',
  isActive: chieftain.showsScores,
});

function viewGroup(commander: Commander): TileGroup {
  const tip = 'Selects your Chieftain, and keeps the camera on him until you move it.';
  const { seat } = commander.context;
  const follow = {
    name: 'follow',
    icon: 'eye',
    caption: 'Follow',
    isDimmed: commander.chieftain.followed === seat,
    tip,
  } as const;
  return {
    title: 'View',
    tiles: isSpectator(seat) ? [scoresTile(commander)] : [follow, scoresTile(commander)],
  };
}

/** Announces the Chieftain who died last, until he respawns. */
function announcement({ match, commander }: HudContext): Announcement | null {
  const { snapshot } = commander.context.interpolated();
  const [last] = seatsOf(match.room.settings)
    .map((seat) => ({ seat, ...standingOf(snapshot, seat) }))
    .filter(({ fell }) => fell > 0)
    .sort((a, b) => b.returnTick - a.returnTick);
  if (!last || last.chieftain >= 0) return null;
  const back = `in ${Math.ceil((last.returnTick - playTick(snapshot)) / TICK_HZ)} s`;
  return last.seat === match.seat
    ? { title: 'You are felled', detail: `You return home ${back}.` }
    : {
        title: `${nameOf(match.room, last.seat)} is felled`,
        detail: `The ${SIDES[sideOf(last.seat)].name} are a Chieftain short.`,
      };
}

export const skirmish: ModeUi = {
  emblem: 'chieftain',
  choices: () => [
    {
      name: SIDE_SIZE.name,
      label: 'Sides',
      values: valuesOf(SIDE_SIZE),
      format: (size) => `${size} v ${size}`,
    },
  ],
  seatPortrait: 'chieftain',
  sides: SIDES,
  controlScheme: ControlScheme.chieftain,
  result: skirmishResult,
  Status,
  commandCard: (commander) => [viewGroup(commander), ordersGroup(commander), abilitiesGroup(commander)],
  spectatorCommandCard: (commander) => [viewGroup(commander)],
  lessons: () => CHIEFTAIN_LESSONS,
  announcement,
  scene: SKIRMISH_SCENE,
  audio: SKIRMISH_AUDIO,
};
