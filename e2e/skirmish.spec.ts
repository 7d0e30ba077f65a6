import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';

const NAMES = ['Ailsa', 'Brodie', 'Cat', 'Donal', 'Eilidh', 'Finn'];
const chieftainOf = ({ units }, seat) =>
  units.find((unit) => unit.kind === 'chieftain' && unit.seat === seat);
const logOf = ({ page }) => page.getByRole('log');

test('six play a Skirmish through one host, a spectator joins late, and the match outlives its host', async ({
  open,
}) => {
  test.slow();
  const host = await open(`?host=skirmish&name=${NAMES[0]}`);
  const { room } = await host.until((state) => state.room);
  const players = [host];
  for (const name of NAMES.slice(1)) {
    const guest = await open(`?join=${room}&name=${name}${name === 'Finn' ? '&route=relay' : ''}`);
    if (name === 'Brodie') {
      // This player starts on the second side, moves to the first, and moves back.
      await guest.button('Join the Stags').click();
      await expect(host.page.getByRole('list', { name: 'Stags' })).toContainText(name);
      await guest.button('Join the Thistles').click();
      await expect(host.page.getByRole('list', { name: 'Thistles' })).toContainText(name);
    }
    await guest.button('Ready').click();
    players.push(guest);
  }
  await host.button('Start match').click();
  const opened = await Promise.all(players.map((player) => player.playing()));
  expect(opened.map(({ seat }) => seat)).toEqual([0, 1, 2, 3, 4, 5]);
  expect(opened.map((state) => chieftainOf(state, state.seat).screen)).not.toContain(null);
  for (const guest of players.slice(1, 5)) await guest.until(({ route }) => route === 'direct');
  expect((await players[5].inspect()).route).toBe('relay');

  // The Chieftain is selected by default, and his followers go with him.
  const [, opponent, ally] = players;
  const start = chieftainOf(opened[2], 2);
  const hasLeftHome = ({ x, z }) => Math.hypot(x - start.x, z - start.z) > 14;
  await ally.until(({ selected }) => selected[0] === start.id);
  await ally.click(await ally.onMinimap({ x: 75, z: 150 }), 'right');
  await opponent.until(
    ({ units }) => units.filter((unit) => unit.seat === 2 && hasLeftHome(unit)).length > 4,
  );
  await ally.until(({ camera }) => hasLeftHome(camera));
  await ally.page.keyboard.press('z');
  await ally.click({ x: 470, y: 220 });
  await expect(ally.button('Haggis')).toContainText(/\d+ s/);
  await ally.button('War cry').click();
  await expect(ally.button('War cry')).toContainText(/\d+ s/);
  await ally.button('War cry').click();
  await expect(logOf(ally)).toContainText('not ready');

  await ally.say('take the den');
  await expect(logOf(host)).toContainText('(to your side): take the den');
  await ally.page.keyboard.press('Shift+Enter');
  await ally.page.getByLabel('Chat', { exact: true }).fill('good luck');
  await ally.page.keyboard.press('Enter');
  await expect(logOf(opponent)).toContainText('good luck');
  await expect(logOf(opponent)).not.toContainText('take the den');
  await ally.button('Say something').click();
  await expect(ally.button('To your side')).toBeVisible();
  await ally.page.keyboard.press('Escape');

  const spectator = await open(`?join=${room}&name=Greer`);
  await spectator.button('Watch instead').click();
  const seen = await spectator.until(({ phase, units }) => phase === 'playing' && units.length > 60);
  expect(seen.units.filter(({ seat }) => seat === seen.seat)).toEqual([]);
  await spectator.until((state) => chieftainOf(state, 0)?.screen);
  await spectator.button(/Cat/).click();
  await spectator.until((state) => chieftainOf(state, 2)?.screen);
  await spectator.page.keyboard.press('p');
  await expect(logOf(spectator)).toContainText('Spectators cannot');
  await spectator.button('Scoreboard').click();
  for (const name of NAMES)
    await expect(spectator.page.getByRole('region', { name: 'Scoreboard' })).toContainText(name);

  const { tick, units } = await host.inspect();
  await host.page.close({ runBeforeUnload: true });
  const rest = [...players.slice(1), spectator];
  for (const each of rest) await each.until((state) => state.epoch > 1 && state.tick > tick + 150);
  const after = await Promise.all(rest.map((each) => each.inspect()));
  expect(after.filter(({ master }) => master)).toHaveLength(1);
  expect(after.map(({ phase, resyncs }) => [phase, resyncs])).toEqual(Array(6).fill(['playing', 0]));
  const left = chieftainOf({ units }, 0);
  await expect(opponent.page.getByRole('status')).toContainText('A bot stands in');
  await spectator.until(
    (state) => Math.hypot(chieftainOf(state, 0)?.x - left.x, chieftainOf(state, 0)?.z - left.z) > 10,
  );
});
