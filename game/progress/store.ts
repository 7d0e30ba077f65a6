import { signal } from '@preact/signals';
import * as v from 'valibot';
import { Stored } from '../storage.ts';
import { mergeProgress, NEWER_PROGRESS, NO_PROGRESS, PROGRESS, type Progress } from './format.ts';

const KEY = 'glenhold.progress';
const stored = new Stored('localStorage', KEY, PROGRESS);
const storedByNewer = new Stored('localStorage', KEY, NEWER_PROGRESS);

/** The player's progress. A single instance for the page, because it mirrors one record in localStorage. */
export const progress = signal(stored.read() ?? NO_PROGRESS);
/** False once something has been added that the browser did not store. It then lasts only as long as the page. */
export const isProgressKept = signal(true);

export function addProgress(gained: Partial<Progress>): void {
  // A score comes from the host. One that the format cannot hold would make the whole record unreadable.
  if (!v.is(PROGRESS, { ...NO_PROGRESS, ...gained })) return;
  // Another tab may have stored more since this one loaded.
  progress.value = mergeProgress(mergeProgress(progress.value, stored.read() ?? {}), gained);
  isProgressKept.value = !storedByNewer.read() && stored.write(progress.value);
}

export function followProgressOfOtherTabs(): void {
  addEventListener('storage', ({ key }) => {
    if (key === KEY) progress.value = mergeProgress(progress.value, stored.read() ?? {});
  });
}
