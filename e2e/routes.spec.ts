import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';

for (const route of ['direct', 'turn', 'relay']) {
  test(`over the ${route} route, two join by link, order by mouse and see the same`, async ({ pair }) => {
    const { host, guest } = await pair('?host=coop', `&route=${route}`);
    for (const [player, dx] of [
      [guest, 70],
      [host, -70],
    ]) {
      const unit = await player.orderOne(dx, 70);
      const [there, alsoThere] = await Promise.all([host.seesArrive(unit), guest.seesArrive(unit)]);
      expect(Math.sign(there.x - unit.x)).toBe(Math.sign(dx));
      expect([there.x, there.y, there.z]).toEqual([alsoThere.x, alsoThere.y, alsoThere.z]);
      expect(there.yaw).toBeCloseTo(alsoThere.yaw, 0);
    }
    const [ours, theirs] = await Promise.all([host.inspect(), guest.inspect()]);
    const unitList = ({ units }) =>
      units.filter((it) => it.seat !== null).map((it) => [it.id, it.kind, it.seat, it.health]);
    expect(unitList(theirs)).toEqual(unitList(ours));
    expect(ours).toMatchObject({ master: true, route: 'local', resyncs: 0 });
    expect(theirs).toMatchObject({ master: false, route, resyncs: 0, malformed: 0 });
    const words = {
      direct: /Direct, ping \d+ ms/,
      turn: /Through the TURN server, ping/,
      relay: /Relayed by the server, ping/,
    };
    for (const { page } of [host, guest]) await expect(page.getByText(words[route])).toBeVisible();

    const facts = await guest.webRtc();
    if (route === 'relay') return expect(await guest.page.evaluate(() => window.peers.length)).toBe(0);
    expect(facts.ends.map((end) => end === 'relay')).toEqual([route === 'turn', route === 'turn']);
    expect(facts.bytesReceived).toBeGreaterThan(theirs.snapshots * 15);
  });
}

test('play starts on the relay, and switches route when WebRTC answers', async ({ open }) => {
  const host = await open('?host=coop');
  const guest = await open(await host.page.getByLabel('Invite link').inputValue());
  await guest.button('Ready').click();
  // The guest's offer is held until the test releases it.
  await guest.page.evaluate(() => {
    const { createOffer } = RTCPeerConnection.prototype;
    const gate = new Promise((resolve) => (window.openGate = resolve));
    RTCPeerConnection.prototype.createOffer = function (options) {
      return gate.then(() => createOffer.call(this, options));
    };
  });
  await host.button('Start match').click();
  await guest.playing();
  expect((await guest.waitForSnapshots(5)).route).toBe('relay');
  await guest.page.evaluate(() => window.openGate());
  await guest.until((state) => state.route === 'direct');
  const { bytesReceived } = await guest.webRtc();
  expect((await guest.waitForSnapshots(20)).resyncs).toBe(0);
  expect((await guest.webRtc()).bytesReceived - bytesReceived).toBeGreaterThan(300);
});

test('the network panel shows what the Link does, and its sliders change it', async ({ pair }) => {
  const { guest } = await pair('?host=battle&seed=1');
  const { page } = guest;
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.keyboard.press('F3');
  const panel = page.getByRole('region', { name: 'Network' });
  const figure = async (name) =>
    Number(new RegExp(`${name}\\s+([\\d.]+)`).exec(await panel.innerText())?.[1]);
  for (const purpose of ['positions', 'launches', 'health', 'overhead']) {
    await expect.poll(() => figure(purpose)).toBeGreaterThan(1);
  }
  await page.getByLabel('Add delay').fill('400');
  await page.getByLabel('Add loss').fill('30');
  await expect.poll(() => figure('Ping')).toBeGreaterThan(300);
  await expect.poll(() => figure('Loss')).toBeGreaterThan(10);
  await expect.poll(() => figure('Interpolation delay')).toBeGreaterThan(200);

  await guest.button('Copy diagnostics').click();
  await expect(panel).toContainText('Copied');
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(JSON.parse(copied)).toMatchObject({ resyncs: 0, network: { added: { loss: 0.3 } } });
  expect(copied).not.toContain((await guest.inspect()).room);
});
