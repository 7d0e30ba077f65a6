import { expect, test } from 'vitest';
import { COMPETENT } from '../../bots/bot.ts';
import { Order } from '../../state/orders.ts';
import { giveOrder } from '../../sim/orders.ts';
import { driveDirectly } from '../../testing/direct.ts';
import { Scenario } from '../../testing/scenario.ts';

test("a bot's Chieftain goes after the last wave's straggler, far from any tower", () => {
  const scenario = new Scenario({}, [{ units: { bogle: { speed: 0.01 } } }]);
  const { world } = scenario;
  Object.assign(world.match, { wave: 12, wavesIn: 12, wavesBeaten: 11, nextWaveTick: 0 });
  const bogle = scenario.foe('bogle', 56, 122);
  giveOrder(world, bogle, { order: Order.raid });
  const tick = driveDirectly(world, [COMPETENT]);
  while (world.units.alive[bogle] && world.match.tick < 1200) tick();
  expect(world.match.kills).toBe(1);
});
