import { expect, test, vi } from 'vitest';
import { Order } from '../../state/orders.ts';
import { cellAt } from '../../terrain/mesh.ts';
import { Scenario } from '../../testing/scenario.ts';
import { giveOrder } from '../orders.ts';
import { navigationOf } from '../world.ts';

test('fifty men with fifty far goals cost four searches a tick, hold up no other seat, and all arrive', () => {
  const scenario = Scenario.quiet();
  const { world } = scenario;
  const [grid] = navigationOf(world).walking;
  const men = Array.from({ length: 51 }, (_, each) => {
    const slot = scenario.friend('scotsman', 90 + (each % 10) * 2, 130 + each / 5, each < 50 ? 0 : 1);
    const goal = grid.nearestFree(160 + (each % 10) * 2, 125 + Math.floor(each / 10) * 3);
    giveOrder(world, slot, { order: Order.move, ...goal, cell: cellAt(goal.x, goal.z) });
    return { slot, goal };
  });
  const searches = vi.spyOn(grid, 'flowField');
  scenario.run(1 / 30);
  expect(searches).toHaveBeenCalledTimes(4 + 1);
  expect(
    scenario.until(() => men.every(({ slot, goal }) => scenario.metresFrom(slot, goal.x, goal.z) < 4), 40),
  ).toBe(true);
});
