import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { printable } from '../../shared/protocol/names.ts';
import { COMMAND_ERRORS } from '../../shared/rules/command-errors.ts';
import { isSpectator } from '../../shared/rules/scale.ts';
import { MatchScreen } from '../match-screen.ts';
import { uiOf } from '../modes/registry.ts';
import type { Match } from '../session/match.ts';
import type { RoomSession } from '../session/room-session.ts';
import type { QualitySelector } from '../view/quality/selector.ts';
import { useAppState } from './app-state.ts';
import { Heading } from './card.tsx';
import { Hud } from './hud/hud.tsx';
import { Log } from './hud/log.ts';
import { describeAnnouncement } from './hud/news.ts';
import { nameOf } from './text.ts';

function NoWebGl(): JSX.Element | null {
  const [isRead, setRead] = useState(false);
  if (isRead) return null;
  return (
    <div class="overlay">
      <section class="card paper notice">
        <div role="alert">
          <Heading>This browser cannot draw 3D</Heading>
          <p>
            WebGL is missing or turned off. Turn on hardware acceleration and reload, or play on a flat field.
          </p>
        </div>
        <button class="main" onClick={() => setRead(true)}>
          Play without 3D
        </button>
      </section>
    </div>
  );
}

/** A match on screen: the viewport, with the HUD over it. */
export function Play({
  session,
  match,
  quality,
}: {
  session: RoomSession;
  match: Match;
  quality: QualitySelector;
}): JSX.Element {
  const { matchScreen, openDialog, question, confirm } = useAppState();
  const viewport = useRef<HTMLDivElement>(null);
  const log = useMemo(() => new Log(), []);
  useLayoutEffect(() => {
    const mode = uiOf(match.room.settings);
    const screen = new MatchScreen(
      viewport.current as HTMLElement,
      match,
      mode,
      quality,
      (kind, text) =>
        log.add(
          kind,
          text,
          kind === 'alert' ? matchScreen.peek()?.commander.alerts.beacons.at(-1) : undefined,
        ),
      confirm,
    );
    matchScreen.value = screen;
    // Close any dialog that was open when the match started.
    openDialog.value = question.value = null;
    session.onNews = (text) => log.add('news', text);
    match.onNotice = (notice) => {
      if (notice.type === 'commandError') {
        screen.commander.sent.onRefused();
        log.add('warning', COMMAND_ERRORS[notice.reason]);
      } else if (notice.type === 'announcement') {
        const text = describeAnnouncement(match, notice);
        if (text) log.add('news', text);
      } else if (notice.type === 'ping') {
        screen.commander.alerts.add({ ...notice, at: performance.now() / 1000 });
        log.add('ping', `${nameOf(match.room, notice.seat)} pinged the map`, notice);
      } else {
        const audience = isSpectator(notice.seat) ? ' (watching)' : notice.toAll ? '' : ' (to your side)';
        log.add('chat', `${nameOf(match.room, notice.seat)}${audience}: ${printable(notice.text)}`);
      }
    };
    return () => {
      if (matchScreen.peek() === screen) matchScreen.value = session.onNews = null;
      match.onNotice = question.value = null;
      screen.dispose();
    };
  }, []);

  const { epoch, isDedicated } = session.room.value ?? match.room;
  const firstEpoch = useRef(epoch);
  useLayoutEffect(() => {
    if (isDedicated && epoch !== firstEpoch.current)
      log.add('alert', 'The server has resumed the match from its last save.');
  }, [epoch]);

  const problem = match.recorder.problems.value.at(-1);
  useLayoutEffect(() => void (problem && log.add('alert', problem)), [problem]);

  const shown = matchScreen.value;
  return (
    <main>
      <div class="viewport" ref={viewport} />
      {shown && <Hud session={session} match={match} screen={shown} log={log} />}
      {shown?.lacksWebGl.value && <NoWebGl />}
    </main>
  );
}
