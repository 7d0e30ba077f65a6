import { expect, test, vi } from 'vitest';
import { capture } from '../../shared/sim/capture.ts';
import { removeUnit } from '../../shared/sim/lifecycle.ts';
import { Scenario } from '../../shared/testing/scenario.ts';
import { Selector } from './selector.ts';

vi.mock('../audio/audio-system.ts', () => ({ audio: { playCue: () => {} } }));

test('a Chieftain who returns is still in his control groups, and in no other', () => {
  const hud = Scenario.duel();
  const chieftain = hud.band(0, 60, 60, 1);
  const follower = chieftain + 1;
  const context = { seat: 0, interpolated: () => ({ snapshot: capture(hud.world) }) };
  const selector = new Selector(context, null);
  const recalled = (number) => (selector.recallGroup(number, false), selector.units.sort());
  selector.select([chieftain, follower]);
  selector.setGroup(1);
  selector.select([follower]);
  selector.setGroup(2);
  removeUnit(hud.world, chieftain);
  expect(recalled(1)).toEqual([follower]);
  expect(hud.until(() => hud.world.units.alive[chieftain])).toBe(true);
  expect([recalled(1), recalled(2)]).toEqual([[chieftain, follower], [follower]]);
});
