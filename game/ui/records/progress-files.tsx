import type { JSX, TargetedEvent } from 'preact';
import { useState } from 'preact/hooks';
import { readProgressFile } from '../../progress/format.ts';
import { addProgress, isProgressKept, progress } from '../../progress/store.ts';
import { download } from '../../records/download.ts';
import { Icon } from '../icon.tsx';

function ExportButton(): JSX.Element {
  return (
    <button
      onClick={() => download('progress', 'progress', [new Blob([JSON.stringify(progress.value, null, 1)])])}
    >
      <Icon name="download" />
      Export progress
    </button>
  );
}

/** Renders nothing while the browser keeps the player's progress. */
export function UnkeptProgress(): JSX.Element | null {
  if (isProgressKept.value) return null;
  return (
    <div class="row">
      <p class="error" role="alert">
        This browser did not store your progress. Export it, or it is lost when this page closes.
      </p>
      <ExportButton />
    </div>
  );
}

export function ProgressFiles(): JSX.Element {
  const [outcome, setOutcome] = useState<{ text: string; isError: boolean } | null>(null);
  async function onChoose({ currentTarget: input }: TargetedEvent<HTMLInputElement>): Promise<void> {
    const [file] = input.files ?? [];
    if (!file) return;
    const read = await readProgressFile(file);
    // So that choosing the same file again is a change.
    input.value = '';
    if (typeof read === 'string') return setOutcome({ text: read, isError: true });
    const before = JSON.stringify(progress.value);
    addProgress(read);
    const text =
      JSON.stringify(progress.value) === before
        ? 'You already had all that is in that file.'
        : 'That progress is added to yours.';
    setOutcome(
      isProgressKept.value
        ? { text, isError: false }
        : {
            text: 'This browser did not store that progress. It lasts until this page closes.',
            isError: true,
          },
    );
  }
  return (
    <div class="row progress-files">
      <ExportButton />
      <label class="file">
        <Icon name="folder" />
        Import progress
        <input type="file" onChange={(event) => void onChoose(event)} />
      </label>
      {outcome && (
        <p class={outcome.isError ? 'error' : 'good'} role={outcome.isError ? 'alert' : 'status'}>
          {outcome.text}
        </p>
      )}
    </div>
  );
}
