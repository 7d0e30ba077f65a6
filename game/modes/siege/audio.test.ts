import { expect, test } from 'vitest';
import { Phase } from '../../../shared/modes/siege/state.ts';
import { MATCH_SOUNDS } from '../../audio/sounds/match.ts';
import { SIEGE_AUDIO } from './audio.ts';

function roarOf(match) {
  let share = 0;
  const snapshot = { match: { phase: Phase.night, outcome: 0, paused: 0, ...match } };
  const play = (sound, given) => sound === MATCH_SOUNDS.roar && (share = given);
  SIEGE_AUDIO.pickSounds({ play }, snapshot, { snapshot });
  return share;
}

test('the roar grows with the crowd, and stops in a pause', () => {
  expect([10, 640, 2560, 10_240].map((horde) => roarOf({ horde }))).toEqual([0, 0.25, 0.5, 1]);
  expect(roarOf({ horde: 10_240, paused: 1 })).toBe(0);
});
