import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { newProfile } from './support/player.ts';

/** Runs in the page. It taps the audio output, and records each voice's stereo position. */
function recordAudio() {
  const { connect } = AudioNode.prototype;
  const contexts = [];
  const pans = [];
  let tap;
  window.AudioContext = new Proxy(window.original.AudioContext, {
    construct: (Context, [options]) => contexts[contexts.push(new Context(options)) - 1],
  });
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) connect.call(this, (tap = new AnalyserNode(this.context)));
    if (to instanceof StereoPannerNode && this instanceof GainNode) pans.push(to.pan.value);
    return connect.call(this, to);
  };
  window.audioState = () => {
    const samples = new Float32Array(2048);
    tap?.getFloatTimeDomainData(samples);
    return { states: contexts.map(({ state }) => state), peak: Math.max(...samples), pans };
  };
}

test('sound starts with a gesture, follows the battle, and is suspended when muted or hidden', async ({
  chromium,
  open,
}) => {
  const profile = await newProfile(chromium);
  await profile.addInitScript(recordAudio);
  const player = await open('?host=battle', profile);
  const audioState = () => player.page.evaluate(() => window.audioState());
  const pollAudio = (fact) => expect.poll(async () => (await audioState())[fact], { intervals: [100] });
  const hide = (hidden) =>
    player.page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);

  await player.button('Start match').waitFor();
  expect((await audioState()).states).toEqual([]);
  await player.page.keyboard.press('x');
  await pollAudio('peak').toBeGreaterThan(0.02);

  await player.button('Mute').click();
  await pollAudio('states').toEqual(['suspended']);
  await player.button('Mute').click();
  await pollAudio('states').toEqual(['running']);

  await player.button('Start match').click();
  // Only sounds from the match are panned.
  const sides = async () => new Set((await audioState()).pans.filter(Boolean).map(Math.sign)).size;
  await expect.poll(sides, { intervals: [100] }).toBe(2);

  await hide(true);
  await pollAudio('states').toEqual(['suspended']);
  const { pans } = await audioState();
  await player.waitForSnapshots(10);
  expect((await audioState()).pans).toEqual(pans);
  await hide(false);
  await pollAudio('pans').not.toEqual(pans);
  expect((await audioState()).states).toEqual(['running']);
});

test('without Web Audio, a match is played in silence', async ({ chromium, open }) => {
  const profile = await newProfile(chromium);
  await profile.addInitScript(() => delete window.AudioContext);
  const player = await open('?host=coop', profile);
  await player.button('Start match').click();
  await player.playing();
  await player.seesArrive(await player.orderOne(60, 40));
  expect(player.errors).toEqual([]);
});
