import { setupOf } from '../../shared/modes/registry.ts';
import { encode } from '../../shared/netcode/codec/codec.ts';
import { checkpointCodec } from '../../shared/netcode/migration/checkpoint.ts';
import type { MigrationState } from '../../shared/netcode/migration/migration-state.ts';
import { RecordError } from '../../shared/records/record-error.ts';
import { readSave, type Save } from '../../shared/records/save.ts';
import type { Entry, Library } from './library.ts';

export interface Autosave {
  save: Save;
  file: Uint8Array;
  /** The newest was refused, and this is the one before. */
  isFallback: boolean;
}

/** Throws the newest one's RecordError if neither can be read. */
export async function readAutosave(library: Library, { id }: Entry): Promise<Autosave> {
  const errors: Error[] = [];
  for (const file of (await library.read(id)).reverse()) {
    try {
      return { save: await readSave(file), file, isFallback: errors.length > 0 };
    } catch (error) {
      errors.push(error as Error);
    }
  }
  throw errors.at(0) ?? new RecordError('empty');
}

/** The newest autosave that passes a test, if it can be read. */
export async function findAutosave(
  library: Library,
  test: (entry: Entry) => boolean,
): Promise<(Autosave & { entry: Entry }) | null> {
  const entry = (await library.refresh()).find((each) => each.type === 'save' && test(each));
  return entry
    ? readAutosave(library, entry).then(
        (read) => ({ ...read, entry }),
        () => null,
      )
    : null;
}

/** What a master needs to start from a save. */
export const migrationStateOf = ({ settings, state }: Save): MigrationState<never> => ({
  tick: state.match.tick,
  checkpoint: encode(checkpointCodec(setupOf(settings).declaration), state),
  log: [],
});
