import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { test } from './support/fixtures.ts';
import { startPair } from './support/player.ts';

test('the canvas shows a scene: land, and each kilt where its man stands', async ({ open }) => {
  const guest = await startPair(await open('?host=coop'), (invite) => open(`${invite}&quality=low`));
  const { units, drawCalls } = await guest.until((state) => state.drawCalls > 0);
  const { width, height, data } = PNG.sync.read(await guest.page.screenshot());
  const pixels = Array.from({ length: width * height }, (_, at) => [
    at % width,
    (at / width) | 0,
    ...data.subarray(at * 4, at * 4 + 3),
  ]);
  const greens = pixels.filter(([, , red, green, blue]) => green > red && green > blue + 20);
  expect(greens.length / pixels.length).toBeGreaterThan(0.3);
  expect(new Set(greens.map((pixel) => pixel.slice(2).join())).size).toBeGreaterThan(300);

  const isKilt = [
    (red, _, blue) => blue > 1.8 * red,
    (red, green, blue) => red > 2.2 * blue && red > 1.2 * green,
  ];
  for (const { seat, screen } of units.filter((unit) => unit.screen)) {
    const near = pixels.filter(([x, y]) => Math.hypot(x - screen.x, y - screen.y) < 12);
    expect(near.filter((pixel) => isKilt[seat](...pixel.slice(2))).length).toBeGreaterThan(8);
  }
  expect(drawCalls).toBeLessThan(120);
});

test("a pair builds a tower by mouse, and one mans the other's", async ({ pair }) => {
  const { host, guest } = await pair();
  const before = await host.inspect();
  const screens = before.units.filter((unit) => unit.screen).map((unit) => unit.screen);
  const [xs, ys] = [screens.map(({ x }) => x), screens.map(({ y }) => y)];
  await host.drag(
    { x: Math.min(...xs) - 20, y: Math.min(...ys) - 20 },
    { x: Math.max(...xs) + 20, y: Math.max(...ys) + 20 },
  );
  await expect(host.page.getByText(`${(await host.own()).length} selected`)).toHaveCount(1);
  await host.button('Neep slinger').click();
  await host.click({ x: 440, y: 325 });

  const towerIn = (state) => state.buildings.find((building) => building.kind === 'slinger');
  const built = await guest.until((state) => towerIn(state)?.percentBuilt === 100);
  expect([towerIn(built).seat, built.match.money < before.match.money]).toEqual([0, true]);
  const man = (await guest.men()).at(-1);
  await guest.click(man.screen);
  await guest.click(towerIn(built).screen, 'right');
  const { units } = await host.until((state) => towerIn(state).crew === man.id);
  expect(units.find(({ id }) => id === man.id).y).toBeGreaterThan(man.y + 2);
});

test('waves come, projectiles fly, and both players see the result', async ({ pair }) => {
  const { host, guest } = await pair();
  await guest.callWaves(6);
  await guest.until((state) => state.projectiles > 0 && state.units.some((unit) => unit.seat === null));
  for (const player of [host, guest]) {
    await player.until((state) => state.phase === 'over', 150_000);
    await expect(player.page.getByRole('heading', { name: /fallen/ })).toBeVisible();
  }
  await expect(guest.page.getByRole('row', { name: 'Units lost' })).toContainText(/[6-9][6-9]/);
  await host.button('Back to the lobby').click();
  await expect(guest.button('Ready')).toBeVisible();
});

test('a Great Battle of 2,048 reaches a guest, who commands a part of it', async ({ pair }) => {
  const { host, guest } = await pair('?host=battle&seed=1&units=2048');
  // Only the launches that it can see reach it.
  await guest.until((state) => state.units.length > 2000 && state.projectiles > 200);
  await guest.page.keyboard.press('f');
  await guest.click(await guest.onMinimap({ x: 215, z: 128 }), 'right');
  await host.until((state) => state.units.filter(({ seat, x }) => seat === 1 && x > 185).length > 300);
  await host.page.close({ runBeforeUnload: true });
  const { units, resyncs } = await guest.until(
    (state) => state.master && state.epoch === 2 && state.route === 'local' && state.match.awayMask === 1,
  );
  expect([units.filter(({ seat, x }) => seat === 1 && x > 185).length > 250, resyncs]).toEqual([true, 0]);
});

test("a guest's unit sets off on their screen long before the host sees it, and both agree where it stops", async ({
  pair,
}) => {
  const { host, guest } = await pair();
  await guest.page.keyboard.press('F3');
  await guest.page.getByLabel('Add delay').fill('600');
  await guest.button('Close').click();
  await guest.waitForSnapshots(20);
  const [unit] = await guest.own();
  const tickOfFirstStep = ({ page }) =>
    page.waitForFunction(({ id, x, z }) => {
      const { units, tick } = window.glenhold.inspect();
      const now = units.find((each) => each.id === id);
      return Math.hypot(now.x - x, now.z - z) > 0.1 && tick;
    }, unit);
  const steps = [guest, host].map(tickOfFirstStep);
  await guest.orderOne(-140, 60);
  const [atGuest, atHost] = await Promise.all(steps.map(async (step) => (await step).jsonValue()));
  // Without prediction both would see it at the same tick.
  expect(atGuest).toBeLessThan(atHost - 10);
  const { x, z } = await host.seesArrive(unit);
  await guest.until(({ units }) => units.some((each) => each.id === unit.id && each.x === x && each.z === z));
});
