import { expect, test } from 'vitest';
import { seededRandom } from '../../shared/netcode/random.ts';
import { sound } from './synth/layers.ts';
import { MAX_VOICES, VoiceLimiter } from './voice-limiter.ts';

function setUp() {
  const limiter = new VoiceLimiter(seededRandom(1));
  const played = [];
  const play = (sound, importance, from, seconds = 1) => {
    if (!limiter.makeRoom(sound, importance, from)) return false;
    const voice = { sound, importance, from, until: from + seconds, fadeOut: () => (voice.fadedOut = true) };
    limiter.add(voice);
    played.push(voice);
    return true;
  };
  return {
    limiter,
    played,
    play,
    soundingAt: (now) => played.filter((each) => !each.fadedOut && each.until > now),
  };
}

const another = (changes) => sound(1, [], changes);

test('a flood of sounds fills every voice, and never more', () => {
  const { play, soundingAt } = setUp();
  const random = seededRandom(2);
  const sounds = Array.from({ length: 60 }, () => another());
  let most = 0;
  for (let now = 0; now < 10; now += 1 / 500) {
    play(sounds[Math.floor(random() * sounds.length)], random(), now);
    most = Math.max(most, soundingAt(now).length);
  }
  expect(most).toBe(MAX_VOICES);
});

test('with every voice busy, a more important sound replaces the least important, and a lesser one is dropped', () => {
  const { play, played } = setUp();
  for (let index = 0; index < MAX_VOICES; index++) play(another(), index === 7 ? 0.3 : 0.6, 0);
  expect([play(another(), 0.2, 0), play(another(), 0.4, 0)]).toEqual([false, true]);
  expect(played.filter(({ fadedOut }) => fadedOut)).toEqual([played[7]]);
  expect(play(another(), 0.01, 1)).toBe(true);
});

test('a sound that is requested constantly plays a few times a second, at uneven intervals', () => {
  const { play, played } = setUp();
  const splat = another();
  for (let now = 0; now < 10; now += 1 / 500) play(splat, 0.5, now, 0.2);
  const gaps = played.slice(1).map(({ from }, index) => from - played[index].from);
  expect(played.length).toBeGreaterThan(30);
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(splat.gapSeconds);
  expect(Math.max(...gaps)).toBeGreaterThan(1.2 * Math.min(...gaps));
});

test('a long sound never has more than three voices', () => {
  const { play, soundingAt } = setUp();
  const rumble = another();
  for (let now = 0; now < 4; now += 0.01) play(rumble, 0.5, now, 5);
  expect(soundingAt(4)).toHaveLength(3);
});

test('a distant sound does not delay a near one', () => {
  const { play } = setUp();
  const splat = another();
  expect([play(splat, 0.1, 0), play(splat, 0.1, 0.06), play(splat, 0.9, 0.06)]).toEqual([true, false, true]);
});

test('fadeOutAll stops every voice and clears every gap', () => {
  const { limiter, play, soundingAt } = setUp();
  const horn = another({ gapSeconds: 5 });
  play(horn, 1, 0);
  limiter.fadeOutAll();
  expect(soundingAt(0)).toEqual([]);
  expect(play(horn, 1, 0)).toBe(true);
});
