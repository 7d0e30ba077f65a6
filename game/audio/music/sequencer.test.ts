import { expect, test } from 'vitest';
import { seededRandom } from '../../../shared/netcode/random.ts';
import { LAND_NAMES } from '../../../shared/rules/settings.ts';
import { loadLand } from '../../lands/load.ts';
import { NOTE } from './scale.ts';
import { Sequencer } from './sequencer.ts';

const REPERTOIRES = await Promise.all(LAND_NAMES.map(async (name) => (await loadLand(name)).music));

const SCALE = Object.values(NOTE);
const durationOf = (bars) => bars.reduce((sum, { seconds }) => sum + seconds, 0);
const isPiped = ({ pitches }) => pitches.length > 0;
const isDrummed = ({ strokes }) => strokes.length > 0;

function listen(sequencer, seconds, fighting) {
  const bars = [];
  sequencer.fighting = fighting;
  while (durationOf(bars) < seconds) bars.push(sequencer.next());
  return bars;
}

test.each(REPERTOIRES.flatMap(({ airs, marches }) => [...airs, ...marches]))(
  '$title has whole bars, fits a chanter and ends on A',
  (tune) => {
    expect(tune.parts.map((part) => part.length)).toEqual([8, 8]);
    for (const bar of tune.parts.flat()) {
      expect(bar.reduce((sum, { pulses }) => sum + pulses, 0)).toBe(tune.barPulses);
      for (const { hertz } of bar) expect(hertz >= NOTE.G && hertz <= NOTE.a).toBe(true);
    }
    for (const part of tune.parts) expect(part.at(-1).at(-1).hertz).toBe(NOTE.A);
  },
);

test.each([false, true])(
  '15 minutes of music has long rests and is playable on a chanter (fighting: %s)',
  (fighting) => {
    const bars = listen(new Sequencer(seededRandom(1), 0), 900, fighting);
    const piped = bars.filter(isPiped);
    expect(durationOf(piped)).toBeGreaterThan(400);
    expect(durationOf(piped)).toBeLessThan(650);
    expect(piped.every((bar) => bar.droning && isDrummed(bar) === fighting)).toBe(true);
    // The tunes have 48 bars in all. Grace notes and octave shifts add variants.
    expect(new Set(piped.map(({ pitches }) => JSON.stringify(pitches))).size).toBeGreaterThan(100);
    for (const { pitches, seconds } of piped) {
      for (const [index, { at, hertz }] of pitches.entries()) {
        expect((pitches[index + 1]?.at ?? seconds) - at).toBeGreaterThan(0.03);
        expect(hertz).not.toBe(pitches[index + 1]?.hertz);
        expect(SCALE.includes(hertz) || SCALE.includes(2 * hertz)).toBe(true);
      }
    }
  },
);

test('the drums start at the next bar of a fight, and stop soon after it ends', () => {
  for (let calmSeconds = 1; calmSeconds < 150; calmSeconds += 7) {
    const sequencer = new Sequencer(seededRandom(calmSeconds), 0);
    listen(sequencer, calmSeconds, false);
    expect(isDrummed(listen(sequencer, calmSeconds, true)[0])).toBe(true);
    const after = listen(sequencer, 60, false);
    expect(durationOf(after.filter(isDrummed))).toBeLessThan(14);
    expect(after.some((bar) => isPiped(bar) && !isDrummed(bar))).toBe(true);
  }
});
