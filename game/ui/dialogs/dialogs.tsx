import type { JSX } from 'preact';
import type { Quality } from '../../address.ts';
import { changeSettings, settings } from '../../settings.ts';
import { useAppState } from '../app-state.ts';
import { Dialog } from '../card.tsx';
import { isTyping, useHotkey } from '../hotkey.ts';
import { Icon } from '../icon.tsx';
import { Controls } from './controls.tsx';
import { SettingsForm } from './settings-form.tsx';

export function Dialogs({ linkQuality }: { linkQuality: Quality | null }): JSX.Element | null {
  const { openDialog } = useAppState();
  const title = openDialog.value;
  useHotkey('?', (event) => {
    if (!isTyping(event)) openDialog.value = openDialog.peek() === 'Controls' ? null : 'Controls';
    return !isTyping(event);
  });
  if (!title) return null;
  const other = title === 'Settings' ? 'Controls' : 'Settings';
  const tools = (
    <button onClick={() => (openDialog.value = other)}>
      <Icon name={other === 'Settings' ? 'settings' : 'help'} />
      {other === 'Settings' ? other : 'Controls and keys'}
    </button>
  );
  return (
    <Dialog title={title} tools={tools} close={() => (openDialog.value = null)}>
      {title === 'Settings' ? <SettingsForm linkQuality={linkQuality} /> : <Controls />}
    </Dialog>
  );
}

export function MuteButton(): JSX.Element {
  const { muted } = settings.value;
  return (
    <button
      class="round"
      title="Mute"
      aria-label="Mute"
      aria-pressed={muted}
      onClick={() => changeSettings({ muted: !muted })}
    >
      <Icon name={muted ? 'muted' : 'sound'} />
    </button>
  );
}
