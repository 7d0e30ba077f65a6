import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { kiltOf } from '../../../shared/protocol/room.ts';
import { Outcome } from '../../../shared/rules/match.ts';
import { isSpectator } from '../../../shared/rules/scale.ts';
import { Stage as VersusStage } from '../../../shared/modes/versus/rules.ts';
import type { Match } from '../../session/match.ts';
import type { Visit } from '../../session/room-session.ts';
import type { Stage } from '../../match-screen.ts';
import { KILTS } from '../../view/kilts.ts';
import { beat, useBeat } from '../refresh.ts';
import { Icon } from '../icon.tsx';
import { FACES } from '../../modes/registry.ts';
import { Banners } from './banners.tsx';
import { Chat } from './chat.tsx';
import { CommandCard } from '../commands/command-card.tsx';
import { Corner } from './corner.tsx';
import { Herald } from './announcer.tsx';
import { Lessons } from '../lessons/lessons.tsx';
import type { Log } from './log.ts';
import { Minimap } from './minimap.tsx';
import { Result, Scoreboard } from './result.tsx';
import { SelectionPanel } from '../commands/selection-panel.tsx';
import { Tooltip } from './tooltip.tsx';

/** A click never leaves the focus on a button, where it would take Space and Enter from the game. */
function keepFocus(event: MouseEvent): void {
  if (event.target instanceof Element && event.target.closest('button:not(dialog *)')) event.preventDefault();
}

function spareMenu(event: MouseEvent): void {
  if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
}

interface Props {
  visit: Visit;
  match: Match;
  stage: Stage;
  log: Log;
}

export function Hud({ visit, match, stage, log }: Props): JSX.Element {
  const { commander } = stage;
  const isWatching = isSpectator(match.seat);
  const kilt = KILTS[kiltOf(match.room, isWatching ? 0 : match.seat)];
  const scene = useMemo(() => ({ match, commander, kilt }), [commander, kilt]);
  const [isChatting, setChatting] = useState(false);
  const openChat = useMemo(() => () => setChatting(true), []);
  const face = FACES[match.room.settings.mode];
  useBeat();
  const { snapshot } = commander.post.interpolated();
  const isOver = snapshot.match.outcome !== Outcome.open;
  const isBetweenTurns = !isOver && snapshot.match.stage === VersusStage.interval;
  const isInPlay = !isOver && !isBetweenTurns;
  return (
    <div class="hud" onMouseDown={keepFocus} onClick={beat} onContextMenu={spareMenu}>
      {isInPlay && <h1 class="unseen">Glenhold</h1>}
      {isBetweenTurns && <Scoreboard match={match} snapshot={snapshot} />}
      {isOver && <Result visit={visit} match={match} snapshot={snapshot} />}
      <div class="top">
        {isInPlay && (
          <section class="status" aria-label="Status">
            <face.Status {...scene} />
          </section>
        )}
        <p class="plate turn-phone">
          <Icon name="phone" /> Turn your phone on its side.
        </p>
        {isInPlay && !isWatching && <Lessons face={face} stage={stage} kilt={kilt} />}
        <div class="tidings">
          <Banners
            match={match}
            snapshot={snapshot}
            outage={visit.outage.value}
            isWarned={visit.isWarned.value}
          />
          {isInPlay && <Herald face={face} scene={scene} />}
        </div>
      </div>
      <Chat
        log={log}
        camera={stage.camera}
        isOpen={isChatting}
        setOpen={setChatting}
        hasSides={match.room.settings.mode === 'skirmish' && !isWatching && !isOver}
        send={(text, toAll) => match.replica.chat(text, toAll)}
      />
      {isInPlay && (
        <div class="bottom">
          <Minimap stage={stage} />
          <SelectionPanel {...scene} />
          <CommandCard face={face} scene={scene} />
        </div>
      )}
      <Corner visit={visit} scene={scene} openChat={openChat} />
      <Tooltip />
    </div>
  );
}
