import { living } from '../../shared/netcode/replication/snapshot.ts';
import { buildingTarget, isBuilding, isUnit, NO_TARGET, slotOf } from '../../shared/rules/targets.ts';
import { Activity } from '../../shared/rules/units.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import { audio } from '../audio/audio-system.ts';
import type { Camera, Pixel } from '../view/camera.ts';
import type { InputContext } from './context.ts';
import { buildingAt, buildingsInBox, unitAt, unitPixel, unitsInBox } from './picking.ts';
import { Selection } from './selection.ts';

/** The player's selection, and the ways to change it. */
export class Selector {
  private readonly unitSelection = new Selection();
  private readonly buildingSelection = new Selection();

  constructor(
    private readonly context: InputContext,
    private readonly camera: Camera,
  ) {}

  get units(): number[] {
    return this.unitSelection.slots(this.context.interpolated().snapshot.units);
  }

  /** Slots of the building list. */
  get buildings(): number[] {
    return this.buildingSelection.slots(this.context.interpolated().snapshot.buildings);
  }

  /** The one selected building, or -1 if there are none or several. */
  get building(): number {
    const { buildings } = this;
    return buildings.length === 1 ? buildings[0] : -1;
  }

  /** All the towers of the player's team. */
  get towers(): number[] {
    const { buildings } = this.context.interpolated().snapshot;
    return living(buildings).filter(
      (slot) =>
        buildings.team[slot] === this.context.team() &&
        this.context.interpolated().rules.buildings[buildings.kind[slot]].weapon,
    );
  }

  get own(): number[] {
    const { units } = this.context.interpolated().snapshot;
    return living(units).filter((slot) => units.seat[slot] === this.context.seat);
  }

  /** The player's idle units. If the player has any workers, only workers count. */
  get idle(): number[] {
    const { kind, activity } = this.context.interpolated().snapshot.units;
    const { own } = this;
    const { rules } = this.context.interpolated();
    const hasWorkers = own.some((slot) => rules.units[kind[slot]].isWorker);
    return own.filter(
      (slot) => activity[slot] === Activity.none && rules.units[kind[slot]].isWorker === hasWorkers,
    );
  }

  /**
   * The selected workers who are not in a tower or, with none, the `count` nearest and least busy for a job at a
   * place.
   */
  workersFor({ x, z }: Point, count: number): number[] {
    const interpolated = this.context.interpolated();
    const { kind, activity } = interpolated.snapshot.units;
    const workersAmong = (slots: number[]): number[] =>
      slots.filter(
        (slot) => interpolated.rules.units[kind[slot]].isWorker && activity[slot] !== Activity.manning,
      );
    if (workersAmong(this.units).length > 0) return workersAmong(this.units);
    const cost = (slot: number): number =>
      Math.hypot(interpolated.x[slot] - x, interpolated.z[slot] - z) +
      (activity[slot] === Activity.none ? 0 : activity[slot] === Activity.harvesting ? 60 : 400);
    return workersAmong(this.own)
      .sort((a, b) => cost(a) - cost(b))
      .slice(0, count);
  }

  select(slots: readonly number[], building = NO_TARGET): void {
    const { units, buildings } = this.context.interpolated().snapshot;
    this.unitSelection.set(units, slots);
    this.buildingSelection.set(buildings, isBuilding(building) ? [slotOf(building)] : []);
    if (slots.length > 0 || isBuilding(building)) audio.playCue('select');
  }

  selectBuildings(slots: readonly number[]): void {
    const { units, buildings } = this.context.interpolated().snapshot;
    this.unitSelection.set(units, []);
    this.buildingSelection.set(buildings, slots);
    if (slots.length > 0) audio.playCue('select');
  }

  /** Selects what is at a pixel. A double click selects all on screen of the same kind. False if nothing was there. */
  selectAt(pixel: Pixel, adding: boolean, isDouble: boolean): boolean {
    const { own, units: selected, camera } = this;
    const interpolated = this.context.interpolated();
    const { kind, seat, activity } = interpolated.snapshot.units;
    const isOnFoot = (slot: number): boolean => activity[slot] !== Activity.manning;
    const unit = unitAt(
      interpolated,
      camera,
      pixel,
      (slot) => seat[slot] === this.context.seat && isOnFoot(slot),
    );
    if (!isUnit(unit)) {
      const crew = unitAt(interpolated, camera, pixel, (slot) => seat[slot] === this.context.seat);
      const tower = isUnit(crew) ? interpolated.snapshot.buildings.crew.indexOf(crew) : -1;
      const building = tower >= 0 ? buildingTarget(tower) : buildingAt(interpolated, camera, pixel);
      const { kind: kinds, team } = interpolated.snapshot.buildings;
      const isOurs = isBuilding(building) && team[slotOf(building)] === this.context.team();
      if (isOurs && (isDouble || (adding && this.buildings.length > 0))) {
        const [slot, chosen] = [slotOf(building), adding ? this.buildings : []];
        const alike = buildingsInBox(interpolated, camera, [{ x: 0, y: 0 }, camera.corners[2]]).filter(
          (each) => kinds[each] === kinds[slot],
        );
        const toggled = chosen.includes(slot) ? chosen.filter((each) => each !== slot) : [...chosen, slot];
        this.selectBuildings(isDouble ? [...chosen, ...alike] : toggled);
        return true;
      }
      // A tower's crew is selected with the tower, so that he can be ordered out of it.
      if (!adding) this.select(isUnit(crew) ? [slotOf(crew)] : [], building);
      return building !== NO_TARGET || crew !== NO_TARGET;
    }
    const slot = slotOf(unit);
    const others = adding ? selected.filter((each) => each !== slot) : [];
    const sameKind = own.filter(
      (each) => kind[each] === kind[slot] && isOnFoot(each) && unitPixel(interpolated, camera, each),
    );
    this.select(
      isDouble ? [...others, ...sameKind] : adding && selected.includes(slot) ? others : [...others, slot],
    );
    return true;
  }

  /** A box takes the player's units on foot. With none, it takes the towers in it, or else the walls. */
  selectIn(box: [Pixel, Pixel], adding: boolean): void {
    const interpolated = this.context.interpolated();
    const boxed = unitsInBox(interpolated, this.camera, box).filter(
      (slot) => interpolated.snapshot.units.seat[slot] === this.context.seat,
    );
    const { units, buildings } = interpolated.snapshot;
    const ours = buildingsInBox(interpolated, this.camera, box).filter(
      (slot) => buildings.team[slot] === this.context.team(),
    );
    const [towers, walls] = (['weapon', 'wall'] as const).map((trait) =>
      ours.filter((slot) => interpolated.rules.buildings[buildings.kind[slot]][trait]),
    );
    const takesUnits =
      boxed.some((slot) => units.activity[slot] !== Activity.manning) || (adding && this.units.length > 0);
    if (takesUnits || towers.length + walls.length === 0)
      this.select([...(adding ? this.units : []), ...boxed]);
    else this.selectBuildings([...(adding ? this.buildings : []), ...(towers.length > 0 ? towers : walls)]);
  }

  selectNextIdle(): void {
    const { idle, units } = this;
    const next = idle.find((slot) => units.length === 1 && slot > units[0]) ?? idle.at(0);
    if (next === undefined) return this.context.hint('Nobody is idle.');
    this.select([next]);
    this.lookAt([next]);
  }

  /** Centres the camera on the unit nearest the centroid of `slots`. False if there are none. */
  lookAt(slots: readonly number[]): boolean {
    if (slots.length === 0) return false;
    const { x, z } = this.context.interpolated();
    const mean = (values: Float32Array): number =>
      slots.reduce((sum, slot) => sum + values[slot], 0) / slots.length;
    const middle = { x: mean(x), z: mean(z) };
    const distanceTo = (slot: number): number => Math.hypot(x[slot] - middle.x, z[slot] - middle.z);
    const central = slots.reduce((best, slot) => (distanceTo(slot) < distanceTo(best) ? slot : best));
    this.camera.lookAt({ x: x[central], z: z[central] });
    return true;
  }
}
