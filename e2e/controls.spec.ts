import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';

const selects = (player, count) => player.until((state) => state.selected.length === count);

test('click, shift, double click, groups and the idle key all select', async ({ pair }) => {
  const { guest } = await pair();
  const { keyboard, mouse } = guest.page;
  const men = await guest.men();
  await guest.click(men[0].screen);
  await keyboard.down('Shift');
  await guest.click(men[5].screen);
  await keyboard.press('Digit3');
  await keyboard.up('Shift');
  await selects(guest, 2);
  await mouse.dblclick(men[1].screen.x, men[1].screen.y);
  await selects(guest, men.length);
  await keyboard.press('Digit3');
  expect((await selects(guest, 2)).selected).toEqual([men[0].id, men[5].id]);
  await keyboard.press('Period');
  await keyboard.press('Period');
  expect((await selects(guest, 1)).selected).toEqual([men[1].id]);
});

test('men harvest, a recruit is paid for, a dyke is dragged, and a refused command shows its error', async ({
  pair,
}) => {
  const { host, guest } = await pair('?host=coop&difficulty=easy');
  await guest.page.keyboard.press('f');
  await guest.button('Dyke').click();
  await guest.page.mouse.move(480, 200);
  await guest.page.mouse.down();
  await guest.click({ x: 600, y: 200 }, 'right');
  await guest.page.mouse.up();
  expect((await guest.waitForSnapshots(5)).buildings).toHaveLength(1);
  await guest.button('Dyke').click();
  await guest.drag({ x: 480, y: 300 }, { x: 600, y: 300 });
  await host.until(
    (state) =>
      state.buildings.filter(({ kind, percentBuilt }) => kind === 'dyke' && percentBuilt === 100).length > 4,
  );
  await guest.button('Scotsman').click();
  const { match, fields } = await host.until((state) => state.match.recruits === 1);
  await guest.button('Haggis factory').click();
  await guest.click({ x: 300, y: 320 });
  await expect(guest.page.getByRole('log')).toContainText('not enough in the purse');
  await guest.page.keyboard.press('Escape');

  await guest.click(await guest.onMinimap(fields[1]), 'right');
  await host.until(
    (state) =>
      state.match.money > match.money + 5 && state.units.filter(({ seat }) => seat === 1).length === 8,
  );
});

test('the camera moves by keys, edge, drag, wheel, trackpad and minimap, and no key sticks or acts in chat', async ({
  pair,
}) => {
  const { host, guest } = await pair();
  const { keyboard, mouse } = guest.page;
  async function changes(name, sign, act, stop = () => {}) {
    const { camera } = await guest.inspect();
    await act();
    await guest.until((state) => (state.camera[name] - camera[name]) * sign > Math.abs(camera[name]) * 0.01);
    await stop();
  }
  await changes(
    'x',
    -1,
    () => keyboard.down('a'),
    () => guest.page.evaluate(() => dispatchEvent(new Event('blur'))),
  );
  const { camera } = await guest.inspect();
  await guest.say('dddd');
  expect((await guest.waitForSnapshots(5)).camera.x).toBe(camera.x);
  await keyboard.up('a');
  await changes(
    'x',
    1,
    () => mouse.move(798, 250),
    () => mouse.move(400, 250),
  );
  await changes('z', -1, () => guest.drag({ x: 400, y: 200 }, { x: 400, y: 300 }, 'middle'));
  await changes('metresPerPixel', 1, () => mouse.wheel(0, 120));
  await changes('x', -1, () => mouse.wheel(-60, 3));
  await changes(
    'metresPerPixel',
    -1,
    async () => (await keyboard.down('Control')) ?? mouse.wheel(0, -8),
    () => keyboard.up('Control'),
  );
  await changes(
    'yaw',
    1,
    () => keyboard.down('e'),
    () => keyboard.up('e'),
  );
  await guest.click(await guest.onMinimap({ x: 200, z: 120 }));
  await guest.until((state) => Math.hypot(state.camera.x - 200, state.camera.z - 120) < 4);

  await keyboard.down('Alt');
  await guest.click(await guest.onMinimap({ x: 60, z: 200 }));
  await keyboard.up('Alt');
  await expect
    .poll(async () => (await host.page.keyboard.press('Space')) ?? (await host.inspect()).camera.z)
    .toBeGreaterThan(190);
});

test('a key is rebound, shown on its button, and kept', async ({ open }) => {
  const host = await open('?host=coop');
  await host.button('Start match').click();
  await host.playing();
  await host.page.keyboard.press('?');
  await host.page.getByRole('dialog').getByRole('button', { name: 'Select all' }).click();
  await host.page.keyboard.press('o');
  await host.button('Close').click();
  await host.page.reload();
  await host.playing();
  await expect(host.button('Select all')).toHaveText(/O\s*$/);
  await host.page.keyboard.press('o');
  await selects(host, 7);
});

test('an attack out of sight raises an alert, and a click on it or Space looks there', async ({ open }) => {
  const host = await open('?host=coop');
  await host.button('Start match').click();
  await host.playing();
  await host.page.keyboard.press('f');
  await host.click(await host.onMinimap({ x: 50, z: 116 }), 'right');
  await host.click(await host.onMinimap({ x: 220, z: 140 }));
  await host.callWaves(4);
  await expect(host.page.getByRole('log')).toContainText('under attack');
  await host
    .button(/under attack/)
    .last()
    .click();
  await host.until((state) => state.camera.x < 150);
  await host.click(await host.onMinimap({ x: 220, z: 140 }));
  await host.until((state) => state.camera.x > 150);
  await host.page.keyboard.press('Space');
  await host.until((state) => state.camera.x < 150);
});
