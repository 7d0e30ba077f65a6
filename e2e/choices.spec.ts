import { expect } from '@playwright/test';
import { offersFor } from '../shared/modes/mode.ts';
import { saveOf } from '../shared/testing/recording.ts';
import { Scenario } from '../shared/testing/scenario.ts';
import { expectAccessible } from './support/access.ts';
import { downloadFromMenu, leaveMatch, openFile } from './support/files.ts';
import { test } from './support/fixtures.ts';
import { startPair } from './support/player.ts';

/** A Co-op after its third wave, with money, an upgraded mortar, and no wave for a long while. */
function afterThreeWaves() {
  const scenario = new Scenario();
  const { world } = scenario;
  const [mortar] = scenario.tower('mortar', 138, 138);
  scenario.run(1);
  world.buildings.level[mortar] = 1;
  Object.assign(world.match, { money: 900, wave: 3, wavesIn: 3, wavesBeaten: 3, nextWaveTick: 90_000 });
  const offers = (seat) => offersFor(world, world, seat).map((boon) => world.rules.boons[boon].title);
  return { world, mortar, offers };
}
const mortarIn = ({ buildings }) => buildings.find(({ kind }) => kind === 'mortar');
const chieftainIn = ({ units, seat }) =>
  units.find((unit) => unit.kind === 'chieftain' && unit.seat === seat);

async function ticksASecond(player) {
  const [from, at] = [(await player.inspect()).tick, Date.now()];
  const { tick } = await player.until((state) => state.tick > from + 90);
  return (1000 * (tick - from)) / (Date.now() - at);
}

test('a guest forks a tower, picks a boon and leads a Chieftain, and all of it outlasts the host and is in the files', async ({
  open,
}) => {
  const { world, offers } = afterThreeWaves();
  const host = await open('?name=Ailsa');
  await openFile(host, await saveOf(world));
  const guest = await startPair(host, (invite) => open(`${invite}&name=Brodie`));
  const { page } = guest;

  const [boon] = offers(1);
  await expect(page.getByRole('region', { name: 'Boons' }).locator('b')).toHaveText(offers(1));
  await expectAccessible(guest);
  await guest.button(new RegExp(`^${boon}`)).click();
  await expect(host.page.getByRole('log')).toContainText(`picked ${boon}`);
  await expect(page.getByRole('region', { name: 'Boons' })).toBeHidden();

  await page.keyboard.press('Semicolon');
  await guest.button('Porridge setter').hover();
  await expect(page.getByRole('tooltip')).toContainText('28 every 1.7 s, from 23 every 1.7 s');
  await guest.button('Peat burner').click();
  await guest.button('Next target preference').click();
  await host.until((state) => mortarIn(state).fork === 'burner' && mortarIn(state).preference === 'first');

  await page.keyboard.press('Backquote');
  const { id, screen } = chieftainIn(
    await guest.until((state) => state.selected.join() === `${chieftainIn(state).id}`),
  );
  await page.keyboard.press('KeyZ');
  await guest.click({ x: screen.x + 60, y: screen.y - 40 });
  await expect(guest.button('Haggis')).toContainText(/\d+ s/);

  await host.page.close({ runBeforeUnload: true });
  const after = await guest.until(({ master, phase }) => master && phase === 'playing');
  expect([mortarIn(after).fork, chieftainIn(after).id, after.resyncs]).toEqual(['burner', id, 0]);
  await guest.waitForSnapshots(20);
  const [save, replay] = [
    await downloadFromMenu(guest, 'Save to a file'),
    await downloadFromMenu(guest, 'Download the replay'),
  ];
  await leaveMatch(guest);
  await openFile(guest, replay.buffer);
  await guest.until((state) => state.phase === 'replay' && mortarIn(state)?.fork === null);
  const time = page.getByLabel('Replay time');
  await time.fill(await time.getAttribute('max'));
  await guest.until((state) => mortarIn(state)?.fork === 'burner');
  await guest.button('Back to the title').click();
  await openFile(guest, save.buffer);
  await guest.button('Start match').click();
  expect(mortarIn(await guest.playing())).toMatchObject({ fork: 'burner', level: 1, preference: 'first' });
  await guest.button('Menu').click();
  await guest.button('Field guide').click();
  await expect(page.getByRole('region', { name: 'Boons taken' })).toContainText(boon);
  await expect(page.getByRole('region', { name: /^Towers/ }).getByRole('article')).toHaveCount(12);
  await expectAccessible(guest);
});

test('by touch alone: a boon put aside and picked, a fork, a war cry and Faster', async ({
  phone: { player, fingers },
}) => {
  const { world, offers } = afterThreeWaves();
  // The bot in the other seat leaves this much unspent.
  world.match.money = 200;
  await openFile(player, await saveOf(world));
  await player.button('Start match').tap();
  await player.playing();
  for (const name of ['No more lessons', 'Later', 'Pick a boon', new RegExp(`^${offers(0)[2]}`)])
    await player.button(name).tap();
  await expect(player.page.getByRole('log')).toContainText(offers(0)[2]);
  await expect(player.page.getByRole('region', { name: 'Boons' })).toBeHidden();
  await fingers.tap(mortarIn(await player.inspect()).screen);
  await player.button('Porridge setter').tap();
  await player.until((state) => mortarIn(state).fork === 'setter');
  for (const name of ['Deselect', 'Your Chieftain', 'War cry', 'Faster']) await player.button(name).tap();
  await expect(player.button('War cry')).toContainText(/\d+ s/);
  await expect(player.button('Faster')).toHaveText(/^2×/);
});

test('Faster waits for every player, and is asked for again of a new master', async ({ pair }) => {
  const { host, guest } = await pair('?host=coop&difficulty=easy');
  await guest.button('Faster').click();
  await guest.button('Faster').click();
  await expect(host.button('Faster')).toContainText('1×3×?');
  await host.button('Faster').click();
  await expect(guest.button('Faster')).toContainText('2×3×?');
  await expect.poll(() => ticksASecond(guest)).toBeGreaterThan(36);
  await host.page.close({ runBeforeUnload: true });
  await guest.until(({ master }) => master);
  await expect(guest.button('Faster')).toHaveText(/^3×[^?]*$/);
  await guest.button('Faster').click();
  await expect(guest.button('Faster')).toHaveText(/^1×/);
  expect((await guest.inspect()).resyncs).toBe(0);
});

test('the owner sets mutators and a seed, which the result shows with the score, and links to', async ({
  open,
}) => {
  const host = await open('?host=coop&map=pass&difficulty=hard&fog=on');
  const { page } = host;
  await expect(page.getByLabel('Snapshots a second')).toBeHidden();
  await page.getByText('Advanced').click();
  await page.getByLabel('Snapshots a second').selectOption('20');
  await page.getByText('Mutators: Fog').click();
  await page.getByLabel(/^Leaderless/).click();
  await expect(page.getByText('Mutators: Fog, Leaderless')).toBeVisible();
  await expectAccessible(host);
  await page.getByLabel('Seed', { exact: true }).fill('4242');
  await page.keyboard.press('Tab');
  await host.button('Start match').click();
  expect(chieftainIn(await host.playing())).toBeUndefined();
  for (const speed of [2, 3]) {
    await host.button('Faster').click();
    await expect(host.button('Faster')).toContainText(`${speed}×`);
  }
  await host.callWaves(12);
  await expect(page.getByRole('region', { name: 'Result' })).toContainText(
    /points \(Fog \+30%, Leaderless \+25%\) on seed 4242/,
  );
  await page.evaluate(() => addEventListener('copy', () => (window.copied = document.activeElement.value)));
  await host.button('Copy a link to this seed').click();
  expect(new URL(await page.evaluate(() => window.copied)).search).toBe(
    '?host=coop&map=pass&seed=4242&difficulty=hard&fog=on&leaderless=on',
  );
});
