import { expect } from '@playwright/test';
import { expectAccessible } from './support/access.ts';
import { test } from './support/fixtures.ts';

const region = ({ page }, name) => page.getByRole('region', { name });

const concede = (player) => player.fromMenu('Give up this defence', 'Give up');

test('a pair plays a short versus match through the swap to the result, and then a rematch', async ({
  pair,
}) => {
  const { host, guest } = await pair('?host=versus');
  expect((await guest.own()).map(({ kind, screen }) => [kind, screen !== null])).toEqual(
    Array(4).fill(['redcap', true]),
  );
  await guest.button('Next spawn zone').click();
  await guest.button('Kelpie').click();
  const { units } = await host.until(
    (state) => state.units.filter(({ kind }) => kind === 'kelpie').length === 2,
  );
  expect(units.find(({ kind }) => kind === 'kelpie').x).toBeGreaterThan(200);
  await expect(region(guest, 'Lesson')).toContainText('Go for the haggis');
  await guest.button('Raid').click();
  await expect(guest.page.getByRole('log')).toContainText('will move when the head start is over');
  await expect(region(guest, 'Lesson')).toContainText('Go for the haggis');
  await host.button('Call it now').click();
  await expect(region(guest, 'Lesson')).toBeHidden();
  await guest.until((state) => state.projectiles > 0);
  await concede(host);
  for (const player of [host, guest])
    await expect(region(player, 'Scoreboard')).toContainText(/Ailsa. held for 0:\d\d/);

  await guest.until(
    (state) =>
      state.match.turn === 1 &&
      state.units.some((unit) => unit.seat === 1 && unit.kind === 'scotsman' && unit.screen),
  );
  await expect(region(guest, 'Status')).toContainText(/Time to beat 0:\d\d/);
  await expect(host.button('Redcap')).toBeVisible();
  await concede(guest);
  for (const player of [host, guest])
    await expect(region(player, 'Result').getByRole('heading')).toHaveText(/Ailsa. wins/);

  await expectAccessible(guest);
  await guest.button('Rematch').click();
  await expect(region(host, 'Result')).toContainText(/Brodie. wants a rematch/);
  await host.button('Rematch').click();
  for (const player of [host, guest])
    await player.until((state) => state.phase === 'playing' && state.match.turn === 0 && state.epoch === 2);
});

test('versus pauses for an absent host, whose successor may waive the forfeit, and goes on at their return', async ({
  pair,
  open,
}) => {
  const { host, guest } = await pair('?host=versus');
  const { room } = await host.inspect();
  await host.page.close({ runBeforeUnload: true });
  await expect(guest.page.getByRole('status')).toContainText(/They forfeit in \d:\d\d/);
  await guest.button('Wait for them').click();
  await guest.until((state) => state.master && state.phase === 'paused' && state.match.forfeitTick === 0);
  await guest.button('Stop waiting').click();
  await expect(guest.page.getByRole('status')).toContainText(/They forfeit in \d:\d\d/);
  await guest.button('Wait for them').click();
  const back = await open(`?join=${room}`, host.page.context());
  expect((await back.playing()).seat).toBe(0);
});

test('one person plays versus against a bot, which goes on after their reload', async ({ open }) => {
  const host = await open('?host=versus');
  await host.button('Start match').click();
  await host.playing();
  await host.page.reload();
  await host.playing();
  await concede(host);
  await host.until((state) => state.buildings.some(({ kind, seat }) => kind === 'slinger' && seat === 1));
});
