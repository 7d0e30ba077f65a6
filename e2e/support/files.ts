import { readFileSync } from 'node:fs';
import type { Player } from './player.ts';

export interface Downloaded {
  name: string;
  buffer: Buffer;
}

/** Presses a button, and returns the file that the browser is given. */
export async function downloadBy(player: Player, button: string): Promise<Downloaded> {
  const [download] = await Promise.all([
    player.page.waitForEvent('download'),
    player.button(button).first().click(),
  ]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
}

export async function downloadFromMenu(player: Player, button: string): Promise<Downloaded> {
  await player.button('Menu').click();
  const file = await downloadBy(player, button);
  await player.button('Close').click();
  return file;
}

/** Chooses a file on the title screen. Its name says nothing of what it is. */
export const openFile = ({ page }: Player, buffer: Uint8Array): Promise<void> =>
  page
    .getByLabel('Open a save or replay')
    .setInputFiles({ name: 'file.txt', mimeType: 'text/plain', buffer: Buffer.from(buffer) });

export async function leaveMatch(player: Player): Promise<void> {
  await player.button('Menu').click();
  await player.button('Leave the match').click();
  await player.button('Leave').click();
}

/** The entries of the page's library, each with the numbers of its parts. */
export const storedEntries = ({
  page,
}: Player): Promise<{ type: string; playTick: number; numbers: number[] }[]> =>
  page.evaluate(async () => {
    const result = <Value>(request: IDBRequest<Value>): Promise<Value> =>
      new Promise((resolve) => (request.onsuccess = (): void => resolve(request.result)));
    const database = await result(indexedDB.open('glenhold.records'));
    const transaction = database.transaction(['entries', 'parts']);
    const entries = (await result(transaction.objectStore('entries').getAll())) as {
      id: string;
      type: string;
      playTick: number;
    }[];
    const keys = (await result(transaction.objectStore('parts').getAllKeys())) as [string, number][];
    database.close();
    return entries.map((entry) => ({
      ...entry,
      numbers: keys.filter(([id]) => id === entry.id).map(([, number]) => number),
    }));
  });
