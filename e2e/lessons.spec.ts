import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';

test('one press starts a match with lessons, which keep their progress, and can be dismissed and restarted', async ({
  open,
}) => {
  const player = await open('');
  const { page } = player;
  const lesson = page.getByRole('region', { name: 'Lesson' });
  await player.button(/Play now/).click();
  await player.playing();
  await expect(lesson).toContainText('Drag a box');
  await player.drag({ x: 330, y: 200 }, { x: 480, y: 320 });
  await expect(lesson).toContainText('Right click a field of oats');
  await player.click((await player.inspect()).fields.find(({ screen }) => screen).screen, 'right');

  await expect(lesson).toContainText('Raise a tower');
  await expect(page.locator('.highlighted')).toHaveAccessibleName('Neep slinger');
  await page.locator('.highlighted').click();
  await expect(lesson).toContainText('The ring is its range');
  await player.click({ x: 460, y: 220 });
  await expect(lesson).toContainText('Right click the tower');
  await player.click(
    (await player.inspect()).buildings.find(({ kind }) => kind === 'slinger').screen,
    'right',
  );
  await expect(lesson).toContainText('Back to work');
  const pointed = () => page.locator('.pointer').getAttribute('style');
  const before = await pointed();
  await player.click(await player.onMinimap({ x: 30, z: 30 }));
  await expect.poll(pointed).not.toBe(before);
  await player.button('Skip').click();
  await expect(lesson).toContainText('More hands');
  await page.locator('.highlighted').click();
  await expect(lesson).toContainText('The haggis factory');

  await page.reload();
  await expect(lesson).toContainText('The haggis factory');
  await player.button('No more lessons').click();
  await expect(lesson).toBeHidden();
  await player.button('Menu').click();
  await player.button('Settings').click();
  await player.button('Start the lessons again').click();
  await expect(lesson).toContainText('Gather your men');
});
