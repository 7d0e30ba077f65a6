// A change that is not meant to alter play must leave these as they are. One that is meant to gives them new values.
import { expect, test } from 'vitest';
import { playBotMatch } from './match-driver.testing.ts';

test.each([
  [
    { mode: 'coop', seed: 3, map: 'pass' },
    Infinity,
    { tick: 22770, outcome: 1, winner: 0, kills: 3821, checksum: 3617556259 },
  ],
  [
    { mode: 'versus', seed: 5, map: 'random' },
    Infinity,
    { tick: 29011, outcome: 4, winner: 1, kills: 1227, checksum: 3227509269 },
  ],
  [
    { mode: 'skirmish', seed: 7, size: 2 },
    Infinity,
    { tick: 14400, outcome: 4, winner: 0, kills: 81, checksum: 3830160526 },
  ],
  [
    { mode: 'battle', seed: 9, units: 512 },
    1800,
    { tick: 1800, outcome: 0, winner: 0, kills: 713, checksum: 2267425060 },
  ],
])('a bot match of %j ends as it always has', (settings, mostTicks, result) => {
  expect(playBotMatch(settings, mostTicks)).toEqual(result);
});
