import { expect, test } from 'vitest';
import { capture } from '../../shared/master/capture.ts';
import { AbilityKind } from '../../shared/modes/skirmish/rules.ts';
import { removeUnit } from '../../shared/sim/lifecycle.ts';
import { Scene } from '../../shared/testing/scenario.ts';
import { Chief } from './chieftain-controls.ts';

test('an ability that is being aimed is dropped when the Chieftain falls', () => {
  const { world } = Scene.duel();
  const post = { seat: 0, interpolated: () => ({ snapshot: capture(world), ...world.units }) };
  const chief = new Chief(post, { units: [0] }, { focus: { x: 0, z: 0 }, glideTo() {} });
  chief.begin(AbilityKind.haggis);
  chief.keepUp(0.1);
  expect(chief.ability).toBe(AbilityKind.haggis);
  removeUnit(world, 0);
  chief.keepUp(0.1);
  expect(chief.ability).toBeNull();
});
