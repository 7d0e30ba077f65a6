import type { JSX } from 'preact';
import { SIDE_SIZE, skirmishRules } from '../../../shared/modes/skirmish/rules.ts';
import { scoreOf, standingOf } from '../../../shared/modes/skirmish/state.ts';
import type { AbilityName } from '../../../shared/rules/abilities.ts';
import { sideOf } from '../../../shared/rules/match.ts';
import { isSpectator, TICK_HZ, ticks } from '../../../shared/rules/scale.ts';
import { valuesOf } from '../../../shared/rules/settings.ts';
import { playTick } from '../../../shared/state/snapshot.ts';
import type { Commander } from '../../input/commander.ts';
import { ControlScheme } from '../../input/control-scheme.ts';
import { seatsOf } from '../../player-looks.ts';
import { useRefresh } from '../../ui/app-state.ts';
import { orders } from '../../ui/commands/tiles.ts';
import { Gauge } from '../../ui/hud/gauge.tsx';
import type { IconName } from '../../ui/icon.tsx';
import { clock, nameOf } from '../../ui/words.ts';
import type { Announcement, Group, HudContext, ModeUi } from '../mode-ui.ts';
import { SKIRMISH_AUDIO } from './audio.ts';
import { BandFigures, Leader, SIDES } from './bands.tsx';
import { CHIEFTAIN_LESSONS } from './lessons.ts';
import { skirmishResult } from './result.ts';
import { SKIRMISH_SCENE } from './scene.ts';

const LAST_TICKS = ticks(30);
const ABILITY_ICONS: Record<AbilityName, IconName> = { haggis: 'haggis', charge: 'charge', warCry: 'horn' };

function Status(hud: HudContext): JSX.Element {
  useRefresh();
  const { match, commander } = hud;
  const { snapshot, rules } = commander.context.interpolated();
  const left = skirmishRules(rules).endTick - playTick(snapshot);
  const leaders = (side: number): JSX.Element => (
    <div class="plate leaders" role="group" aria-label={`${SIDES[side].name} Chieftains`}>
      {seatsOf(match.room.settings)
        .filter((seat) => sideOf(seat) === side)
        .map((seat) => (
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
      <div class="plate gauges">
        {score(0)}
        <Gauge icon="clock" label="Left" isUrgent={left < LAST_TICKS}>
          {clock(left)}
        </Gauge>
        {score(1)}
      </div>
      {leaders(1)}
      {commander.chieftain.showsScores && (
        <section class="paper scoreboard" aria-label="Scoreboard">
          <BandFigures room={match.room} snapshot={snapshot} />
        </section>
      )}
    </>
  );
}

function abilities({ context, chieftain }: Commander): Group {
  const { snapshot, rules } = context.interpolated();
  const { readyTicks, chieftain: slot } = standingOf(snapshot, context.seat);
  const tiles = rules.abilities.map(({ name, purpose, cooldownTicks, rangeMetres }, ability) => {
    const seconds = Math.ceil((readyTicks[ability] - playTick(snapshot)) / TICK_HZ);
    return {
      name,
      icon: ABILITY_ICONS[name],
      word: seconds > 0 ? `${seconds} s` : undefined,
      isDim: seconds > 0 || slot < 0,
      isOn: chieftain.ability === ability,
      tip: `${purpose} ${rangeMetres > 0 ? `Range ${rangeMetres} m. ` : ''}Every ${cooldownTicks / TICK_HZ} s.`,
    };
  });
  return { title: 'Abilities', tiles };
}

const scores = ({ chieftain }: Commander): Group['tiles'][number] => ({
  name: 'scores',
  icon: 'crown',
  word: 'Scores',
  isOn: chieftain.showsScores,
});

function view(commander: Commander): Group {
  const tip = 'Selects your Chieftain, and keeps the camera on him until you move it.';
  const { seat } = commander.context;
  const follow = {
    name: 'follow',
    icon: 'eye',
    word: 'Follow',
    isDim: commander.chieftain.followed === seat,
    tip,
  } as const;
  return { title: 'View', tiles: isSpectator(seat) ? [scores(commander)] : [follow, scores(commander)] };
}

/** The Chieftain who fell last, while he is away. */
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
      words: (size) => `${size} v ${size}`,
    },
  ],
  seatFigure: 'chieftain',
  sides: SIDES,
  controlScheme: ControlScheme.chieftain,
  result: skirmishResult,
  Status,
  card: (commander) => [view(commander), orders(commander), abilities(commander)],
  spectatorsCard: (commander) => [view(commander)],
  lessons: () => CHIEFTAIN_LESSONS,
  announcement,
  scene: SKIRMISH_SCENE,
  audio: SKIRMISH_AUDIO,
};
