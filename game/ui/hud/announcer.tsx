import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { now } from '../../session/links/timer.ts';
import { useBeat } from '../refresh.ts';
import type { Face, Scene } from '../../modes/mode-ui.ts';

const SHOWN_MS = 3500;

/** Proclaims each turn that the match takes, but not how it stood when the player came in. */
export function Herald({ face, scene }: { face: Face; scene: Scene }): JSX.Element {
  useBeat();
  const tidings = face.tidings?.(scene);
  const last = useRef({ title: tidings?.title, at: -Infinity });
  if (last.current.title !== tidings?.title) last.current = { title: tidings?.title, at: now() };
  return (
    <div aria-live="polite">
      {tidings && now() - last.current.at < SHOWN_MS && (
        <p key={tidings.title} class="herald">
          <b>{tidings.title}</b> {tidings.detail}
        </p>
      )}
    </div>
  );
}
