import type { Command } from '../protocol/commands.ts';
import { BuildingKind, type BuildingName } from '../rules/buildings.ts';
import type { MatchSettings } from '../rules/modes.ts';
import type { Refusal } from '../rules/refusals.ts';
import { length, NO_SEAT, Team, ticks, toSteps } from '../rules/scale.ts';
import { UnitKind, type UnitName } from '../rules/units.ts';
import type { Launch } from '../terrain/flight.ts';
import type { Point } from '../terrain/mesh.ts';
import { clearSlot } from './columns.ts';
import { placeBuilding, spawnUnit } from './lifecycle.ts';
import { step } from './step.ts';
import { createWorld, type World } from './world.ts';

/** A point as a command carries it. */
export const at = (x: number, z: number): Point => ({ x: toSteps(x), z: toSteps(z) });

/** A real World to stage a rule's test in: place these, give this order, step, expect that. */
export class Scene {
  readonly world: World;
  readonly launches: Launch[] = [];

  /** A match as it begins, with both seats taken. */
  constructor(settings: Partial<MatchSettings> = {}) {
    this.world = createWorld({ mode: 'coop', seed: 1, rate: 10, ...settings });
    step(
      this.world,
      [0, 1].map((seat) => ({ seat, seenTick: 0, command: { type: 'arrive' } })),
    );
  }

  /** Co-op with no waves, and nobody on the field but one far-off Scotsman who keeps the match open. */
  static quiet(): Scene {
    const scene = new Scene();
    const { units, match } = scene.world;
    units.alive.forEach((_, slot) => clearSlot(units, slot));
    match.nextWaveTick = ticks(100_000);
    spawnUnit(scene.world, { kind: UnitKind.scotsman, seat: 2, team: Team.clans, x: 232, z: 96 }, 255);
    return scene;
  }

  friend(name: UnitName, x: number, z: number, seat = 0): number {
    return spawnUnit(this.world, { kind: UnitKind[name], seat, team: Team.clans, x, z });
  }

  foe(name: UnitName, x: number, z: number): number {
    return spawnUnit(this.world, { kind: UnitKind[name], seat: NO_SEAT, team: Team.horde, x, z });
  }

  building(name: BuildingName, x: number, z: number, seat = 0): number {
    return placeBuilding(this.world, { kind: BuildingKind[name], seat, team: Team.clans, x, z }, true);
  }

  /** Takes one tick. */
  order(command: Command, seat = 0, seenTick = this.world.match.tick): Refusal | null {
    return step(this.world, [{ seat, seenTick, command }]).refusals[0];
  }

  run(seconds: number): void {
    this.until(() => false, seconds);
  }

  /** Steps until something is so, and says whether it was within the time. */
  until(isSo: () => unknown, seconds = 60): boolean {
    for (let left = ticks(seconds); left > 0 && !isSo(); left--)
      this.launches.push(...step(this.world).launches);
    return Boolean(isSo());
  }

  metresFrom(unit: number, x: number, z: number): number {
    return length(this.world.units.x[unit] - x, this.world.units.z[unit] - z);
  }
}
