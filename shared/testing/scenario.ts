import type { CoopWorld } from '../modes/coop/simulation.ts';
import { setupOf, DEFAULT_SETTINGS } from '../modes/registry.ts';
import { worldFor } from '../modes/simulations.ts';
import { addFollower } from '../modes/skirmish/bands.ts';
import { BAND_SLOTS, chieftainSlot, FIRST_MONSTER_SLOT } from '../modes/skirmish/rules.ts';
import type { SkirmishWorld } from '../modes/skirmish/world.ts';
import { NO_SEAT } from '../netcode/seats.ts';
import type { Command } from '../protocol/commands.ts';
import { BuildingKind, type BuildingName } from '../rules/buildings.ts';
import type { CommandError } from '../rules/command-errors.ts';
import type { RulesPatch } from '../rules/patch.ts';
import { length, TICK_HZ, ticks, toSteps } from '../rules/scale.ts';
import type { MatchSettings } from '../rules/settings.ts';
import { UnitKind, type UnitName } from '../rules/units.ts';
import { placeBuilding, removeBuilding, removeUnit, spawnUnit, moveToFreeGround } from '../sim/lifecycle.ts';
import { step } from '../sim/step.ts';
import type { World } from '../sim/world.ts';
import type { Launch } from '../terrain/launch.ts';
import { inSteps, type Point } from '../terrain/mesh.ts';

/** The rules of a Scenario that names no mode. */
export const RULES = setupOf(DEFAULT_SETTINGS).rules;

/** The place of a building, or of a wall from one point to another, as a command carries it. */
export const plot = (x: number, z: number, toX = x, toZ = z): Point & { toX: number; toZ: number } => ({
  ...inSteps({ x, z }),
  toX: toSteps(toX),
  toZ: toSteps(toZ),
});

/** A real World for testing rules: place units, give orders, step, and assert. */
export class Scenario {
  readonly world: World;
  readonly launches: Launch[] = [];

  /** A match as it begins, with both seats taken. */
  constructor(settings: Partial<MatchSettings> = {}, patches: RulesPatch[] = []) {
    this.world = worldFor(setupOf({ ...DEFAULT_SETTINGS, map: 'pass', ...settings }, patches));
    step(
      this.world,
      [0, 1].map((seat) => ({ seat, seenTick: 0, command: { type: 'arrive' } })),
    );
  }

  /** Co-op with no waves, no buildings, and nobody on the field but one far-off Scotsman who keeps the match open. */
  static quiet(settings: Partial<MatchSettings> = {}): Scenario {
    const scenario = new Scenario(settings);
    const { units, match, bands } = scenario.world as CoopWorld;
    units.alive.forEach((_, slot) => removeUnit(scenario.world, slot));
    removeBuilding(scenario.world, 0);
    bands.returnTick.fill((match.nextWaveTick = ticks(100_000)));
    spawnUnit(scenario.world, { kind: UnitKind.scotsman, seat: 2, x: 232, z: 150 }, 255);
    return scenario;
  }

  /** A Skirmish in which each Chieftain stands alone at home. */
  static duel(size = 1): Scenario {
    const scenario = new Scenario({ mode: 'skirmish', size });
    for (let slot = 0; slot < FIRST_MONSTER_SLOT; slot++)
      if (slot % BAND_SLOTS > 0) removeUnit(scenario.world, slot);
    (scenario.world as SkirmishWorld).bands.strength.fill(0);
    return scenario;
  }

  /** Moves a seat's Chieftain to (x, z), and adds followers around him. Returns his slot. */
  band(seat: number, x: number, z: number, followers = 0): number {
    moveToFreeGround(this.world, chieftainSlot(seat), x, z);
    for (let left = followers; left > 0; left--)
      addFollower(this.world as SkirmishWorld, seat, 'scotsman', { x, z });
    this.run(1 / TICK_HZ);
    return chieftainSlot(seat);
  }

  friend(name: UnitName, x: number, z: number, seat = 0): number {
    return spawnUnit(this.world, { kind: UnitKind[name], seat, x, z });
  }

  foe(name: UnitName, x: number, z: number, seat = NO_SEAT): number {
    return spawnUnit(this.world, { kind: UnitKind[name], seat, x, z });
  }

  building(name: BuildingName, x: number, z: number, seat = 0): number {
    return placeBuilding(this.world, { kind: BuildingKind[name], seat, x, z }, true);
  }

  /** A finished tower with a man in it. Returns the slots of both. */
  tower(name: BuildingName, x: number, z: number): [building: number, man: number] {
    const [building, man] = [this.building(name, x, z), this.friend('scotsman', x, z + 3)];
    this.order({ type: 'man', units: [man], queue: false, building });
    return [building, man];
  }

  /** Executes a command, which takes one tick. */
  order(command: Command, seat = 0, seenTick = this.world.match.tick): CommandError | null {
    const { errors, launches } = step(this.world, [{ seat, seenTick, command }]);
    this.launches.push(...launches);
    return errors[0];
  }

  run(seconds: number): void {
    this.until(() => false, seconds);
  }

  /** Steps until `condition` holds, for at most `seconds`. Returns whether it holds. */
  until(condition: () => unknown, seconds = 60): boolean {
    for (let left = ticks(seconds); left > 0 && !condition(); left--)
      this.launches.push(...step(this.world).launches);
    return Boolean(condition());
  }

  metresFrom(unit: number, x: number, z: number): number {
    return length(this.world.units.x[unit] - x, this.world.units.z[unit] - z);
  }
}
