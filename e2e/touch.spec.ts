import { expect } from '@playwright/test';
import { expectAccessible } from './support/access.ts';
import { test } from './support/fixtures.ts';
import { layoutFaults } from './support/layout.ts';

const at = (x, y) => ({ x, y });

test('a phone plays by touch alone: select, order, build, look about, ping and chat', async ({
  phone: { player, fingers },
}) => {
  const { page } = player;
  const selects = (count) => player.until((state) => state.selected.length === count);
  const ofKind = (state, name) => state.buildings.filter(({ kind }) => kind === name);
  await player.button(/Play now/).tap();
  await player.playing();
  await expect(page.getByRole('region', { name: 'Lesson' })).toContainText('Tap a Scotsman');

  const men = await player.men();
  await fingers.tap(men[0].screen, 2);
  await selects(6);
  await expect(player.button('Deselect')).toBeVisible();
  expect(await layoutFaults(page, 39)).toEqual([]);
  await player.button('Deselect').tap();
  await selects(0);
  await fingers.drag([[at(260, 140), at(420, 250)]], true);
  await selects(7);
  await player.button('Select with a box').tap();
  await expect(page.getByText('Drag a box round them')).toBeVisible();
  await fingers.drag([[at(260, 140), at(420, (men[0].screen.y + men[3].screen.y) / 2)]]);
  await selects(3);
  await fingers.tap(men[5].screen);
  expect((await selects(1)).selected).toEqual([men[5].id]);
  await fingers.tap(at(270, 230));
  await player.seesArrive(men[5]);

  const { x, y } = await player.button('Neep slinger').boundingBox();
  await fingers.hold(at(x + 20, y + 20), () =>
    expect(page.getByRole('tooltip')).toContainText('Weak against'),
  );
  await expect(player.button('Neep slinger')).toHaveAttribute('aria-pressed', 'false');
  await player.button('Select all').tap();
  await player.button('Neep slinger').tap();
  await fingers.tap(at(400, 200));
  await fingers.drag([[at(400, 215), at(450, 215)]]);
  expect(ofKind(await player.waitForSnapshots(5), 'slinger')).toEqual([]);
  await player.button('Build here').tap();
  const [tower] = ofKind(
    await player.until((state) => ofKind(state, 'slinger')[0]?.percentBuilt === 100),
    'slinger',
  );
  expect(Math.abs(tower.screen.x - 450)).toBeLessThan(20);
  await fingers.tap(tower.screen);
  await player.until((state) => ofKind(state, 'slinger')[0].crew !== null);
  await player.button('Dyke').tap();
  await player.button('Cancel').tap();
  await player.button('Dyke').tap();
  await fingers.drag([[at(280, 240), at(400, 240)]]);
  await player.button('Build here').tap();
  const { camera } = await player.until((state) => ofKind(state, 'dyke').length > 4);

  await fingers.drag([[at(400, 150), at(300, 150)]]);
  await player.until((state) => state.camera.x > camera.x + 5);
  await fingers.drag([
    [at(320, 180), at(270, 180)],
    [at(400, 180), at(450, 180)],
  ]);
  await player.until(
    (state) => state.camera.metresPerPixel < camera.metresPerPixel * 0.6 && state.camera.yaw === 0,
  );
  await fingers.drag([
    [at(300, 180), at(320, 130)],
    [at(420, 180), at(400, 230)],
  ]);
  await player.until((state) => state.camera.yaw > 0.4);
  await fingers.tap(await player.onMinimap({ x: 200, z: 120 }));
  await player.until((state) => Math.hypot(state.camera.x - 200, state.camera.z - 120) < 8);
  await fingers.hold(await player.onMinimap({ x: 128, z: 190 }));
  await player.until(
    (state) => state.units.some(({ seat, z }) => seat === 0 && z > 156) && state.camera.x > 190,
  );

  await player.button('Ping').tap();
  await fingers.tap(at(350, 180));
  await expect(player.button(/pinged the map/)).toBeVisible();
  await player.button('Say something').tap();
  await page.keyboard.type('Haste ye back\n');
  await expect(page.getByRole('log')).toContainText('Haste ye back');
  await page.setViewportSize({ width: 375, height: 667 });
  await expect(page.getByText('Turn your phone')).toBeVisible();
});

test('a phone leads a Chieftain, and his lobby, HUD and scoreboard fit and are accessible', async ({
  phone: { player, fingers },
}) => {
  const { page } = player;
  for (const [width, height] of [
    [1024, 600],
    [1024, 560],
    [1280, 720],
    [667, 375],
  ]) {
    await page.setViewportSize({ width, height });
    await expect(player.button('Join'), `${width} x ${height}`).toBeInViewport({ ratio: 1 });
  }
  await player.button(/Host Skirmish/).tap();
  await player.button('Join the Thistles').tap();
  await player.until(({ seat }) => seat === 1);
  await expect(player.button('Start match')).toBeInViewport();
  await expectAccessible(player);
  await player.button('Start match').tap();
  await player.playing();
  expect(await layoutFaults(page, 39)).toEqual([]);

  const chieftain = (await player.own()).find(({ kind }) => kind === 'chieftain');
  await player.until(({ selected }) => selected[0] === chieftain.id);
  await fingers.tap(at(230, 190));
  await player.seesArrive(chieftain);
  await player.button('Haggis').tap();
  await fingers.tap(at(230, 150));
  await expect(player.button('Haggis')).toContainText(/\d+ s/);

  await player.button('Scoreboard').tap();
  await expect(page.getByRole('region', { name: 'Scoreboard' })).toBeInViewport({ ratio: 1 });
  await expectAccessible(player);
  await player.button('Scoreboard').tap();
  await expect(page.getByRole('region', { name: 'Scoreboard' })).toBeHidden();
});
