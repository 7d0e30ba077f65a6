import { expect } from '@playwright/test';
import { expectAccessible } from './support/access.ts';
import { test } from './support/fixtures.ts';

const log = ({ page }) => page.getByRole('log');
const result = ({ page }) => page.getByRole('region', { name: 'Result' });
const field = ({ page }, label) => page.getByLabel(label, { exact: true });
const codeOf = async (player) => (await player.until(({ room }) => room)).room;

for (const route of ['direct', 'turn', 'relay']) {
  test(`over ${route}, the owner keeps the room through a reload, and deals with a stranger in mid-match`, async ({
    pair,
    open,
  }) => {
    const { host, guest } = await pair('?host=coop', `&route=${route}`);
    const invite = `?join=${await codeOf(host)}&route=${route}`;
    await host.page.reload();
    await guest.until(({ master }) => master);
    await host.playing();
    const spectator = await open(`${invite}&watch=1&name=Cat`);
    await expect(log(host)).toContainText(/Cat. is watching/);
    await spectator.until((state) => state.phase === 'playing' && state.route === route);
    await guest.button('Menu').click();
    await expect(guest.button('Kick')).toHaveCount(0);
    await field(guest, 'Your name').fill('Brodie Bàn');
    await guest.button('Close').click();

    await host.button('Menu').click();
    await field(host, 'Password').fill('neeps');
    await field(host, 'Others may sell what they did not build').uncheck();
    await expectAccessible(host);
    const { buildings } = await guest.until(({ match }) => match.guardedMask > 0);
    await guest.click(buildings[0].screen);
    await guest.page.keyboard.press('Delete');
    await expect(log(guest)).toContainText('only what you built');
    await host.page
      .getByRole('listitem')
      .filter({ hasText: 'Brodie Bàn' })
      .getByRole('button', { name: 'Kick' })
      .click();
    await host.button('Kick them').click();
    await expect(guest.page.getByRole('alert')).toContainText('has removed you');
    await expect(log(spectator)).toContainText(/Brodie Bàn. has left/);
    await host.until(({ master }) => master);
    await spectator.waitForSnapshots(5);
    await expect((await open(invite)).page.getByRole('alert')).toContainText('has a password');
    await host.page.reload();
    await host.button('Menu').click();
    await expect(field(host, 'Password')).toHaveValue('neeps');
  });

  test(`over ${route}, leaving a public Versus concedes it, and the result keeps its names`, async ({
    pair,
    open,
  }) => {
    const { host, guest } = await pair('?host=versus', `&route=${route}`);
    await host.button('Menu').click();
    await host.page.getByText('List this room in public').dblclick();
    await host.button('Close').click();
    const spectator = await open(`?route=${route}&name=Cat`);
    await expect(spectator.page.getByLabel('Public rooms')).toContainText('Versus, under way, full');
    await spectator.button('Watch').click();
    await spectator.until((state) => state.phase === 'playing' && state.route === route);

    await host.page.goBack();
    await expect(host.page.getByRole('dialog')).toContainText('Leaving concedes the match');
    await host.button('Cancel').click();
    expect((await host.waitForSnapshots(5)).phase).toBe('playing');
    await host.page.goBack();
    await host.button('Leave').click();
    await expect(log(guest)).toContainText('You own the room now');
    await expect(host.page.getByLabel('Public rooms')).toContainText(/Brodie.*Versus, finished/);
    await expect(guest.button('Play again with bots')).toBeVisible();

    const stranger = await open(`?join=${await codeOf(guest)}&name=Donal&route=${route}`);
    await stranger.button('Rematch').click();
    await guest.page.reload();
    for (const player of [guest, spectator, stranger])
      await expect(result(player)).toContainText(/Brodie. wins.Ailsa. conceded/);
    await guest.button('Rematch').click();
    for (const player of [guest, spectator, stranger]) await player.until(({ phase }) => phase === 'playing');
  });
}

test('what is done in a lobby without the server shows as pending, and is delivered after', async ({
  open,
  server,
}) => {
  const host = await open('?host=coop&name=Ailsa');
  const invite = `?join=${await codeOf(host)}`;
  const guest = await open(`${invite}&name=Brodie`);
  await guest.button('Ready').click();
  await expect(host.button('Start match')).toBeEnabled();
  server.hang();
  await expect(host.page.getByRole('alert')).toContainText('cannot be reached');
  await field(host, 'Password').fill('neeps');
  await field(host, 'Your name').fill('Ailsa Mòr');
  await field(guest, 'Chat').fill('Are you there?');
  await guest.page.keyboard.press('Enter');
  await expect(host.page.getByText('Not confirmed yet: the password, your name.')).toBeVisible();
  await expect(log(guest)).toContainText('Not sent yet: Are you there?');
  await server.kill();
  await server.start();
  await expect(log(host)).toContainText('Brodie: Are you there?');
  await expect(guest.page.getByRole('list', { name: 'Players' })).toContainText(/Ailsa Mòr.*Is ready/);
  await expect(host.page.getByText('Not confirmed')).toBeHidden();
  await expect((await open(`${invite}&watch=1`)).page.getByRole('alert')).toContainText('has a password');
});

test('leaving a match while the server is away frees the seat when it is back', async ({
  pair,
  open,
  server,
}) => {
  const { host, guest } = await pair();
  const { room } = await guest.until(({ route }) => route === 'direct');
  await server.kill();
  await guest.fromMenu('Leave the match', 'Leave');
  await server.start();
  await expect(log(host)).toContainText(/Brodie. has left/);
  expect((await (await open(`?join=${room}`, guest.page.context())).playing()).seat).toBe(1);
});

test('a room whose last tab has closed says so, and leads back to its lobby', async ({ open }) => {
  const host = await open('?host=coop');
  await host.button('Start match').click();
  const { room } = await host.playing();
  await host.page.close({ runBeforeUnload: true });
  const back = await open(`?join=${room}`, host.page.context());
  await expect(back.page.getByRole('status')).toContainText('Nobody who is here has a copy');
  await back.button('Back to the lobby').click();
  await expect(back.button('Start match')).toBeEnabled();
});

test('a rematch with a friend who has closed the tab waits, until it is asked for without them', async ({
  pair,
}) => {
  const { host, guest } = await pair('?host=versus');
  await guest.page.keyboard.press('p');
  await host.until(({ phase }) => phase === 'paused');
  await guest.fromMenu('Concede the match', 'Concede');
  await expect(result(host)).toContainText(/Ailsa. wins/);
  await guest.page.close({ runBeforeUnload: true });
  await expect(result(host)).toContainText(/Brodie. is away/);
  await host.button('Rematch').click();
  await expect(host.button('Rematch')).toBeDisabled();
  expect((await host.inspect()).phase).toBe('over');
  await host.button('Play again with bots').click();
  await host.until(({ phase }) => phase === 'playing');
});

test('codes, links, names, tabs and the Back button do what they look like', async ({ open }) => {
  const host = await open('?host=versus&name=Ailsa');
  const code = await codeOf(host);
  const second = await open(`?join=${code}`, host.page.context());
  await second.button('Join as a second player').click();
  await field(second, 'Your name').fill('\u3164');
  await expect(second.page.getByText('needs something in it that can be seen')).toBeVisible();
  await field(host, 'Your name').click();
  await host.page.keyboard.press('End');
  for (let left = 5; left > 0; left--) await host.page.keyboard.press('Backspace');
  await expect(second.page.getByRole('list', { name: 'Players' })).toContainText(/Player 1.*Player 2/);

  const third = await open('');
  const join = async (typed) => {
    await third.page.getByLabel('Have an invite?').fill(typed);
    await third.page.keyboard.press('Enter');
  };
  await join('ABC123');
  await expect(third.page.getByRole('alert')).toContainText('No code has A, B, 1 or 2 in it');
  await join(code);
  await third.button('Reload').click();
  await expect(third.page.getByRole('alert')).toContainText('That room is full');
  await third.page.goBack();
  await expect(third.button(/Play now/)).toBeVisible();
  await second.page.goBack();
  await expect(second.button(/Play now/)).toBeVisible();
  await expect(log(host)).toContainText('has left');
  await join(`https://glen.example/?join=${code}&watch=1`);
  expect((await third.until(({ room }) => room)).seat).toBe(8);
});
