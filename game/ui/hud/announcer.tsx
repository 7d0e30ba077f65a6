import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { HudContext, ModeUi } from '../../modes/mode-ui.ts';
import { now } from '../../session/links/timer.ts';
import { useRefresh } from '../app-state.ts';

const SHOWN_MS = 3500;

/** Briefly shows the mode's announcement when it changes, but not the one that was current when the player joined. */
export function Announcer({ ui, hud }: { ui: ModeUi; hud: HudContext }): JSX.Element {
  useRefresh();
  const announcement = ui.announcement?.(hud);
  const last = useRef({ title: announcement?.title, at: -Infinity });
  if (last.current.title !== announcement?.title) last.current = { title: announcement?.title, at: now() };
  return (
    <div aria-live="polite">
      {announcement && now() - last.current.at < SHOWN_MS && (
        <p key={announcement.title} class="announcement">
          <b>{announcement.title}</b> {announcement.detail}
        </p>
      )}
    </div>
  );
}
