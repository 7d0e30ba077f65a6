import type { JSX, TargetedEvent } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ModeName } from '../../../shared/modes/registry.ts';
import { MODE_UIS } from '../../modes/registry.ts';
import type { Entry, Library } from '../../records/library.ts';
import { useAppState } from '../app-state.ts';
import { Icon } from '../icon.tsx';
import { Portrait } from '../pictures.tsx';
import { whileVisible } from '../refresh.ts';
import { dateOf, isKnown, playersOf, progressOf, titleOf } from './entry-text.ts';

/** Another tab may be adding to the library. */
const REFRESH_MS = 10_000;

const describe = (entry: Entry): string => `${titleOf(entry)}, ${progressOf(entry)}, ${playersOf(entry)}`;

/** Opens the newest autosave's lobby. Renders nothing if there is none. */
export function Continue({ library }: { library: Library }): JSX.Element | null {
  const { records } = useAppState();
  const entry = library.entries.value.find((each) => each.type === 'save' && isKnown(each));
  if (!entry) return null;
  return (
    <button
      class="mode play-now continue"
      aria-label="Continue"
      aria-description={describe(entry)}
      onClick={() => records.openEntry(entry)}
    >
      <Icon name="speed" />
      <strong>Continue</strong>
      <span>{describe(entry)}</span>
    </button>
  );
}

function Row({ library, entry }: { library: Library; entry: Entry }): JSX.Element {
  const { records, confirm } = useAppState();
  const isSave = entry.type === 'save';
  const remove = (): void =>
    confirm(
      {
        title: `Delete this ${entry.type}?`,
        detail: `${describe(entry)}. It cannot be brought back.`,
        yes: 'Delete',
      },
      () => void library.delete(entry.id),
    );
  const button = (icon: 'play' | 'download' | 'bin', label: string, press: () => void): JSX.Element => (
    <button class="round" title={label} aria-label={label} aria-description={describe(entry)} onClick={press}>
      <Icon name={icon} />
    </button>
  );
  return (
    <li>
      <Portrait of={MODE_UIS[entry.mode as ModeName].emblem} />
      <div>
        <b>{titleOf(entry)}</b> {progressOf(entry)}
        <p class="small">
          {dateOf(entry)} · {playersOf(entry)}
        </p>
      </div>
      {button('play', isSave ? 'Resume' : 'Watch', () => records.openEntry(entry))}
      {button('download', 'Download', () => records.downloadEntry(entry))}
      {button('bin', 'Delete', remove)}
    </li>
  );
}

/** Opens a file that is dropped anywhere on the page. Returns whether one is being dragged over it. */
function useFileDrop(open: (file: File) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const ended = new AbortController();
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop' && event.dataTransfer.files.length > 0) open(event.dataTransfer.files[0]);
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: ended.signal });
    return () => ended.abort();
  }, []);
  return isOver;
}

/** The title's list of unfinished matches and replays, and the way to open a file. */
export function RecordsPanel({ library }: { library: Library }): JSX.Element {
  const { records } = useAppState();
  const isDropping = useFileDrop((file) => records.openFile(file));
  useEffect(() => {
    void library.refresh();
    const stop = whileVisible(REFRESH_MS, () => void library.refresh());
    return () => (stop(), void (records.error.value = ''));
  }, []);
  function onChoose({ currentTarget: input }: TargetedEvent<HTMLInputElement>): void {
    if (input.files?.length) records.openFile(input.files[0]);
    // So that choosing the same file again is a change.
    input.value = '';
  }
  const list = (type: Entry['type'], title: string): JSX.Element | false => {
    const entries = library.entries.value.filter((each) => each.type === type && isKnown(each));
    return (
      entries.length > 0 && (
        <>
          <h2>{title}</h2>
          <ul aria-label={title}>
            {entries.map((entry) => (
              <Row key={entry.id} library={library} entry={entry} />
            ))}
          </ul>
        </>
      )
    );
  };
  return (
    <section class={isDropping ? 'panel records dropping' : 'panel records'} aria-label="Saves and replays">
      <div class="lists">
        {list('replay', 'Replays')}
        {list('save', 'Unfinished matches')}
      </div>
      <label class="file" aria-busy={records.isBusy.value}>
        <Icon name="folder" />
        Open a save or replay
        <input type="file" onChange={onChoose} />
      </label>
      {records.error.value && (
        <p class="error" role="alert" ref={(alert) => alert?.scrollIntoView({ block: 'nearest' })}>
          {records.error.value}
        </p>
      )}
    </section>
  );
}
