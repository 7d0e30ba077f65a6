import { signal } from '@preact/signals';
import { join } from '../../../shared/netcode/transport/split.ts';
import { FILE_HEADER_BYTES, identify } from '../../../shared/records/container.ts';
import { RecordError } from '../../../shared/records/record-error.ts';
import { ReplayPlayer } from '../../../shared/records/replay/player.ts';
import { readReplay } from '../../../shared/records/replay/replay.ts';
import { readSave } from '../../../shared/records/save.ts';
import { readAutosave } from '../../records/autosaves.ts';
import { download } from '../../records/download.ts';
import type { Entry } from '../../records/library.ts';
import { ReplayMatch } from '../../records/replay-match.ts';
import type { RoomSession } from '../../session/room-session.ts';

const GONE = 'The browser has cleared this from its storage.';

const bytesOf = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

/** Opens saves and replays, from a file or from the library: a save as a lobby, and a replay in the viewer. */
export class RecordOpener {
  /** The replay that is being watched. */
  readonly replay = signal<ReplayMatch | null>(null);
  readonly isBusy = signal(false);
  /** Why the last one could not be opened. */
  readonly error = signal('');

  constructor(private readonly session: RoomSession) {}

  openFile(file: File): void {
    this.attempt(async () => {
      const type = identify(await bytesOf(file.slice(0, FILE_HEADER_BYTES)), file.size);
      if (type === 'replay') return this.loadReplay(await bytesOf(file));
      const save = await readSave(await bytesOf(file));
      return () => this.session.resume({ save, isFallback: false });
    }, 'This file cannot be read. Is it a folder, or has it been moved?');
  }

  openEntry(entry: Entry): void {
    const { session } = this;
    this.attempt(async () => {
      if (entry.type === 'replay') return this.loadReplay(join(await session.library.read(entry.id)));
      const autosave = await readAutosave(session.library, entry);
      return () => session.resume(autosave);
    });
  }

  downloadEntry(entry: Entry): void {
    const { library } = this.session;
    this.attempt(async () => {
      const parts =
        entry.type === 'save' ? [(await readAutosave(library, entry)).file] : await library.read(entry.id);
      if (parts.length === 0) throw new RecordError('empty');
      return () => download(entry.type, entry.mode, parts, entry.updatedAt);
    });
  }

  private async loadReplay(file: Uint8Array): Promise<() => void> {
    const player = new ReplayPlayer(await readReplay(file));
    await player.seek(player.from);
    if (player.error) throw player.error;
    return () => (this.replay.value = new ReplayMatch(player));
  }

  /**
   * `load` returns what to do with what it has read. That is skipped if the player has gone elsewhere meanwhile.
   * Only a file has an `unreadable` sentence.
   */
  private attempt(load: () => Promise<() => void>, unreadable?: string): void {
    if (this.isBusy.peek()) return;
    const state = this.session.state.peek();
    [this.isBusy.value, this.error.value] = [true, ''];
    void load()
      .then((finish) => this.session.state.peek().phase === state.phase && finish())
      .catch((error: unknown) => {
        const isExplained = error instanceof RecordError && (!!unreadable || error.reason !== 'empty');
        this.error.value = isExplained ? error.message : (unreadable ?? GONE);
      })
      .finally(() => (this.isBusy.value = false));
  }
}
