import { NO_SEAT } from '../../netcode/seats.ts';
import { seatsIn } from '../../rules/match.ts';
import { UnitKind } from '../../rules/units.ts';
import { enterTower } from '../../sim/economy/jobs.ts';
import { placeBuilding, spawnUnit } from '../../sim/lifecycle.ts';
import { giveOrder } from '../../sim/orders.ts';
import { navigationOf, type World } from '../../sim/world.ts';
import { buildingTarget } from '../../rules/targets.ts';
import { Order } from '../../state/orders.ts';
import { planPlots } from '../../terrain/placement.ts';
import { CURTAIN, KEEP } from './fort.ts';

/** Raises the fort that the last night starts with. The players who are there share out its towers, and man them. */
export function raiseFort(world: World): void {
  const { rules, buildings, match } = world;
  const { terrain } = navigationOf(world);
  const seats = seatsIn(match.seatedMask);
  let towers = 0;
  for (const { kind, to, ...from } of [KEEP, CURTAIN].flatMap((ring) => [...ring.walls, ...ring.towers])) {
    for (const plot of planPlots(rules, terrain, buildings, kind, from, to)) {
      if (plot.error) continue;
      const seat = rules.buildings[kind].weapon ? seats[towers++ % seats.length] : NO_SEAT;
      const building = placeBuilding(world, { ...plot, seat }, true);
      if (seat === NO_SEAT || building < 0) continue;
      const man = spawnUnit(world, { ...plot, kind: UnitKind.scotsman, seat });
      if (man < 0) continue;
      giveOrder(world, man, { order: Order.man, target: buildingTarget(building) });
      enterTower(world, man, building);
    }
  }
}
