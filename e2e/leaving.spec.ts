import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { hostHidden, launchThrottlingChromium, setLifecycle, until } from './support/puppeteer.ts';

const isAt = (unit) => (state) =>
  state.units.some(({ id, x, z }) => id === unit.id && Math.hypot(x - unit.x, z - unit.z) < 0.5);
const banners = ({ page }) => page.getByRole('status');

test('a guest who closes the tab is waited for, and the invite leads back to the same seat', async ({
  pair,
  open,
}) => {
  const { host, guest } = await pair();
  const unit = await guest.seesArrive(await guest.orderOne(70, 70));
  const { room } = await guest.inspect();
  await guest.page.reload();
  expect((await guest.playing()).seat).toBe(1);

  await guest.page.close({ runBeforeUnload: true });
  await expect(banners(host)).toContainText(/Brodie.* is away/);
  expect((await host.waitForSnapshots(10)).phase).toBe('playing');
  await host.button('Pause and wait').click();
  expect((await (await open(`?join=${room}`)).until(({ phase }) => phase === 'paused')).seat).toBe(2);

  const back = await open(`?join=${room}`, guest.page.context());
  expect((await back.until((state) => state.phase === 'paused' && isAt(unit)(state))).seat).toBe(1);
  await expect(banners(back)).toContainText(/Paused by .Ailsa/);
  await back.button('Resume').click();
  await host.seesArrive(await back.orderOne(-70, 40, 1));
  await expect(banners(host)).toBeEmpty();
});

test('a second tab takes a seat only when told to, and the first tab is told', async ({ pair, open }) => {
  const { guest } = await pair();
  const second = await open(`?join=${(await guest.inspect()).room}`, guest.page.context());
  await expect(second.page.getByRole('alert')).toContainText('You are already in this room');
  await guest.waitForSnapshots(5);
  await second.button('Play here instead').click();
  expect((await second.playing()).seat).toBe(1);
  await expect(guest.page.getByRole('alert')).toContainText('Your seat has moved');
});

test('a lone host resumes after a reload, and a friend takes the free seat in mid-match', async ({
  open,
}) => {
  const host = await open('?host=coop');
  await host.button('Start match').click();
  await host.playing();
  const unit = await host.seesArrive(await host.orderOne(-70, 70));
  const before = await host.inspect();
  await host.page.reload();
  const after = await host.playing();
  expect([after.master, after.room, after.tick >= before.tick, isAt(unit)(after)]).toEqual([
    true,
    before.room,
    true,
    true,
  ]);

  const guest = await open(`?join=${before.room}`);
  expect((await guest.playing()).seat).toBe(1);
  await host.seesArrive(await guest.orderOne(70, 70));
});

for (const how of ['closes', 'reloads']) {
  test(`when the host's tab ${how}, the guest resumes the same match, and the host comes back`, async ({
    pair,
    open,
  }) => {
    const { host, guest } = await pair();
    await host.page.keyboard.press('f');
    await host.page.keyboard.press('z');
    await host.click({ x: 440, y: 325 });
    await host.page.keyboard.press('n');
    await guest.until(
      (state) => state.match.wave === 1 && state.buildings.some(({ kind }) => kind === 'slinger'),
    );
    const walker = await guest.orderOne(250, 20);
    // The guest's own picture moves before the master has the order, so it is the host's that shows it.
    const { tick } = await host.until(({ units }) =>
      units.some(({ id, x }) => id === walker.id && x > walker.x + 0.5),
    );
    const before = await guest.until((state) => state.tick >= tick);

    if (how === 'closes') await host.page.close({ runBeforeUnload: true });
    else await host.page.reload();
    const after = await guest.until((state) => state.master && state.tick > before.tick + 30);
    const kept = ({ units, buildings, match }) => ({
      men: units.filter(({ seat }) => seat !== null).map(({ id, kind, seat }) => [id, kind, seat]),
      buildings: buildings.map(({ id, kind, x, z }) => [id, kind, x, z]),
      match: [match.money, match.wave, match.kills],
    });
    expect(kept(after)).toEqual(kept(before));
    await guest.until(({ units, buildings }) => {
      const isBuilt = buildings.every(({ percentBuilt }) => percentBuilt === 100);
      return isBuilt && units.some(({ id, x }) => id === walker.id && x > walker.x + 15);
    });

    const back = how === 'closes' ? await open(`?join=${before.room}`, host.page.context()) : host;
    expect(await back.playing()).toMatchObject({ seat: 0, master: false, epoch: 2 });
    await back.until((state) => state.route === 'direct');
    await guest.seesArrive(await back.orderAll({ x: 330, y: 300 }));
  });
}

test('a host whose page stalls while it sets up, as a slow phone does, is still the master after', async ({
  open,
}) => {
  const host = await open('?host=coop');
  const guest = await open(await host.page.getByLabel('Invite link').inputValue());
  await guest.button('Ready').click();
  const session = await host.page.context().newCDPSession(host.page);
  await session.send('Debugger.enable');
  await host.page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      // oxlint-disable-next-line no-debugger -- It stops the page without costing the other tests a core
      if (message?.type === 'start') debugger;
      postMessage.call(this, message);
    };
  });
  const stalled = new Promise((resolve) => session.once('Debugger.paused', resolve));
  const pressed = host.button('Start match').click();
  await stalled;
  // Longer than successors wait for a silent master, and shorter than the server's socket timeout.
  await sleep(7000);
  await session.detach();
  await Promise.all([pressed, host.playing(), guest.playing()]);
  expect(await guest.waitForSnapshots(5)).toMatchObject({ master: false, epoch: 1 });
});

test('a direct match goes on without the server, chat included, and its invite works again after', async ({
  pair,
  open,
  server,
}) => {
  const { host, guest } = await pair();
  const { room } = await guest.until((state) => state.route === 'direct');
  await server.kill();
  await expect(banners(guest)).toContainText('The server cannot be reached');
  await host.seesArrive(await guest.orderOne(70, 70));
  await guest.say('Still here');
  await expect(host.page.getByRole('log')).toContainText('Still here');

  await server.start();
  for (const player of [host, guest]) await expect(banners(player)).toBeEmpty();
  await guest.page.keyboard.press('Escape');
  await guest.fromMenu('Leave the match', 'Leave');
  await expect(host.page.getByRole('log')).toContainText(/Brodie. has left/);
  expect(await (await open(`?join=${room}`)).playing()).toMatchObject({ seat: 1, epoch: 1 });
});

test('a relayed match resumes by itself when the server is back', async ({ pair, server }) => {
  const { host, guest } = await pair('?host=coop', '&route=relay');
  await server.kill();
  await expect(banners(guest)).toContainText('The match resumes when it is back');
  const unit = await guest.orderOne(70, 70);
  await server.start();
  await Promise.all([host.seesArrive(unit), guest.seesArrive(unit)]);
  expect((await Promise.all([host.inspect(), guest.inspect()])).filter(({ master }) => master)).toHaveLength(
    1,
  );
});

for (const route of ['direct', 'relay']) {
  test(`a hidden host tab keeps the match going over the ${route} route`, async ({ open, server }) => {
    const browser = await launchThrottlingChromium();
    try {
      let guest;
      const page = await hostHidden(browser, `${server.url}?host=coop&quality=off`, async (code) => {
        guest = await open(`?join=${code}&route=${route}`);
        await guest.button('Ready').click();
      });
      await guest.playing();
      // Waits until the page's timers are throttled. Snapshots must then still arrive at the full rate.
      const timerMs = async () => {
        const start = Date.now();
        await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1)));
        return Date.now() - start;
      };
      // A throttled page may still run some timers at once, so only the delayed ones count.
      const throttledTimer = () => expect.poll(timerMs, { intervals: [50] }).toBeGreaterThan(500);
      await throttledTimer();
      const before = await guest.inspect();
      for (let left = 5; left > 0; left--) await throttledTimer();
      const after = await guest.inspect();
      expect(after.tick - before.tick).toBeGreaterThan(75);
      expect(after.snapshots - before.snapshots).toBeGreaterThan(((after.tick - before.tick) / 3) * 0.8);
      expect([after.route, after.master, await page.evaluate(() => document.hidden)]).toEqual([
        route,
        false,
        true,
      ]);
    } finally {
      await browser.close();
    }
  });
}

for (const [when, isPhone] of [
  ['a phone is hidden', true],
  ['a hidden desktop tab is frozen', false],
]) {
  test(`when ${when}, it hands the match over, and rejoins when it wakes`, async ({ open, server }) => {
    const browser = await launchThrottlingChromium();
    try {
      let guest, unit;
      const seatGuest = async (code) => {
        guest = await open(`?join=${code}`);
        await guest.button('Ready').click();
      };
      const beforeHiding = async () => {
        await guest.playing();
        unit = await guest.seesArrive(await guest.orderOne(70, 70));
      };
      const url = `${server.url}?host=coop&quality=off`;
      const page = await hostHidden(browser, url, seatGuest, { isPhone, beforeHiding });
      if (isPhone) await guest.until(({ master }) => master);
      else expect((await guest.waitForSnapshots(10)).master).toBe(false);
      await setLifecycle(page, 'frozen');
      const { tick } = await guest.until((state) => state.master && isAt(unit)(state));
      // A master that had merely fallen silent would be replaced too, but would not have said that it was leaving.
      // The server would take 10 s to notice that.
      await expect
        .poll(async () => (await fetch(`${server.url}metrics`)).text(), { timeout: 5000 })
        .toContain('glenhold_connections 1');

      await setLifecycle(page, 'active');
      await page.bringToFront();
      expect(await until(page, (state) => state.epoch === 2 && state.tick > tick)).toMatchObject({
        seat: 0,
        master: false,
      });
      await guest.until(({ match }) => match.awayMask === 0);
    } finally {
      await browser.close();
    }
  });
}
