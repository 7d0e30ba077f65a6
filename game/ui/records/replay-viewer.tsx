import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Outcome } from '../../../shared/rules/match.ts';
import { MatchScreen } from '../../match-screen.ts';
import { uiOf } from '../../modes/registry.ts';
import type { ReplayMatch } from '../../records/replay-match.ts';
import { isolated } from '../../session/room-news.ts';
import type { QualitySelector } from '../../view/quality/selector.ts';
import { useAppState, useRefresh } from '../app-state.ts';
import { SelectionPanel } from '../commands/selection-panel.tsx';
import { MuteButton } from '../dialogs/dialogs.tsx';
import { Announcer } from '../hud/announcer.tsx';
import { LogLines } from '../hud/chat.tsx';
import { HudFrame, useHudContext } from '../hud/hud-frame.tsx';
import { Log } from '../hud/log.ts';
import { Minimap } from '../hud/minimap.tsx';
import { Icon } from '../icon.tsx';
import { forDevice } from '../text.ts';
import { ReplayControls } from './replay-controls.tsx';

interface Props {
  match: ReplayMatch;
  screen: MatchScreen;
  log: Log;
  toggleHidden: () => void;
}

function ReplayHud({ match, screen, log, toggleHidden }: Props): JSX.Element {
  const { records, openDialog } = useAppState();
  const hud = useHudContext(match, screen.commander);
  useRefresh();
  const { player, room } = match;
  const ui = uiOf(room.settings);
  const { snapshot } = player.shown.interpolated;
  const [title, detail] =
    snapshot.match.outcome === Outcome.open ? [] : (ui.result?.headline({ room, snapshot }) ?? []);
  return (
    <HudFrame hud={hud}>
      <h1 class="visually-hidden">A replay of Glenhold</h1>
      <div class="top">
        <section class="status" aria-label="Status">
          <ui.Status {...hud} />
        </section>
        <div class="notifications">
          <div class="banners">
            {player.error && <p role="alert">{player.error.message} It cannot be shown at this point.</p>}
            {player.replay.isCut && player.hasEnded && <p role="status">This replay was cut short here.</p>}
          </div>
          {title ? (
            <p class="announcement">
              <b>{title}</b> {detail}
            </p>
          ) : (
            // Each seek makes a new picture, and what was announced before it is not news.
            <Announcer key={player.shown} ui={ui} hud={hud} />
          )}
        </div>
      </div>
      <div class="log">
        <LogLines log={log} camera={screen.camera} />
      </div>
      <div class="bottom">
        <Minimap screen={screen} />
        <div class="replay-bar">
          <SelectionPanel {...hud} />
          <ReplayControls match={match} toggleHidden={toggleHidden} />
        </div>
      </div>
      <div class="corner">
        <MuteButton />
        <button
          class="round"
          title="Settings"
          aria-label="Settings"
          onClick={() => (openDialog.value = 'Settings')}
        >
          <Icon name="settings" />
        </button>
        <button
          class="round"
          title="Back to the title"
          aria-label="Back to the title"
          onClick={() => (records.replay.value = null)}
        >
          <Icon name="close" />
        </button>
      </div>
    </HudFrame>
  );
}

/** A replay on screen: the viewport of a match, with the viewer's controls over it. */
export function ReplayViewer({
  match,
  quality,
}: {
  match: ReplayMatch;
  quality: QualitySelector;
}): JSX.Element {
  const { matchScreen, confirm } = useAppState();
  const viewport = useRef<HTMLDivElement>(null);
  const log = useMemo(() => new Log(), []);
  const [isHidden, setHidden] = useState(false);
  useLayoutEffect(() => {
    const screen = new MatchScreen(
      viewport.current as HTMLElement,
      match,
      uiOf(match.room.settings),
      quality,
      () => undefined,
      confirm,
    );
    matchScreen.value = screen;
    match.player.onMessage = (message) => {
      const name = isolated(message.name || 'A player');
      if (message.type === 'chat') return log.add('chat', `${name}: ${message.text}`);
      screen.commander.alerts.add({ ...message, at: performance.now() / 1000 });
      log.add('ping', `${name} pinged the map`, message);
    };
    // Again, for what was said in the very first frame.
    void match.player.seek(match.player.tick);
    return () => {
      if (matchScreen.peek() === screen) matchScreen.value = null;
      screen.dispose();
    };
  }, []);
  const screen = matchScreen.value;
  return (
    <main class={isHidden ? 'replay bare' : 'replay'}>
      <div class="viewport" ref={viewport} />
      {screen && (
        <ReplayHud match={match} screen={screen} log={log} toggleHidden={() => setHidden(!isHidden)} />
      )}
      {isHidden && (
        <button class="unhide" onClick={({ currentTarget }) => (currentTarget.blur(), setHidden(false))}>
          {forDevice('Press H to show the interface', 'Tap this corner to show the interface')}
        </button>
      )}
    </main>
  );
}
