import { expect, test } from 'vitest';
import { MODES } from '../shared/modes/registry.ts';
import { Outcome } from '../shared/rules/match.ts';
import { Team } from '../shared/rules/scale.ts';
import { hasWon } from './outcome.ts';

test.each([
  ['coop', Team.clans, { outcome: Outcome.open }, false],
  ['coop', Team.clans, { outcome: Outcome.held }, true],
  ['coop', Team.clans, { outcome: Outcome.factoryFell }, false],
  ['coop', Team.clans, { outcome: Outcome.clansFell }, false],
  ['versus', Team.horde, { outcome: Outcome.decided, turn: 1, winner: 0 }, true],
  ['versus', Team.clans, { outcome: Outcome.decided, turn: 1, winner: 0 }, false],
  ['versus', Team.clans, { outcome: Outcome.forfeit, turn: 0, winner: 0 }, true],
  ['versus', Team.horde, { outcome: Outcome.tie }, false],
  ['skirmish', 0, { outcome: Outcome.decided, turn: 0, winner: 0 }, true],
  ['skirmish', 0, { outcome: Outcome.decided, turn: 0, winner: 1 }, false],
  ['skirmish', 1, { outcome: Outcome.decided, turn: 0, winner: 1 }, true],
])('in %s, team %i after %o has won: %s', (mode, team, match, expected) => {
  expect(hasWon(MODES[mode], match, team)).toBe(expected);
});
