import { expect, test } from 'vitest';
import { seededRandom } from '../../shared/rules/random.ts';
import { sound } from './synth/layers.ts';
import { MAX_VOICES, Voices } from './voice-limiter.ts';

function choir() {
  const voices = new Voices(seededRandom(1));
  const sung = [];
  const sing = (sound, weight, from, seconds = 1) => {
    if (!voices.makeRoom(sound, weight, from)) return false;
    const voice = { sound, weight, from, until: from + seconds, hush: () => (voice.hushed = true) };
    voices.add(voice);
    sung.push(voice);
    return true;
  };
  return { voices, sung, sing, soundingAt: (now) => sung.filter((each) => !each.hushed && each.until > now) };
}

const another = (changes) => sound(1, [], changes);

test('a storm of sounds fills the voices, and never more', () => {
  const { sing, soundingAt } = choir();
  const random = seededRandom(2);
  const sounds = Array.from({ length: 60 }, () => another());
  let most = 0;
  for (let now = 0; now < 10; now += 1 / 500) {
    sing(sounds[Math.floor(random() * sounds.length)], random(), now);
    most = Math.max(most, soundingAt(now).length);
  }
  expect(most).toBe(MAX_VOICES);
});

test('with every voice busy, a weightier sound takes the weakest one, and a lighter goes unheard', () => {
  const { sing, sung } = choir();
  for (let index = 0; index < MAX_VOICES; index++) sing(another(), index === 7 ? 0.3 : 0.6, 0);
  expect([sing(another(), 0.2, 0), sing(another(), 0.4, 0)]).toEqual([false, true]);
  expect(sung.filter(({ hushed }) => hushed)).toEqual([sung[7]]);
  expect(sing(another(), 0.01, 1)).toBe(true);
});

test('one sound asked for without end comes a few times a second, and unevenly', () => {
  const { sing, sung } = choir();
  const splat = another();
  for (let now = 0; now < 10; now += 1 / 500) sing(splat, 0.5, now, 0.2);
  const gaps = sung.slice(1).map(({ from }, index) => from - sung[index].from);
  expect(sung.length).toBeGreaterThan(30);
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(splat.gapSeconds);
  expect(Math.max(...gaps)).toBeGreaterThan(1.2 * Math.min(...gaps));
});

test('a long sound never has more than three voices', () => {
  const { sing, soundingAt } = choir();
  const rumble = another();
  for (let now = 0; now < 4; now += 0.01) sing(rumble, 0.5, now, 5);
  expect(soundingAt(4)).toHaveLength(3);
});

test('a far sound does not keep a near one waiting', () => {
  const { sing } = choir();
  const splat = another();
  expect([sing(splat, 0.1, 0), sing(splat, 0.1, 0.06), sing(splat, 0.9, 0.06)]).toEqual([true, false, true]);
});

test('hushing leaves nothing sounding, and nothing waiting', () => {
  const { voices, sing, soundingAt } = choir();
  const horn = another({ gapSeconds: 5 });
  sing(horn, 1, 0);
  voices.hushAll();
  expect(soundingAt(0)).toEqual([]);
  expect(sing(horn, 1, 0)).toBe(true);
});
