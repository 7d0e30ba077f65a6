import { expect, test, vi } from 'vitest';
import { standingOf } from '../../shared/modes/skirmish/state.ts';
import { capture } from '../../shared/sim/capture.ts';
import { removeUnit } from '../../shared/sim/lifecycle.ts';
import { Scenario } from '../../shared/testing/scenario.ts';
import { ControlGroups } from './control-groups.ts';
import { Selector } from './selector.ts';

vi.mock('../audio/audio-system.ts', () => ({ audio: { playCue: () => {} } }));

test('a Chieftain who respawns is still in his control groups, and in no other', () => {
  const scene = Scenario.duel();
  const chieftain = scene.band(0, 60, 60, 1);
  const follower = chieftain + 1;
  const context = {
    seat: 0,
    chieftainOf: (seat) => standingOf(capture(scene.world), seat),
    interpolated: () => ({ snapshot: capture(scene.world) }),
  };
  const selector = new Selector(context, null);
  const groups = new ControlGroups(context, selector, null);
  const recalled = (number) => (groups.recall(number, false), selector.units.sort());
  selector.select([chieftain, follower]);
  groups.set(1);
  selector.select([follower]);
  groups.set(2);
  removeUnit(scene.world, chieftain);
  expect(recalled(1)).toEqual([follower]);
  expect(scene.until(() => scene.world.units.alive[chieftain])).toBe(true);
  expect([recalled(1), recalled(2)]).toEqual([[chieftain, follower], [follower]]);
});
