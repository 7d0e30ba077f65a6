import { test as base, expect } from '@playwright/test';
import { isSkipped } from '../scripts/support/requirements.js';
import { COTURN_SECRET, Lab, SERVER_IP, SERVER_IPV6 } from './support/lab.ts';
import { startPair, waitFor } from './support/player.ts';

const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async lab({}, use) {
    const lab = new Lab();
    await use(lab);
    await lab.close();
  },
});
test.skip(isSkipped('lab'));

/** Its first wave is 75 s away. */
const QUIET = '?host=coop&difficulty=easy';
const CLEARING = { x: 400, y: 320 };

const twoHomes = (lab, nats = ['cone', 'cone'], flags = []) =>
  Promise.all(nats.map((nat) => lab.addHome(nat, flags)));
const onRoute = (player, route) => player.until((state) => state.route === route);
/** Waits until the browser itself says that WebRTC has carried data. */
const carrying = (player) =>
  waitFor(
    () => player.webRtc().then((facts) => facts?.bytesReceived > 300 && facts),
    () => 'data on a peer connection',
  );
const expectOrdersArrive = async ({ host, guest }) => host.seesArrive(await guest.orderOne(70, 70));

for (const [first, second, route] of [
  ['cone', 'cone', 'direct'],
  ['symmetric', 'symmetric', 'turn'],
  ['cone', 'symmetric', 'turn'],
]) {
  test(`${first} to ${second} ends up ${route}`, async ({ lab }) => {
    const pair = await lab.play(await twoHomes(lab, [first, second]));
    await onRoute(pair.guest, route);
    await expectOrdersArrive(pair);
    const { ends } = await carrying(pair.guest);
    expect(ends.includes('relay')).toBe(route === 'turn');
    await onRoute(pair.guest, route);
  });
}

for (const flags of [[], ['--public-ip', SERVER_IP]]) {
  test(`an IPv6-only guest reaches an IPv4-only host through TURN, with flags [${flags.join(' ')}]`, async ({
    lab,
  }) => {
    lab.addIPv6();
    await lab.serve(['--host', '::', ...flags]);
    const homes = await twoHomes(lab);
    homes[1].useIPv6Only(lab.internet);
    const host = await homes[0].open(`http://${SERVER_IP}:3000/?host=coop`);
    const guest = await startPair(host, (invite) =>
      homes[1].open(invite.replace(SERVER_IP, `[${SERVER_IPV6}]`)),
    );
    await onRoute(guest, 'turn');
    await expectOrdersArrive({ host, guest });
    await carrying(guest);
  });
}

test("the invite has the default route's address, and the host can pick another", async ({ lab }) => {
  const home = await lab.addHome('cone');
  home.addInterface('link0', '169.254.7.7');
  home.addInterface('vpn0', '10.8.0.2');
  home.addInterface('wired0', '10.9.0.2');
  home.routeThrough('wired0');
  await lab.serve(['--host', '::'], home.computer);
  const { page } = await home.open('http://localhost:3000/?host=coop');
  const invite = page.getByLabel('For a friend on this network');
  const choice = page.getByLabel('This machine’s address');
  await expect(invite).toHaveValue(/^http:..10.9.0.2:3000.\?join=/);
  await expect(choice.getByRole('option')).toHaveText([/wired0/, /eth/, /vpn0/, /link0/]);
  await choice.selectOption({ index: 1 });
  await expect(invite).toHaveValue(/^http:..192.168.1.10:3000.\?join=/);
  await expect(page.getByRole('img', { name: `QR code of ${await invite.inputValue()}` })).toBeVisible();
});

test('where large UDP packets vanish, a large battle stays on WebRTC', async ({ lab }) => {
  const homes = await twoHomes(lab);
  homes[1].filter('narrow');
  const { guest } = await lab.play(homes, '?host=battle&units=4096');
  // Zoomed out, a snapshot fills a datagram.
  await guest.page.mouse.move(300, 200);
  await guest.page.mouse.wheel(0, 3000);
  const { tick } = await onRoute(guest, 'direct');
  await guest.until((state) => state.tick > tick + 150 && state.route === 'direct');
  const [before, { bytesReceived }] = [await guest.inspect(), await guest.webRtc()];
  const ipBytes = homes[1].received().bytes;
  const routes = new Set();
  const after = await guest.until(
    (state) => routes.add(state.route) && state.snapshots > before.snapshots + 50,
  );
  expect([[...routes], after.units.length > 4000]).toEqual([['direct'], true]);
  // Were they lost, snapshots would be missing, or would come by the relay too.
  expect(after.snapshots - before.snapshots).toBeGreaterThan((0.9 * (after.tick - before.tick)) / 3);
  const overWebRtc = (await guest.webRtc()).bytesReceived - bytesReceived;
  expect(overWebRtc / (homes[1].received().bytes - ipBytes)).toBeGreaterThan(0.6);
});

test('a dedicated master is reached over WebRTC from behind a NAT, and over the socket while UDP is blocked', async ({
  lab,
}) => {
  const homes = await twoHomes(lab, ['cone', 'symmetric']);
  const pair = await lab.play(homes, '?host=coop&master=server');
  for (const player of [pair.host, pair.guest]) await onRoute(player, 'direct');
  homes[1].filter('noUdp');
  await onRoute(pair.guest, 'relay');
  await expectOrdersArrive(pair);
  homes[1].filter('open');
  await onRoute(pair.guest, 'direct');
  expect(await pair.guest.inspect()).toMatchObject({ epoch: 1, resyncs: 0 });
});

test('with only the web port open, the match stays on the relay', async ({ lab }) => {
  const homes = await twoHomes(lab);
  homes[1].filter('webOnly');
  const pair = await lab.play(homes);
  await expectOrdersArrive(pair);
  await expect.poll(() => pair.guest.page.evaluate(() => window.peers.length)).toBeGreaterThan(1);
  expect([(await pair.guest.inspect()).route, await pair.guest.webRtc()]).toEqual(['relay', null]);
});

test("behind a school's proxy, with no WebSocket and no UDP, a guest plays over long-polling", async ({
  lab,
}) => {
  const proxy = await lab.startSquid();
  const homes = [await lab.addHome('cone'), await lab.addHome('cone', [`--proxy-server=${proxy}`])];
  homes[1].filter('proxyOnly');
  const pair = await lab.play(homes);
  await expectOrdersArrive(pair);
  expect(await pair.guest.inspect()).toMatchObject({ route: 'relay', transport: 'polling', resyncs: 0 });
});

test('with WebRTC disabled in either browser, the match stays on the relay', async ({ lab }) => {
  const homes = await twoHomes(lab);
  await homes[1].profile.addInitScript(
    () => (window.RTCPeerConnection = window.webkitRTCPeerConnection = undefined),
  );
  const { host, guest } = await lab.play(homes);
  await expectOrdersArrive({ host, guest });
  expect((await guest.inspect()).route).toBe('relay');
  await host.page.reload();
  await host.playing();
  await guest.seesArrive(await host.orderOne(-70, 70));
  expect([(await host.inspect()).route, ...host.errors, ...guest.errors]).toEqual(['relay']);
});

for (const [name, url, protocol] of [
  ['TCP', `turn:${SERVER_IP}:3478,turn:${SERVER_IP}:3478?transport=tcp`, 'tcp'],
  ['TLS', `turns:${SERVER_IP}:5349`, 'tls'],
]) {
  test(`with UDP blocked, coturn carries the match over ${name}`, async ({ lab }) => {
    await lab.startCoturn();
    await lab.serve(['--turn-url', url, '--turn-secret', COTURN_SECRET]);
    const homes = await twoHomes(lab, undefined, ['--ignore-certificate-errors']);
    homes[1].filter('noUdp');
    const pair = await lab.play(homes);
    await onRoute(pair.guest, 'turn');
    await expectOrdersArrive(pair);
    expect((await carrying(pair.guest)).relayProtocol).toBe(protocol);
  });
}

test('no command is lost or repeated when UDP dies or an address changes, and WebRTC comes back', async ({
  lab,
}) => {
  const homes = await twoHomes(lab);
  const { host, guest } = await lab.play(homes, '?host=coop&difficulty=easy');
  const faults = [() => homes[1].filter('noUdp'), () => homes[1].takeAddress(), () => homes[0].takeAddress()];
  await onRoute(guest, 'direct');
  for (const [index, applyFault] of faults.entries()) {
    const attempts = await guest.page.evaluate(() => window.peers.length);
    applyFault();
    // Each key press starts one wave, so the wave count reveals a lost or repeated command.
    await guest.page.keyboard.press('n');
    await host.until((state) => state.match.wave > index);
    const { tick } = await host.inspect();
    await expect.poll(() => guest.page.evaluate(() => window.peers.length)).toBeGreaterThan(attempts);
    homes[1].filter('open');
    // An attempt that began during the fault may find only TURN.
    await guest.until(({ route }) => route === 'direct' || route === 'turn');
    // A wave cannot be called just after another.
    await guest.until((state) => state.tick > tick + 90);
    expect(await guest.waitForSnapshots(5)).toMatchObject({
      match: { wave: index + 1 },
      epoch: 1,
      resyncs: 0,
    });
  }
});

test('a guest rejoins through 20% loss', async ({ lab }) => {
  const homes = await twoHomes(lab);
  const pair = await lab.play(homes, QUIET);
  homes[1].filter('lossy');
  await pair.guest.page.reload({ waitUntil: 'commit' });
  expect((await pair.guest.playing()).seat).toBe(1);
  await pair.host.seesArrive(await pair.guest.orderAll(CLEARING));
});

test('a host who vanishes is replaced, and on its return its own World no longer counts', async ({ lab }) => {
  const homes = await twoHomes(lab);
  const { host, guest } = await lab.play(homes, QUIET);
  await onRoute(guest, 'direct');
  await guest.waitForSnapshots(40);
  homes[0].filter('unplugged');
  await guest.until((state) => state.master && state.epoch === 2);
  await host.button('Play on without them').click();
  await host.page.keyboard.press('n');
  await host.until((state) => state.match.wave === 1);
  await expect(host.page.getByRole('status')).toContainText('cannot be reached');

  homes[0].filter('open');
  await host.until((state) => !state.master && state.epoch === 2 && state.match.wave === 0);
  await guest.seesArrive(await host.orderAll(CLEARING));
});

test('a guest who is cut off never becomes a second master', async ({ lab }) => {
  const homes = await twoHomes(lab);
  const pair = await lab.play(homes, QUIET);
  homes[1].filter('unplugged');
  const { tick } = await pair.host.until((state) => state.match.awayMask > 0);
  await pair.host.until((state) => state.tick > tick + 150);
  homes[1].filter('open');
  await pair.guest.waitForSnapshots(10);
  await pair.host.seesArrive(await pair.guest.orderAll(CLEARING));
  expect(await pair.guest.inspect()).toMatchObject({ master: false, epoch: 1 });
});
