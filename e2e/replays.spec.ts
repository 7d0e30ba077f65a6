import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { readReplay } from '../shared/records/replay/replay.ts';
import { expectAccessible } from './support/access.ts';
import { downloadBy, downloadFromMenu, openFile, storedEntries } from './support/files.ts';
import { test } from './support/fixtures.ts';
import { layoutFaults } from './support/layout.ts';
import { playedByBots } from './support/worlds.ts';

const slider = ({ page }) => page.getByLabel('Replay time');
async function seek(player, seconds) {
  await slider(player).fill(String(seconds));
  return player.until(({ tick }) => Math.abs(tick - seconds * 30) <= 8);
}

test('a guest records through a reload and a change of master, and the title lists it with its result', async ({
  pair,
  open,
}) => {
  const { host, guest } = await pair('?host=versus');
  await host.page.keyboard.press('Enter');
  await host.page.keyboard.type('<b>Och</b>\n');
  await expect(guest.page.getByRole('log')).toContainText('<b>Och</b>');
  const arrived = await guest.seesArrive(await host.orderOne(70, 70));
  const early = await downloadFromMenu(guest, 'Download the replay');
  await guest.page.reload();
  await guest.playing();
  await guest.waitForSnapshots(20);
  await host.page.reload();
  await guest.until(({ master, phase }) => master && phase === 'playing');
  await guest.waitForSnapshots(30);
  await host.button('Menu').click();
  await host.button('Leave the match').click();
  await host.button('Leave').click();
  await guest.until(({ phase }) => phase === 'over');

  const picture = PNG.sync.read((await downloadBy(guest, 'Picture to share')).buffer);
  expect([picture.width, picture.height, new Set(new Uint32Array(picture.data.buffer)).size > 500]).toEqual([
    1200,
    630,
    true,
  ]);
  const { name, buffer } = await downloadBy(guest, 'Download the replay');
  expect(name).toMatch(/\.glenreplay$/);
  expect(buffer.subarray(0, early.buffer.length)).toEqual(early.buffer);
  const { spans } = await readReplay(buffer);
  expect(JSON.stringify(spans.map(({ info }) => info))).not.toContain((await guest.inspect()).room);
  await guest.button('Back to the title').click();
  const list = guest.page.getByRole('list', { name: 'Replays' });
  await expect(list.getByRole('listitem')).toHaveText(/Versus 0:\d\d · .Brodie. won.*Brodie.*Ailsa/);
  await expect(guest.button('Continue')).toBeHidden();
  expect((await downloadBy(guest, 'Download')).buffer).toEqual(buffer);

  await guest.button('Watch').click();
  await guest.until(({ phase }) => phase === 'replay');
  await expect(guest.page.getByRole('log')).toContainText('<b>Och</b>');
  await slider(guest).press('End');
  const { units } = await guest.until(({ match }) => match.outcome > 0);
  const { x, z } = units.find(({ id }) => id === arrived.id);
  expect(Math.hypot(x - arrived.x, z - arrived.z)).toBeLessThan(0.1);
  await expect(guest.page.getByText(/Brodie. wins/)).toBeVisible();
  await guest.page.goBack();
  await list.getByRole('button', { name: 'Delete' }).click();
  await guest.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect.poll(() => storedEntries(guest)).toEqual([]);

  const stranger = await open('');
  await openFile(stranger, buffer.subarray(0, -100));
  await slider(stranger).press('End');
  await expect(stranger.page.getByRole('status').filter({ hasText: 'cut short' })).toBeVisible();
});

test('the viewer seeks, pauses, changes speed, follows a unit and hides itself, with no room and no simulation', async ({
  open,
  server,
}) => {
  const player = await open('?quality=low');
  await player.button('Join').waitFor();
  await server.kill();
  await openFile(player, await playedByBots({ mode: 'coop' }, 200).recording.file());
  await player.button('Pause').click();
  expect(await seek(player, 170)).toMatchObject({ phase: 'replay', room: null, match: { wave: 3 } });
  expect((await seek(player, 10)).match.wave).toBe(0);
  expect(
    player.page
      .workers()
      .map((worker) => worker.url())
      .join(),
  ).not.toContain('master');
  await player.button(/^Wave 1, at/).click();
  await player.until(({ tick, match }) => match.wave === 0 && match.nextWaveTick - tick < 120);
  await expectAccessible(player);
  expect(await layoutFaults(player.page)).toEqual([]);

  const { units } = await seek(player, 1);
  const followed = units.find(({ screen }) => screen && screen.y < 350);
  await player.click(followed.screen);
  const [id] = (await player.inspect()).selected;
  for (let left = 4; left > 0; left--) await player.page.keyboard.press('Equal');
  await expect(player.page.getByLabel('Speed')).toHaveText('8×');
  await player.page.keyboard.press('Space');
  await player.until(({ tick }) => tick > 900);
  await player.page.keyboard.press('Space');
  const { tick } = await player.until(({ units, camera }) => {
    const unit = units.find((each) => each.id === id);
    return (
      Math.hypot(unit.x - followed.x, unit.z - followed.z) > 5 &&
      Math.hypot(unit.x - camera.x, unit.z - camera.z) < 0.2
    );
  });
  for (let left = 6; left > 0; left--) await player.page.keyboard.press('Minus');
  await expect(player.page.getByLabel('Speed')).toHaveText('0.25×');
  await player.page.keyboard.press('KeyH');
  await expect(slider(player)).toBeHidden();
  await player.page.keyboard.press('KeyH');
  await expect(slider(player)).toBeVisible();
  expect((await player.inspect()).tick).toBe(tick);
});

test('a phone opens a replay, seeks by a tap, and gets its interface back', async ({ phone: { player } }) => {
  await openFile(player, await playedByBots({ mode: 'skirmish' }, 60).recording.file());
  await player.button('Pause').tap();
  await slider(player).tap();
  await player.until(({ tick }) => Math.abs(tick - 900) < 90);
  expect(await layoutFaults(player.page)).toEqual([]);
  await player.button('Hide the interface').tap();
  await player.button(/show the interface/).tap();
  await player.button('Back to the title').tap();
  await player.until(({ phase }) => phase === 'menu');
});
