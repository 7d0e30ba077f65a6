import { BuildingKind } from '../../rules/buildings.ts';
import { MAP_MIDDLE } from '../../rules/scale.ts';
import { UnitKind } from '../../rules/units.ts';
import { findBuilding } from '../../terrain/footprints.ts';
import { isFinished, placeBuilding, spawnUnit } from '../lifecycle.ts';
import type { World } from '../world.ts';

// The clans' starting buildings and units, for modes that have a base.

export function placeBothy(world: World, seat: number): void {
  placeBuilding(world, { kind: BuildingKind.bothy, seat, x: MAP_MIDDLE - 13, z: MAP_MIDDLE + 1 }, true);
}

/** Ranks of Scotsmen south of the middle, to its west (-1) or its east (1). A later `block` stands farther out. */
export function spawnStartingUnits(world: World, seat: number, side: number, count: number, block = 0): void {
  for (let index = 0; index < count; index++) {
    const x = MAP_MIDDLE + side * (2 + (block * 3 + (index % 3)) * 2);
    const z = MAP_MIDDLE + 9 + Math.floor(index / 3) * 2.6;
    spawnUnit(world, { kind: UnitKind.scotsman, seat, x, z });
  }
}

export function hasFactory(world: World): boolean {
  const slot = findBuilding(world.buildings, BuildingKind.factory);
  return slot >= 0 && isFinished(world, slot);
}
