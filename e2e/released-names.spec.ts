// Names that a release has offered. Add to these lists; never change or remove an entry.
import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';

const having = (names) => expect.arrayContaining(names.trim().split(/\s+/));

const INSPECT =
  having(`phase room seat epoch master route tick snapshots resyncs malformed projectiles drawCalls
  quality units buildings fields match selected camera`);
const MATCH = having(`outcome winner money kills recruits paused pausedBy pausedTicks seatedMask awayMask wave
  wavesBeaten nextWaveTick haggis endless turn stage stageTick points awaitedMask forfeitTick`);

test('the title, its button and the licences', async ({ open, server }) => {
  const player = await open('');
  await expect(player.button(/^Play now/)).toBeVisible();
  expect(Object.keys(await player.inspect())).toEqual(INSPECT);
  expect(await (await fetch(`${server.url}licences.txt`)).text()).toContain('three');
});

for (const mode of ['coop', 'versus', 'skirmish', 'battle']) {
  // `pair` presses Ready and Start match.
  test(`inspect() and the buttons in a match of ${mode}`, async ({ pair }) => {
    const { guest } = await pair(`?host=${mode}`);
    await expect(guest.button('Menu')).toBeVisible();
    const state = await guest.inspect();
    expect(Object.keys(state)).toEqual(INSPECT);
    expect(Object.keys(state.match)).toEqual(MATCH);
    expect(Object.keys(state.camera)).toEqual(having('x z yaw metresPerPixel'));
    expect(Object.keys(state.units[0])).toEqual(having('id kind seat x y z yaw health screen'));
    if (mode !== 'coop') return;
    expect(Object.keys(state.buildings[0])).toEqual(
      having('id kind seat x z health percentBuilt crew level screen'),
    );
    expect(Object.keys(state.fields[0])).toEqual(having('x z screen'));
  });
}
