import { expect } from '@playwright/test';
import { DEFAULT_SETTINGS } from '../shared/modes/registry.ts';
import { createWorld } from '../shared/modes/simulations.ts';
import { fitnessOf } from '../shared/netcode/migration/election.ts';
import { step } from '../shared/sim/step.ts';
import { expectAccessible } from './support/access.ts';
import { test } from './support/fixtures.ts';
import { layoutFaults } from './support/layout.ts';
import { newProfile } from './support/player.ts';
import { hosting, resume } from './support/resume.ts';

const log = ({ page }) => page.getByRole('log');
const ofKind = ({ buildings }, ...kinds) => buildings.filter(({ kind }) => kinds.includes(kind));
const towers = (state) => ofKind(state, 'slinger', 'mortar', 'launcher', 'chute');
const menOf = ({ units }, seat) => units.filter((unit) => unit.seat === seat && unit.kind !== 'chieftain');

/** A profile whose speed test always gives the same figure. A real one depends on what else the machine is doing. */
async function equalMachine(chromium) {
  const profile = await newProfile(chromium);
  await profile.addInitScript(() => {
    window.Worker = class extends Worker {
      postMessage(message, ...rest) {
        if (message?.type !== 'measure') return super.postMessage(message, ...rest);
        const data = { type: 'answer', answer: 4096 };
        setTimeout(() => this.dispatchEvent(new MessageEvent('message', { data })));
      }
    };
  });
  return profile;
}

test('four play a Siege to its result: one joins late, and it outlives its host and then its next master', async ({
  chromium,
  open,
}) => {
  test.slow();
  const host = await open('');
  let fitness = [];
  host.page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      const event = /\["room",.*/.exec(payload)?.[0];
      if (event) fitness = JSON.parse(event)[1].members.map((member) => member.fitness);
    }),
  );
  await host.page.goto(
    `${host.page.url().split('?')[0]}?host=siege&units=1024&difficulty=hard&name=Ailsa&quality=off`,
  );
  const { room } = await host.until((state) => state.room);
  await expect(host.page.getByText(/this machine (can hold|may slow)/i)).toBeVisible();
  const relayed = await open(`?join=${room}&name=Brodie&route=relay`, await equalMachine(chromium));
  await relayed.button('Ready').click();
  const direct = await open(`?join=${room}&name=Cat`, await equalMachine(chromium));
  await direct.button('Ready').click();
  await host.button('Start match').click();
  await Promise.all([host, relayed, direct].map((player) => player.playing()));
  await direct.until(({ route }) => route === 'direct');

  const late = await open(`?join=${room}&name=Donal`, await equalMachine(chromium));
  const joined = await late.playing();
  expect([joined.seat, menOf(joined, 3).length, menOf(joined, 3)[0].screen]).toEqual([
    3,
    5,
    expect.anything(),
  ]);
  await relayed.button('Piper').click();
  await late.until(({ match }) => match.money === 1500 - 120);
  await late.until(({ route }) => route === 'direct');
  await late.waitForSnapshots(30);

  // Seat 1 would be next in order, but it has only the relay.
  await expect
    .poll(() => fitness.slice(1))
    .toEqual(
      ['relay', 'direct', 'direct'].map((route) => fitnessOf({ isCurrent: true, headroom: 4, route })),
    );
  await host.page.close({ runBeforeUnload: true });
  await relayed.until(({ epoch }) => epoch === 2);
  await relayed.waitForSnapshots(5);
  const states = await Promise.all([relayed, direct, late].map((player) => player.inspect()));
  expect(states.map(({ master }) => master).indexOf(true)).toBeGreaterThan(0);
  const [second, third] = states[1].master ? [direct, late] : [late, direct];
  await expect(relayed.page.getByRole('status')).toContainText('a bot minds their men');
  const [man] = menOf(states[0], 0);
  await relayed.until(({ units }) =>
    units.some(({ id, x, z }) => id === man.id && Math.hypot(x - man.x, z - man.z) > 10),
  );

  const { tick } = await third.inspect();
  await second.page.close({ runBeforeUnload: true });
  await third.until((state) => state.epoch === 3 && state.tick > tick + 60);
  const back = await open(`?join=${room}`, host.page.context());
  expect(menOf(await back.playing(), 0).map(({ id }) => id)).toContain(man.id);

  // With their men sent away, and each day cut short, the factory soon falls.
  for (const player of [relayed, third, back]) {
    await player.page.keyboard.press('f');
    await player.click(await player.onMinimap({ x: 128, z: 60 }), 'right');
  }
  await relayed.callWaves(1);
  await expect(third.page.getByRole('region', { name: 'Status' })).toContainText(/Night\s*1 of 5/);
  await relayed.callWaves(5);
  for (const player of [relayed, third, back]) await player.until(({ phase }) => phase === 'over');
  const result = third.page.getByRole('region', { name: 'Result' });
  await expect(result).toContainText('The factory has fallen');
  await expect(result.getByRole('img', { name: /horde against the kills/ })).toBeVisible();
  await expect(result.getByRole('columnheader')).toHaveCount(4);
  await expectAccessible(third);
  for (const player of [relayed, third, back]) expect((await player.inspect()).resyncs).toBe(0);
});

test('the last night is one click from the title, and a phone runs its fort by touch', async ({
  phone: { player, fingers },
}) => {
  const { page } = player;
  await player.button(/The last night/).tap();
  const opened = await player.playing();
  await expect(page.getByRole('region', { name: 'Lesson' })).toContainText('Select all the towers');
  expect(await layoutFaults(page, 39)).toEqual([]);

  await player.button('All towers').tap();
  await player.button('Upgrade').tap();
  const upgraded = await player.until((state) => towers(state).filter(({ level }) => level).length > 10);
  expect(upgraded.match.money).toBeLessThan(100);
  await player.button('Deselect').tap();

  await expect(player.button('Deselect')).toBeHidden();
  // The stone nearest the middle of the screen, which no panel or tip covers.
  const fromMiddle = ({ x, y }) => Math.hypot(x - 333, y - 187);
  const [screen] = ofKind(await player.waitForSnapshots(2), 'dyke')
    .flatMap((dyke) => dyke.screen ?? [])
    .sort((a, b) => fromMiddle(a) - fromMiddle(b));
  await page.waitForFunction(({ x, y }) => !document.elementFromPoint(x, y).closest('.hud *'), screen);
  await fingers.tap(screen, 2);
  await player.button('Sell').tap();
  await player.button('Sell them').tap();
  await player.until((state) => ofKind(state, 'dyke').length < ofKind(opened, 'dyke').length - 10);
  await player.button('Call it now').tap();
  await player.until(({ units }) => units.filter(({ seat, screen }) => seat === null && screen).length > 300);
  expect(await layoutFaults(page, 39)).toEqual([]);
});

test('a breach is announced, one key jumps to it, and one more mends it', async ({ open }) => {
  const world = createWorld({ ...DEFAULT_SETTINGS, mode: 'siege', start: 'last', units: 1024, map: 'pass' });
  step(world, [{ seat: 0, seenTick: 0, command: { type: 'arrive' } }]);
  while (!world.buildings.health.some((health, slot) => world.buildings.alive[slot] && health < 500))
    step(world);
  const weakest = world.buildings.health.findIndex(
    (health, slot) => world.buildings.alive[slot] && health < 500,
  );
  world.buildings.health[weakest] = 40;
  const player = await open(hosting(world));
  await player.button('Start match').click();
  await resume(player, world);

  await expect(log(player)).toContainText('The wall is breached!');
  await player.page.keyboard.press('p');
  const { match, buildings } = await player.until(({ phase }) => phase === 'paused');
  await player.page.keyboard.press('Space');
  // More stones may have fallen since the alert.
  const { alive, x: xs, z: zs } = world.buildings;
  const fallen = [...alive.keys()].filter((slot) => alive[slot] && !buildings.some(({ id }) => id === slot));
  await player.until(({ camera }) =>
    fallen.some((slot) => Math.hypot(camera.x - xs[slot], camera.z - zs[slot]) < 12),
  );
  const isInBreach = ({ x, z }) => x === match.breachX && z === match.breachZ;
  expect(buildings.filter(isInBreach)).toEqual([]);
  await player.page.keyboard.press('p');
  await player.until(({ phase }) => phase === 'playing');
  await player.button('Mend all').click();
  await player.until((state) => state.match.money < match.money);
});
