import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Quality } from '../../address.ts';
import { changeSettings, settings } from '../../settings.ts';
import { Dialog } from '../card.tsx';
import { isTyping, useHotkey } from '../hotkey.ts';
import { Icon } from '../icon.tsx';
import { Controls } from './controls.tsx';
import { SettingsForm } from './settings-form.tsx';

/** The sheet that is open, over any page or match. */
export const sheet = signal<'Settings' | 'Controls' | null>(null);

export function Sheets({ linkQuality }: { linkQuality: Quality | null }): JSX.Element | null {
  const title = sheet.value;
  useHotkey('?', (event) => {
    if (!isTyping(event)) sheet.value = sheet.peek() === 'Controls' ? null : 'Controls';
    return !isTyping(event);
  });
  if (!title) return null;
  const other = title === 'Settings' ? 'Controls' : 'Settings';
  const tools = (
    <button onClick={() => (sheet.value = other)}>
      <Icon name={other === 'Settings' ? 'settings' : 'help'} />
      {other === 'Settings' ? other : 'Controls and keys'}
    </button>
  );
  return (
    <Dialog title={title} tools={tools} close={() => (sheet.value = null)}>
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
