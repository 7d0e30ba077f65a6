import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { Outcome } from '../shared/rules/match.ts';
import { saveOf } from '../shared/testing/recording.ts';
import { Scenario } from '../shared/testing/scenario.ts';
import { expectAccessible } from './support/access.ts';
import { downloadBy, openFile } from './support/files.ts';
import { test } from './support/fixtures.ts';
import { layoutFaults } from './support/layout.ts';
import { newProfile, startPair } from './support/player.ts';

const towersIn = ({ buildings }) => buildings.filter(({ kind }) => kind === 'slinger');
const storedProgress = ({ page }) =>
  page.evaluate(() => JSON.parse(localStorage.getItem('glenhold.progress')));
const importProgress = ({ page }, buffer) =>
  page.getByLabel('Import progress').setInputFiles({ name: 'any.txt', mimeType: 'text/plain', buffer });

test('a newcomer wins the first mission with mouse and keys, reloads, and finds its stars', async ({
  open,
}) => {
  test.setTimeout(300_000);
  const player = await open('');
  const { page } = player;
  await player.button(/^The Tour/).click();
  await expect(player.button('2. An Order from Abroad: locked')).toBeVisible();
  await expectAccessible(player);
  await page.getByLabel('Difficulty').selectOption('easy');
  await player.button('Play alone').click();
  await player.playing();
  await expect(page.getByRole('region', { name: 'Lesson' })).toContainText('Drag a box');
  await expect(player.button('Porridge mortar')).toBeHidden();
  expect(await layoutFaults(page)).toEqual([]);
  await player.button('No more lessons').click();

  // Six towers in two rows, on the side of the factory that the road comes from.
  const { screen } = (await player.inspect()).buildings.find(({ kind }) => kind === 'factory');
  await page.keyboard.press('Equal');
  await page.keyboard.press('Equal');
  await player.click(await player.onMinimap({ x: 130, z: 118 }));
  await player.until(
    (state) =>
      Math.abs(state.camera.z - 118) < 3 && state.buildings.every((each) => each.screen?.y !== screen.y),
  );
  for (const [index, [x, y]] of [
    [400, 240],
    [470, 240],
    [330, 240],
    [435, 180],
    [365, 180],
    [505, 180],
  ].entries()) {
    await player.until(({ match }) => match.money >= 100);
    await page.keyboard.press('KeyF');
    await page.keyboard.press('KeyZ');
    await player.click({ x, y });
    await player.until(
      (state) => towersIn(state).filter(({ percentBuilt }) => percentBuilt === 100).length > index,
    );
    await page.keyboard.press('Semicolon');
    if (towersIn(await player.inspect()).some(({ crew }) => crew === null)) await page.keyboard.press('KeyI');
    await player.until((state) => towersIn(state).every(({ crew }) => crew !== null));
  }
  const { match } = await player.until(({ phase }) => phase === 'over', 200_000);
  expect(match.outcome).toBe(Outcome.held);
  const stars = [1, 2, 4].filter((star) => match.stars & star).length;
  await expect(page.getByRole('region', { name: 'Result' })).toContainText(
    'Unlocked: Porridge mortar and Tower upgrades',
  );
  await expectAccessible(player);

  await player.button('Back to the title').click();
  await page.reload();
  await player.button(new RegExp(`^The Tour Next: 2. An Order from Abroad · ${stars} of 36 stars`)).click();
  await player.button(`1. First Light: ${stars} of 3 stars`).click();
  await player.button('Play alone').click();
  await expect(player.button('Porridge mortar')).toBeVisible();
});

test('a saved mission in the fjords outlasts its host, everyone who played keeps the stars, and they go on to the next', async ({
  open,
}) => {
  const { world } = new Scenario({ mode: 'tour', mission: 4 });
  Object.assign(world.match, { wave: 5, wavesIn: 5, wavesBeaten: 5, nextWaveTick: 90_000 });
  // The last wave has come in but for its end, so it is beaten as soon as it is called.
  world.match.marched = 10_000;
  const host = await open('?name=Ailsa');
  const fetched = [];
  host.page.on('request', (request) => fetched.push(/fjords|desert|terraces/.exec(request.url())?.[0]));
  await openFile(host, await saveOf(world));
  const invite = await host.page.getByLabel('Invite link').inputValue();
  const guest = await startPair(host, () => open(`${invite}&name=Brodie`));
  const watcher = await open(`${invite}&watch=1`);
  await watcher.until(({ phase }) => phase === 'playing');
  expect(fetched.filter(Boolean)).toEqual(['fjords']);

  await host.page.reload();
  await guest.until(({ master, phase }) => master && phase === 'playing');
  await host.playing();
  await guest.callWaves(6);
  for (const each of [host, guest, watcher])
    await expect(each.page.getByRole('heading', { name: 'Mission won' })).toBeVisible();
  for (const each of [host, guest])
    expect(await storedProgress(each)).toMatchObject({
      missions: { twoKettles: { stars: 0b011 } },
      unlocks: ['tosser', 'piper'],
    });
  expect(await storedProgress(watcher)).toBeNull();

  await host.button('Next mission').click();
  await expect(guest.page.getByLabel('Mission', { exact: true })).toHaveValue('5');
  await expect(guest.page.getByText('The harbour has frozen')).toBeVisible();
});

test('progress is exported, and an import adds to what is there and lowers nothing', async ({ open }) => {
  const [there, here] = [await open(''), await open('')];
  for (const each of [there, here]) await each.button(/^The Tour/).click();
  await importProgress(there, readFileSync('compatibility/fixtures/progress-v1.json'));
  await expect(there.page.getByRole('dialog')).toContainText('24 of 36 stars');
  const { name, buffer } = await downloadBy(there, 'Export progress');
  expect(name).toMatch(/\.glenprogress$/);

  const better = {
    format: 'glenhold.progress',
    version: 1,
    missions: { theOrder: { stars: 7, best: 9000 } },
    unlocks: [],
    days: {},
  };
  await importProgress(here, Buffer.from(JSON.stringify(better)));
  await expect(here.page.getByRole('dialog')).toContainText('3 of 36 stars');
  await importProgress(here, buffer);
  await expect(here.page.getByRole('dialog')).toContainText('26 of 36 stars');
  const merged = await storedProgress(here);
  expect(merged.missions.theOrder).toEqual({ stars: 7, best: 9000 });
  await importProgress(here, buffer.subarray(0, 300));
  await expect(here.page.getByRole('alert')).toHaveText('This progress file is damaged.');
  expect(await storedProgress(here)).toEqual(merged);
});

test("a day's challenge is the same in any time zone, and ends in a line whose link opens that day", async ({
  chromium,
  open,
}) => {
  const inZone = (timezoneId) => newProfile(chromium, ['clipboard-read'], { timezoneId });
  const player = await open('?host=daily&day=2027-01-31', await inZone('Pacific/Kiritimati'));
  const briefing = await player.page.locator('.briefing').innerText();
  expect(briefing).toContain('2027-01-31');
  await player.button('Start match').click();
  await player.playing();
  await player.page.keyboard.press('Equal');
  await player.page.keyboard.press('Equal');
  await player.callWaves(12);
  await player.button('Copy a line to share').click();
  const line = await player.page.evaluate(() => navigator.clipboard.readText());
  const [, points, link] = /^Glenhold 2027-01-31: fell at wave \d+, ([\d,]+) points\. (\S+)$/.exec(line);
  expect((await storedProgress(player)).days).toEqual({ '2027-01-31': Number(points.replace(',', '')) });

  const friend = await open(link, await inZone('Pacific/Pago_Pago'));
  await expect(friend.page.locator('.briefing')).toHaveText(briefing, { useInnerText: true });
  const mistaken = await open('?host=daily&day=2027-02-30');
  await expect(mistaken.page.getByRole('alert')).toContainText(
    'day can be: a date from 1970-01-01 to 2099-12-31',
  );
});

test('a land that cannot be fetched is played flat, and the player is told', async ({ chromium, open }) => {
  const profile = await newProfile(chromium);
  await profile.route(/assets\/desert/, (route) => route.abort());
  const player = await open('?host=tour&mission=7&quality=low', profile);
  await player.button('Start match').click();
  await expect(player.page.getByRole('log')).toContainText('This land could not be loaded');
  expect((await player.playing()).quality).toBe('off');
});

for (const land of ['fjords', 'desert', 'terraces'])
  test(`the ${land} are drawn in 3D, with no error from a shader`, async ({ open }) => {
    const player = await open(`?host=coop&land=${land}&quality=medium`);
    const errors = [];
    player.page.on('console', (line) => line.type() === 'error' && errors.push(line.text()));
    await player.page.setViewportSize({ width: 640, height: 400 });
    await player.button('Start match').click();
    await player.until(({ phase, drawCalls }) => phase === 'playing' && drawCalls > 0);
    expect(errors).toEqual([]);
  });
