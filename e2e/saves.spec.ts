import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { saveOf } from '../shared/testing/recording.ts';
import { expectAccessible } from './support/access.ts';
import { downloadFromMenu, leaveMatch, openFile, storedEntries } from './support/files.ts';
import { test } from './support/fixtures.ts';
import { newProfile, startPair } from './support/player.ts';
import { GameServer } from './support/server.ts';
import { playedByBots } from './support/worlds.ts';

const pause = async (player) => (
  await player.page.keyboard.press('KeyP'),
  player.until(({ phase }) => phase === 'paused')
);
const saves = async (player) => (await storedEntries(player)).filter(({ type }) => type === 'save');
const hasSavedFrom = (player, tick) =>
  expect
    .poll(async () => (await saves(player))[0]?.playTick ?? 0, { timeout: 60_000 })
    .toBeGreaterThanOrEqual(tick);
const summary = ({ units, buildings, match: { money, wave, kills } }) => ({
  units: units.map(({ id, kind, seat, health }) => [id, kind, seat, health]),
  buildings: buildings.map(({ id, kind, x, z, health }) => [id, kind, x, z, health]),
  ...{ money, wave, kills },
});

/** Opens a save of a Co-op that is 20 s old, so that it is worth an autosave at once. */
async function resumeCoop(player) {
  await openFile(player, await saveOf(playedByBots({ mode: 'coop', difficulty: 'easy' }, 20).world));
  await player.until(({ phase }) => phase === 'lobby');
}

test('a guest saves to a file, and strangers on another server take the seats and go on', async ({
  open,
}) => {
  const host = await open('?name=Ailsa');
  await openFile(host, await saveOf(playedByBots({ mode: 'coop' }, 85).world));
  const guest = await startPair(host, (invite) => open(`${invite}&name=Brodie`));
  await pause(host);
  await guest.until(({ phase }) => phase === 'paused');
  const before = await guest.waitForSnapshots(10);
  const { name, buffer } = await downloadFromMenu(guest, 'Save to a file');
  expect(name).toMatch(/^glenhold-coop-[\d-]+\.glensave$/);
  expect([before.match.wave, before.buildings.length > 3]).toEqual([2, true]);
  await Promise.all([host.page.close(), guest.page.close()]);

  const other = await new GameServer().start();
  try {
    const owner = await open(`${other.url}?name=Cait`);
    await openFile(owner, buffer);
    await expect(owner.page.getByRole('list', { name: 'Players' })).toContainText('Ailsa’s seat');
    await expect(owner.page.getByLabel('Difficulty')).toBeDisabled();
    await expectAccessible(owner);
    expect((await owner.inspect()).seat).toBe(1);
    await owner.button('Sit here').click();
    await owner.until(({ seat }) => seat === 0);
    await owner.page.reload();
    const friend = await open(await owner.page.getByLabel('Invite link').inputValue());
    await friend.button('Ready').click();
    await owner.button('Start match').click();
    const after = await friend.until(({ phase }) => phase === 'paused');
    expect(summary(after)).toEqual(summary(before));
    expect(after.seat).toBe(1);
    for (const [index, { x, z }] of after.units.entries())
      expect(Math.hypot(x - before.units[index].x, z - before.units[index].z)).toBeLessThan(0.05);

    await friend.button('Resume').click();
    await friend.playing();
    await owner.page.close({ runBeforeUnload: true });
    await friend.until((state) => state.master && state.phase === 'playing' && state.tick > before.tick + 30);
  } finally {
    await other.kill();
  }
});

test('after the last tab has closed, the link resumes the match in its room, even once the server has forgotten it', async ({
  open,
  server,
}) => {
  const first = await open('?name=Ailsa');
  const profile = first.page.context();
  await resumeCoop(first);
  await first.button('Start match').click();
  const { room } = await first.playing();
  await first.page.keyboard.press('KeyN');
  await expect.poll(async () => (await saves(first))[0]?.numbers).toEqual([0, 1]);
  await first.page.close({ runBeforeUnload: true });

  const second = await open(`?join=${room}`, profile);
  expect(await second.playing()).toMatchObject({ room, master: true, match: { wave: 1 } });
  const { tick } = await second.inspect();
  await second.until((state) => state.tick >= tick + 30);
  await pause(second);
  await hasSavedFrom(second, tick + 30);
  expect((await saves(second)).map(({ numbers }) => numbers.length)).toEqual([2]);
  await second.page.close({ runBeforeUnload: true });
  await server.kill();
  await server.start();

  const third = await open(`?join=${room}`, profile);
  expect(await third.until(({ phase }) => phase === 'paused')).toMatchObject({ room, master: true });
  await leaveMatch(third);
  await expect(third.button('Continue')).toBeVisible();
  await expect.poll(async () => (await saves(third))[0].room).toBeNull();
  const fourth = await open(`?join=${room}`, profile);
  await expect(fourth.page.getByRole('alert')).toContainText('That room has closed');
});

test('a match is saved by itself, two tabs that continue it keep their own, and a damaged autosave falls back', async ({
  open,
}) => {
  const first = await open('?host=skirmish&size=1');
  const profile = first.page.context();
  await first.button('Start match').click();
  await first.playing();
  await hasSavedFrom(first, 900);
  await first.waitForSnapshots(30);
  await leaveMatch(first);
  await expect.poll(async () => (await saves(first))[0].numbers).toEqual([0, 1]);
  const [{ playTick: leftAt }] = await saves(first);
  await first.page.evaluate(async () => {
    const opening = indexedDB.open('glenhold.records');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction('parts', 'readwrite');
    const parts = transaction.objectStore('parts');
    parts.getAllKeys().onsuccess = ({ target }) =>
      parts.put(
        new Uint8Array(99),
        target.result.findLast(([id]) => id.endsWith('save')),
      );
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  });
  await expectAccessible(first);

  const tabs = [first, await open('', profile)];
  for (const tab of tabs) {
    await tab.button('Continue').click();
    await expect(tab.page.getByRole('log')).toContainText('the one before it');
  }
  for (const tab of tabs) await tab.button('Start match').click();
  for (const tab of tabs) await tab.until(({ tick }) => tick > leftAt);
  for (const tab of tabs) await leaveMatch(tab);
  await expect
    .poll(async () => (await saves(first)).map(({ playTick }) => playTick > leftAt))
    .toEqual([true, true]);
});

test('a spectator of a dedicated Siege saves it, and a bot takes the seat that nobody does', async ({
  pair,
  open,
}) => {
  const { host } = await pair('?host=siege&start=last&units=1024&master=server');
  const spectator = await open(`?join=${(await pause(host)).room}&watch=1`);
  const before = await spectator.until(({ phase, units }) => phase === 'paused' && units.length > 0);
  const { buffer } = await downloadFromMenu(spectator, 'Save to a file');
  const owner = await open('?name=Brodie');
  await openFile(owner, buffer);
  await owner.button('Start match').click();
  const after = await owner.until(
    ({ phase, units }) => phase === 'paused' && units.length === before.units.length,
  );
  expect(summary(after)).toEqual(summary(before));
  expect(after).toMatchObject({ seat: 1, master: true, match: { seatedMask: 3, awayMask: 0 } });
});

test('a file that cannot be opened gets its reason, whether chosen or dropped', async ({ open }) => {
  const save = await saveOf(playedByBots({ mode: 'coop' }, 1).world);
  const player = await open('');
  const alert = player.page.getByRole('alert');
  for (const [bytes, reason] of [
    [new Uint8Array(0), 'is empty'],
    [Buffer.from('<script>alert(1)</script>'), 'not a Glenhold save or replay'],
    [save.subarray(0, 900), 'cut short'],
    [save.with(700, ~save[700]), 'is damaged'],
    [Buffer.concat([save, Buffer.alloc(16e6)]), 'up to 16 MB'],
  ]) {
    await openFile(player, bytes);
    await expect(alert).toContainText(reason);
  }
  const dataTransfer = await player.page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], 'holiday.jpg'));
      return transfer;
    },
    [...save],
  );
  await player.page.getByRole('heading', { name: 'Glenhold' }).dispatchEvent('drop', { dataTransfer });
  await expect(player.button('Start match')).toBeEnabled();
});

test('with storage blocked the match goes on, says so once, and still gives both files', async ({
  open,
  chromium,
}) => {
  const profile = await newProfile(chromium);
  await profile.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Blocked', 'SecurityError');
    };
  });
  const player = await open('', profile);
  await resumeCoop(player);
  await player.button('Start match').click();
  const warning = player.page.getByRole('log').getByText('cannot keep the match');
  await expect(warning).toBeVisible();
  await expect(warning).toBeHidden();
  await player.page.keyboard.press('KeyN');
  const [save, replay] = [
    await downloadFromMenu(player, 'Save to a file'),
    await downloadFromMenu(player, 'Download the replay'),
  ];
  await expect(warning).toBeHidden();
  await leaveMatch(player);
  await openFile(player, replay.buffer);
  await expect(player.page.getByLabel('Replay time')).toHaveAttribute('max', /^\d\d$/);
  await player.button('Back to the title').click();
  await openFile(player, save.buffer);
  await expect(player.button('Start match')).toBeEnabled();
});

test('when storage is full old replays make room for a save, and when it is cleared the match is kept again', async ({
  open,
  server,
}) => {
  const player = await open('');
  const devTools = await player.page.context().newCDPSession(player.page);
  const { origin } = new URL(server.url);
  await resumeCoop(player);
  await player.button('Start match').click();
  await player.playing();
  await player.waitForSnapshots(5);
  await leaveMatch(player);
  await expect.poll(async () => (await storedEntries(player)).length).toBe(2);
  const [old] = (await storedEntries(player)).filter(({ type }) => type === 'replay');
  // A real quota counts pages of the database, and frees them late. This one is full while the old replay is there.
  await player.page.evaluate((id) => {
    const { put, delete: remove } = IDBObjectStore.prototype;
    let isFull = true;
    IDBObjectStore.prototype.put = function (...args) {
      if (isFull) throw new DOMException('Full', 'QuotaExceededError');
      return put.apply(this, args);
    };
    IDBObjectStore.prototype.delete = function (key) {
      isFull &&= key !== id;
      return remove.call(this, key);
    };
  }, old.id);
  await resumeCoop(player);
  await player.button('Start match').click();
  await player.playing();
  await player.page.keyboard.press('KeyN');
  await expect
    .poll(async () => (await storedEntries(player)).map(({ type }) => type).sort())
    .toEqual(['replay', 'save', 'save']);
  expect((await storedEntries(player)).map(({ id }) => id)).not.toContain(old.id);
  await expect(player.page.getByRole('log')).not.toContainText('cannot keep');

  await devTools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb' });
  await expect(player.page.getByRole('log')).toContainText('cannot keep the match');
  await leaveMatch(player);
  await expect(player.button('Continue')).toBeVisible();
});

test('a library of version 1 is listed, and its save and replay open', async ({ open }) => {
  const fixture = (name) => readFileSync(`compatibility/fixtures/records-v1/${name}`);
  const entries = JSON.parse(fixture('library.json'));
  const parts = entries.map(({ mode, type }) => [...fixture(`${mode}.glen${type}`)]);
  const blank = await open('healthz');
  await blank.page.evaluate(
    async ([entries, parts]) => {
      const opening = indexedDB.open('glenhold.records', 1);
      opening.onupgradeneeded = () => {
        const stores = [
          opening.result.createObjectStore('entries', { keyPath: 'id' }),
          opening.result.createObjectStore('parts'),
        ];
        entries.forEach(
          (entry, index) => (
            stores[0].put(entry),
            stores[1].put(Uint8Array.from(parts[index]), [entry.id, 0])
          ),
        );
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    [entries, parts],
  );
  const player = await open('', blank.page.context());
  await expect(player.page.getByRole('list', { name: 'Replays' })).toContainText(
    /Skirmish 0:05 · The .* won/,
  );
  await player.button('Watch').click();
  await player.until(({ phase, tick }) => phase === 'replay' && tick > 3600);
  const linked = await open('?join=KM4T7X', blank.page.context());
  await expect(linked.page.getByRole('log')).toContainText('This is a new one');
  await linked.button('Start match').click();
  expect((await linked.playing()).tick).toBeGreaterThan(12_000);
});

test('a friend’s older copy of the match does not overwrite a later autosave', async ({ open }) => {
  const host = await open('?name=Ailsa');
  await resumeCoop(host);
  await host.button('Start match').click();
  const { room } = await host.playing();
  await hasSavedFrom(host, 600);
  const guest = await open(`?join=${room}`);
  await guest.playing();
  await guest.waitForSnapshots(30);
  const profile = host.page.context();
  await host.page.close({ runBeforeUnload: true });
  await guest.until(({ master }) => master);

  const blank = await open('healthz', profile);
  await blank.page.evaluate(async () => {
    const opening = indexedDB.open('glenhold.records');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction('entries', 'readwrite');
    const entries = transaction.objectStore('entries');
    entries.getAll().onsuccess = ({ target }) =>
      target.result.forEach((entry) => entries.put({ ...entry, playTick: 36_000 }));
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  });
  const back = await open(`?join=${room}`, profile);
  await back.playing();
  await expect
    .poll(async () => (await saves(back)).map(({ playTick }) => playTick === 36_000).sort())
    .toEqual([false, true]);
});
