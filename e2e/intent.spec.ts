import { expect } from '@playwright/test';
import { Scenario } from '../shared/testing/scenario.ts';
import { Fingers } from './support/fingers.ts';
import { test } from './support/fixtures.ts';
import { layoutFaults } from './support/layout.ts';
import { newProfile } from './support/player.ts';
import { hosting, resume } from './support/resume.ts';

const log = ({ page }) => page.getByRole('log');
const ofKind = ({ buildings }, name) => buildings.filter(({ kind }) => kind === name);
const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** Two clicks at one place, far enough apart for the screen to change between them. */
async function slowDoubleClick({ page }, button, between) {
  const { x, y, width, height } = await button.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    if (clickCount === 1) await between();
  }
}

/** A lone player with a full purse, a manned tower and a dyke. */
async function withBase(open, profile, prepare = () => {}) {
  const scenario = new Scenario({ seed: 1 });
  const [tower] = scenario.tower('slinger', 134, 132);
  scenario.building('dyke', 129, 145);
  scenario.until(() => scenario.world.buildings.crew[tower]);
  Object.assign(scenario.world.match, { money: 2000, nextWaveTick: 100_000 });
  prepare(scenario);
  const player = await open(hosting(scenario.world), profile);
  await player.button('Start match').click();
  await resume(player, scenario.world);
  return player;
}

test('a double click acts once, and selling asks first', async ({ open }) => {
  const player = await withBase(open);
  const before = await player.inspect();
  await player.click(ofKind(before, 'slinger')[0].screen);
  const sell = await player.button('Sell').boundingBox();
  await slowDoubleClick(player, player.button('Upgrade'), () =>
    expect(player.button('Upgrade')).toContainText('Done'),
  );
  expect(await player.button('Sell').boundingBox()).toEqual(sell);
  await player.button('Scotsman').dblclick();
  await player.until(({ match }) => match.recruits === 2);
  await expect(log(player)).toBeEmpty();

  await player.click(ofKind(before, 'bothy')[0].screen);
  await player.page.keyboard.press('Delete');
  await expect(player.page.getByRole('dialog')).toContainText('It is the only bothy');
  await player.page.keyboard.press('Escape');
  expect((await player.waitForSnapshots(10)).buildings).toHaveLength(3);
  await player.button('Sell').click();
  await player.button('Sell it').click();
  await player.until((state) => ofKind(state, 'bothy').length === 0);
});

test('a control that appears between two clicks on the field ignores the second', async ({ open }) => {
  const player = await withBase(open);
  const openMenu = () => player.button('Menu').press('Enter');
  const controls = player.page.getByRole('dialog').getByRole('button', { name: 'Leave' });
  await openMenu();
  const box = await controls.boundingBox();
  await player.page.keyboard.press('Escape');
  await expect(controls).toBeHidden();
  await slowDoubleClick(player, { boundingBox: () => box }, async () => {
    await openMenu();
    await expect.poll(() => controls.boundingBox()).toEqual(box);
  });
  await expect(player.page.getByRole('dialog')).toHaveCount(1);
  await expect(player.page.getByRole('region', { name: 'The room' })).toBeVisible();
});

test('in the lobby, a double click readies once, and adds no bot after a kick', async ({ open }) => {
  const host = await open('?host=coop');
  const guest = await open(await host.page.getByLabel('Invite link').inputValue());
  await slowDoubleClick(guest, guest.button('Ready'), () => expect(host.button('Start match')).toBeEnabled());
  await guest.button('Heather kilt').click();
  await expect(host.button('Heather kilt')).toBeDisabled();
  await expect(guest.button('Ready')).toHaveAttribute('aria-pressed', 'true');
  await slowDoubleClick(host, host.button('Kick'), async () => {
    await host.button('Kick them').press('Enter');
    await expect(host.button('Add a bot').first()).toBeVisible();
  });
  await host.button('Heather kilt').click();
  await expect(host.button('Heather kilt')).toHaveAttribute('aria-pressed', 'true');
  await expect(host.button('Add a bot').first()).toBeVisible();
});

test('two friends who call a wave bring one, and see who called and who sold', async ({ pair }) => {
  const { host, guest } = await pair('?host=coop&difficulty=easy');
  await guest.button('No more lessons').click();
  await guest.page.keyboard.press('F3');
  await guest.page.getByLabel('Add delay').fill('600');
  await guest.button('Close').click();
  await Promise.all([host, guest].map(({ page }) => page.keyboard.press('n')));
  for (const player of [host, guest]) await expect(log(player)).toContainText('called wave');
  await guest.click(ofKind(await guest.inspect(), 'bothy')[0].screen);
  await guest.button('Sell').click();
  await guest.button('Sell it').click();
  await expect(log(host)).toContainText(/Brodie. sold a bothy/);
  expect((await host.inspect()).match.wave).toBe(1);
});

test("a Mac's Ctrl + click orders; Shift mans a site; a gate replaces the dyke under the pointer; a group survives", async ({
  open,
  chromium,
}) => {
  const userAgent = 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Chrome/140.0.0.0';
  const player = await withBase(open, await newProfile(chromium, undefined, { userAgent }));
  const { keyboard, mouse } = player.page;
  const holding = async (key, act) => {
    await keyboard.down(key);
    await act();
    await keyboard.up(key);
  };
  const [man] = await player.own();
  await player.click(man.screen);
  await holding('Control', () => player.click({ x: man.screen.x - 60, y: man.screen.y }));
  await player.seesArrive(man);

  await keyboard.press('Shift+Digit1');
  const state = await player.inspect();
  await player.click(ofKind(state, 'bothy')[0].screen);
  await keyboard.press('Shift+Digit1');
  await keyboard.press('Digit1');
  await player.until(({ selected }) => selected.join() === `${man.id}`);

  const [dyke] = ofKind(state, 'dyke');
  await keyboard.press('y');
  await player.click({ x: dyke.screen.x, y: dyke.screen.y - 9 });
  expect(ofKind(await player.until((now) => ofKind(now, 'gate').length > 0), 'gate')).toMatchObject([
    { x: dyke.x, z: dyke.z },
  ]);

  await keyboard.press('f');
  await keyboard.press('x');
  await player.click({ x: 560, y: 290 });
  const [site] = ofKind(await player.until((now) => ofKind(now, 'mortar').length > 0), 'mortar');
  await holding('Alt', async () => {
    await player.click(site.screen, 'right');
    await player.click({ x: 300, y: 330 }, 'right');
  });
  await player.until((now) => ofKind(now, 'mortar')[0].crew !== null);

  const { camera } = await player.inspect();
  await player.button('Dyke').hover();
  await holding('Control', () => mouse.wheel(0, -20));
  await player.until((now) => now.camera.metresPerPixel < camera.metresPerPixel);
  await keyboard.press('Enter');
  const chat = player.page.getByLabel('Chat', { exact: true });
  await chat.dispatchEvent('keydown', { code: 'Escape', isComposing: true });
  await player.waitForSnapshots(5);
  await expect(chat).toBeFocused();
});

test('by touch, a deck is its tower, a worked field takes more hands, and a held finger selects', async ({
  open,
  chromium,
}) => {
  const player = await withBase(open, await newProfile(chromium, undefined, phone(844, 390)), (scenario) => {
    scenario.order({ type: 'harvest', units: [0], queue: false, field: 0 });
    scenario.run(20);
  });
  const fingers = await Fingers.on(player.page);
  await player.button('No more lessons').tap();
  const state = await player.inspect();
  const [tower] = ofKind(state, 'slinger');
  await fingers.tap(state.units.find(({ id }) => id === tower.crew).screen);
  await expect(player.page.getByRole('region', { name: 'Selection' })).toContainText('Neep slinger');
  await fingers.tap({ x: 560, y: 200 });
  expect(ofKind(await player.waitForSnapshots(20), 'slinger')[0].crew).toBe(tower.crew);

  const man = state.units.find(({ id }) => id === 4);
  await fingers.tap(man.screen);
  await player.until(({ selected }) => selected.length === 1);
  await fingers.hold(man.screen);
  const { selected } = await player.until((now) => now.selected.length > 1);
  await fingers.tap(await player.onMinimap(state.fields[0]));
  const harvester = (await player.until(({ units }) => units[0].screen)).units[0];
  await fingers.tap(harvester.screen);
  await player.seesArrive(man);
  expect((await player.inspect()).selected).toEqual(selected);
});

test('a lesson is not learned from an order that a pause refused', async ({ open }) => {
  const player = await open('');
  await player.button(/Play now/).click();
  const { fields } = await player.playing();
  const lesson = player.page.getByRole('region', { name: 'Lesson' });
  await player.page.keyboard.press('f');
  await player.page.keyboard.press('p');
  await player.until(({ phase }) => phase === 'paused');
  await player.click(await player.onMinimap(fields[0]), 'right');
  await expect(log(player)).toContainText('The match is paused');
  await player.waitForSnapshots(10);
  await expect(lesson).toContainText('Oats are money');
});

test('a rebound key swaps with the action that had it, and another tab follows', async ({ open }) => {
  const one = await open('');
  const other = await open('', one.page.context());
  const rebind = async (player, label, key) => {
    await player.button(new RegExp(`^${label}`)).click();
    await player.page.keyboard.press(key);
  };
  for (const player of [one, other]) await player.button('Controls').click();
  await rebind(one, 'Stop', 'g');
  await expect(one.page.getByText('Hold had that key, and now has H.')).toBeVisible();
  await expect(other.button(/^Stop/)).toContainText('G');
  await rebind(other, 'Ping', 'o');
  await expect(one.button(/^Ping/)).toContainText('O');
  await expect(one.button(/^Stop/)).toContainText('G');
});

test('text that changes is kept from a translator, and lessons are offered to it', async ({ open }) => {
  const player = await open('');
  await player.button(/Play now/).click();
  const translates = (locator) => locator.evaluate(({ translate }) => translate);
  expect(await translates(player.page.getByText(/^\d:\d\d$/))).toBe(false);
  expect(await translates(player.page.getByText('Drag a box round your'))).toBe(true);
});

test('on small phones the invite is in view, buttons are 44 px, and the HUD fits', async ({
  open,
  chromium,
}) => {
  const host = await open('?host=coop', await newProfile(chromium, undefined, phone(375, 667)));
  const guest = await open(await host.page.getByLabel('Invite link').inputValue());
  await expect(host.button('Copy invite')).toBeInViewport({ ratio: 1 });
  await host.page.setViewportSize({ width: 568, height: 320 });
  await expect(host.button('Copy invite')).toBeInViewport({ ratio: 1 });
  const { width, height } = await host.button('Kick').boundingBox();
  expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  await guest.button('Ready').click();
  await host.button('Start match').tap();
  await host.playing();
  await host.button('Select all').tap();
  await expect(host.button('Deselect')).toBeVisible();
  await expect.poll(() => layoutFaults(host.page, 32)).toEqual([]);
});
