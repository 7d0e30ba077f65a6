import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { modeOf } from '../../../shared/modes/registry.ts';
import { Outcome, Stage } from '../../../shared/rules/match.ts';
import { isSpectator } from '../../../shared/rules/scale.ts';
import type { MatchScreen } from '../../match-screen.ts';
import { uiOf } from '../../modes/registry.ts';
import type { Match } from '../../session/match.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { useAppState, useRefresh } from '../app-state.ts';
import { CommandCard } from '../commands/command-card.tsx';
import { SelectionPanel } from '../commands/selection-panel.tsx';
import { Icon } from '../icon.tsx';
import { Lessons } from '../lessons/lessons.tsx';
import { askToLeave } from '../navigation.ts';
import { Announcer } from './announcer.tsx';
import { Banners } from './banners.tsx';
import { BoonOffer } from '../choices/boon-offer.tsx';
import { Chat } from './chat.tsx';
import { Corner } from './corner.tsx';
import { Faster } from '../choices/faster.tsx';
import { HudFrame, useHudContext } from './hud-frame.tsx';
import type { Log } from './log.ts';
import { Minimap } from './minimap.tsx';
import { Result } from '../result/result.tsx';

interface Props {
  session: RoomSession;
  match: Match;
  screen: MatchScreen;
  log: Log;
}

export function Hud({ session, match, screen, log }: Props): JSX.Element {
  const { commander } = screen;
  const isWatching = isSpectator(match.seat);
  const appState = useAppState();
  const hud = useHudContext(match, commander);
  const [isChatting, setChatting] = useState(false);
  const openChat = useMemo(() => () => setChatting(true), []);
  const ui = uiOf(match.room.settings);
  useRefresh();
  const { snapshot } = commander.context.interpolated();
  const isOver = snapshot.match.outcome !== Outcome.open;
  const isBetweenTurns = !isOver && snapshot.match.stage === Stage.interval;
  const isInPlay = !isOver && !isBetweenTurns;

  return (
    <HudFrame hud={hud}>
      {isInPlay && <h1 class="visually-hidden">Glenhold</h1>}
      {isBetweenTurns && ui.Interval && <ui.Interval match={match} snapshot={snapshot} />}
      {isOver && <Result session={session} match={match} snapshot={snapshot} />}
      <div class="top">
        {isInPlay && (
          <section class="status" aria-label="Status">
            <ui.Status {...hud} />
            {match.setup.mode.hasSpeeds && <Faster hud={hud} />}
          </section>
        )}
        <p class="panel turn-phone">
          <Icon name="phone" /> Turn your phone on its side.
        </p>
        {isInPlay && !isWatching && <Lessons ui={ui} screen={screen} hud={hud} />}
        <div class="notifications">
          <Banners
            match={match}
            snapshot={snapshot}
            outage={session.outage.value}
            isWarned={session.isWarned.value}
            leave={() => askToLeave(session, appState)}
          />
          {isInPlay && !isWatching && <BoonOffer hud={hud} />}
          {isInPlay && <Announcer ui={ui} hud={hud} />}
        </div>
      </div>
      <Chat
        log={log}
        camera={screen.camera}
        isOpen={isChatting}
        setOpen={setChatting}
        hasSides={modeOf(match.room.settings).hasSides && !isWatching && !isOver}
        send={(text, toAll) => match.replica.chat(text, toAll)}
      />
      {isInPlay && (
        <div class="bottom">
          <Minimap screen={screen} />
          <SelectionPanel {...hud} />
          <CommandCard ui={ui} hud={hud} />
        </div>
      )}
      <Corner session={session} match={match} hud={hud} openChat={openChat} />
    </HudFrame>
  );
}
