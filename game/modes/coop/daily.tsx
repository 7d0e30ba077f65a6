import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { DAY } from '../../../shared/modes/coop/daily.ts';
import { coopPoints } from '../../../shared/modes/coop/rules.ts';
import { asCoop } from '../../../shared/modes/coop/state.ts';
import { landOf, withFixed } from '../../../shared/modes/registry.ts';
import { MUTATOR_OPTIONS, mutatorsOf, scoreFor } from '../../../shared/rules/choices/mutators.ts';
import { LANDS } from '../../../shared/rules/lands/lands.ts';
import type { MatchSettings } from '../../../shared/rules/settings.ts';
import { dateOfDay, defaultSettings, linkToHost, today } from '../../address.ts';
import { progress } from '../../progress/store.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { Dialog } from '../../ui/card.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { StartButtons } from '../../ui/menus/start-buttons.tsx';
import { Tallies } from '../../ui/result/result-parts.tsx';
import { thousands } from '../../ui/text.ts';
import type { ModeUi, ResultProps } from '../mode-ui.ts';
import { CoopGauges, coopResult } from './result.tsx';
import { coop } from './ui.tsx';

const dateOf = (settings: MatchSettings): string => dateOfDay(DAY.of(settings));
const bestOf = (settings: MatchSettings): number | undefined => progress.value.days[dateOf(settings)];
const scoreOf = ({ room, snapshot }: ResultProps): number =>
  scoreFor(coopPoints(asCoop(snapshot).match), withFixed(room.settings));
const handicapsOf = (settings: MatchSettings): ReturnType<typeof mutatorsOf> =>
  mutatorsOf(MUTATOR_OPTIONS, withFixed(settings));

function Briefing({ settings }: { settings: MatchSettings }): JSX.Element {
  const best = bestOf(settings);
  return (
    <div class="briefing">
      <h2>
        {dateOf(settings)}: {LANDS[landOf(settings)].title}
      </h2>
      {handicapsOf(settings).map(({ name, title, purpose }) => (
        <p key={name}>
          <b>{title}.</b> {purpose}
        </p>
      ))}
      {best !== undefined && <p class="small">Your best is {thousands(best)} points.</p>}
    </div>
  );
}

function TitleButton({ session }: { session: RoomSession }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const settings = defaultSettings('daily');
  const [best, land] = [bestOf(settings), LANDS[landOf(settings)]];
  return (
    <>
      <button class="mode play-now" onClick={() => setOpen(true)}>
        <Icon name="sun" />
        <strong>Today’s challenge</strong>
        <span>
          {best === undefined ? `${land.title}, for everyone today.` : `Your best is ${thousands(best)}.`}
        </span>
      </button>
      {isOpen && (
        <Dialog title="Today’s challenge" close={() => setOpen(false)}>
          <div class="question">
            <p>
              Raise a factory and hold it through twelve waves. It is the same for everyone until midnight
              UTC. {land.ground}
            </p>
            <Briefing settings={settings} />
            <StartButtons session={session} settings={settings} />
          </div>
        </Dialog>
      )}
    </>
  );
}

function lineToShare(props: ResultProps): string {
  const { room, snapshot } = props;
  const { wave } = asCoop(snapshot).match;
  const how = coopResult.isSuccess?.(snapshot) ? 'held' : `fell at wave ${wave}`;
  return `Glenhold ${dateOf(room.settings)}: ${how}, ${thousands(scoreOf(props))} points. ${linkToHost(room.settings)}`;
}

function Stats(props: ResultProps): JSX.Element {
  const best = bestOf(props.room.settings);
  return (
    <>
      <CoopGauges snapshot={props.snapshot} />
      <div class="row score">
        <p>
          <b>{thousands(scoreOf(props))} points</b>
          {best !== undefined && `. Your best for ${dateOf(props.room.settings)} is ${thousands(best)}.`}
        </p>
        <CopyButton label="Copy a line to share" text={() => lineToShare(props)} />
      </div>
      <Tallies {...props} />
    </>
  );
}

export const daily: ModeUi = {
  ...coop,
  emblem: 'tosser',
  TitleButton,
  Briefing,
  ownSettings: () => ({ day: today() }),
  choices: () => [],
  result: {
    ...coopResult,
    wonText: 'Won',
    Stats,
    score: (props) =>
      `${dateOf(props.room.settings)} · Wave ${asCoop(props.snapshot).match.wave} · ${thousands(scoreOf(props))} points`,
    progress: (props) => ({ days: { [dateOf(props.room.settings)]: scoreOf(props) } }),
  },
};
