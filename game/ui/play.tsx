import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { printable } from '../../shared/protocol/names.ts';
import { REFUSALS } from '../../shared/rules/refusals.ts';
import { engravingOf, keyOf } from '../input/bindings.ts';
import type { Match } from '../room/match.ts';
import type { Visit } from '../room/visit.ts';
import { stage, Stage } from '../stage.ts';
import { Hud } from './hud.tsx';
import { Log } from './log.ts';
import { nameOf } from './words.ts';

function NoWebGl(): JSX.Element | null {
  const [isRead, setRead] = useState(false);
  if (isRead) return null;
  return (
    <div class="veil">
      <section class="card">
        <div role="alert">
          <h1>This browser cannot draw 3D</h1>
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

/** A match on screen: the field, and the HUD over it. */
export function Play({ visit, match }: { visit: Visit; match: Match }): JSX.Element {
  const field = useRef<HTMLDivElement>(null);
  const log = useMemo(() => new Log(), []);
  const quality = visit.address.quality ?? 'medium';
  useLayoutEffect(() => {
    const made = new Stage(field.current as HTMLElement, match, quality, (kind, text) =>
      log.add(kind, kind === 'alert' ? `${text} (${engravingOf(keyOf('lastAlert'))} looks)` : text),
    );
    stage.value = made;
    match.onNotice = (notice) => {
      if (notice.type === 'refusal') log.add('warning', REFUSALS[notice.reason]);
      else if (notice.type === 'ping') made.commander.alarms.add({ ...notice, at: performance.now() / 1000 });
      else log.add('chat', `${nameOf(match.room, notice.seat)}: ${printable(notice.text)}`);
    };
    return () => {
      if (stage.peek() === made) stage.value = null;
      made.dispose();
    };
  }, []);

  const shown = stage.value;
  return (
    <main>
      <div class="field" ref={field} />
      {shown && <Hud visit={visit} match={match} stage={shown} log={log} />}
      {shown && !shown.diorama && quality !== 'off' && <NoWebGl />}
    </main>
  );
}
