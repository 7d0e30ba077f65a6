import { expect, test } from 'vitest';
import { standingOf } from '../../shared/modes/skirmish/state.ts';
import { AbilityKind } from '../../shared/rules/abilities.ts';
import { capture } from '../../shared/sim/capture.ts';
import { removeUnit } from '../../shared/sim/lifecycle.ts';
import { Scenario } from '../../shared/testing/scenario.ts';
import { ChieftainControls } from './chieftain-controls.ts';

test('aiming an ability is cancelled when the Chieftain dies', () => {
  const { world } = Scenario.duel();
  const context = {
    seat: 0,
    rules: world.rules,
    chieftainOf: (seat) => standingOf(capture(world), seat),
    interpolated: () => ({ rules: world.rules, snapshot: capture(world), ...world.units }),
  };
  const chieftain = new ChieftainControls(context, { units: [0] }, { focus: { x: 0, z: 0 }, glideTo() {} });
  chieftain.begin(AbilityKind.haggis);
  chieftain.update(0.1);
  expect(chieftain.ability).toBe(AbilityKind.haggis);
  removeUnit(world, 0);
  chieftain.update(0.1);
  expect(chieftain.ability).toBeNull();
});
