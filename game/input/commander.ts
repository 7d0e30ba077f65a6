import { BuildingKind, BUILDINGS, fullHealth } from '../../shared/rules/buildings.ts';
import { FIELD_METRES } from '../../shared/rules/economy.ts';
import { REFUSALS } from '../../shared/rules/refusals.ts';
import { Team, toSteps } from '../../shared/rules/scale.ts';
import { isUnit, NO_TARGET, slotOf } from '../../shared/rules/targets.ts';
import { UNITS } from '../../shared/rules/units.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import { ZONE_METRES } from '../../shared/terrain/placement.ts';
import type { Camera, Pixel } from '../view/camera.ts';
import type { OrderMarker, Pointing } from '../view/frame.ts';
import { Alarms } from './alarms.ts';
import { Builder } from './builder.ts';
import { buildingAt, unitAt } from './picking.ts';
import type { Post } from './post.ts';
import { Recruiter } from './recruiter.ts';
import { Selector } from './selector.ts';

const inSteps = ({ x, z }: Point): Point => ({ x: toSteps(x), z: toSteps(z) });
const isWithin = (metres: number, place: Point) => (other: Point) =>
  Math.hypot(other.x - place.x, other.z - place.z) <= metres;

/** Turns what the player points at into a selection, or into a command. */
export class Commander {
  readonly selector: Selector;
  readonly builder: Builder;
  readonly recruiter: Recruiter;
  readonly alarms = new Alarms();
  pointer: Pixel | null = null;
  box: [Pixel, Pixel] | null = null;
  markers: OrderMarker[] = [];
  /** What the next left click does, in place of selecting. */
  aiming: 'attackMove' | 'ping' | null = null;

  constructor(
    readonly post: Post,
    readonly camera: Camera,
  ) {
    this.selector = new Selector(post, camera);
    this.builder = new Builder(post, this.selector);
    this.recruiter = new Recruiter(post, this.selector, camera);
  }

  get pointing(): Pointing {
    const { selector, builder, box, markers, pointer } = this;
    const blueprint =
      pointer && builder.kind !== null ? builder.blueprintAt(this.camera.groundAt(pointer)) : null;
    const zone = this.post.team() === Team.horde ? this.recruiter.zone : -1;
    return {
      selected: selector.units,
      selectedBuilding: selector.building,
      box,
      markers,
      blueprint,
      zone,
      beacons: this.alarms.beacons,
    };
  }

  /** Drops whatever the next click was to do. False if that was nothing. */
  cancel(): boolean {
    const wasBusy = this.aiming !== null || this.builder.kind !== null;
    this.aiming = null;
    this.builder.cancel();
    return wasBusy;
  }

  aim(what: 'attackMove' | 'ping'): void {
    this.cancel();
    if (what === 'ping' || this.needsUnits().length > 0) this.aiming = what;
  }

  /** A left click on the field, with no building to place. */
  click(pixel: Pixel, withShift: boolean, isDouble: boolean): void {
    const ground = this.camera.groundAt(pixel);
    if (this.fire(ground, withShift) || this.selector.selectAt(pixel, withShift, isDouble)) return;
    const zone = this.post.picture().terrain.spawnZones.findIndex(isWithin(ZONE_METRES, ground));
    if (zone >= 0) this.recruiter.zone = zone;
  }

  /** Carries out what was being aimed, at a place on the field or the minimap. False if nothing was. */
  fire(place: Point, queue: boolean): boolean {
    const { aiming, post } = this;
    if (!queue) this.aiming = null;
    if (aiming === 'ping') post.ping(place);
    if (aiming === 'attackMove')
      post.send({ type: aiming, units: this.selector.units, queue, ...inSteps(place) }, place);
    return aiming !== null;
  }

  /** A right click on the field: does what fits the thing under the pointer. */
  orderAt(pixel: Pixel, queue: boolean): void {
    const { post, camera } = this;
    const picture = post.picture();
    const { units: register, buildings } = picture.snapshot;
    const { units } = this.selector;
    const target =
      unitAt(picture, camera, pixel, (slot) => register.team[slot] !== post.team()) ||
      buildingAt(picture, camera, pixel);
    if (target === NO_TARGET || units.length === 0) return this.orderTo(camera.groundAt(pixel), queue);
    const slot = slotOf(target);
    const places = isUnit(target) ? picture : buildings;
    const place = { x: places.x[slot], z: places.z[slot] };
    if (isUnit(target) || buildings.team[slot] !== post.team())
      return post.send({ type: 'attack', units, queue, target }, place);

    const isFinished = buildings.percentBuilt[slot] === 100;
    const wantsMan =
      isFinished && BUILDINGS[buildings.kind[slot]].weapon && buildings.crew[slot] === NO_TARGET;
    const wantsWork =
      !isFinished || buildings.health[slot] < fullHealth(buildings.kind[slot], buildings.level[slot]);
    if (!this.hasHands || !(wantsMan || wantsWork)) return this.orderTo(camera.groundAt(pixel), queue);
    post.send({ type: wantsMan ? 'man' : 'work', units, queue, building: slot }, place);
  }

  /** A right click on bare ground, or on the minimap. */
  orderTo(place: Point, queue: boolean): void {
    const { post } = this;
    const { terrain, snapshot } = post.picture();
    const { units, building } = this.selector;
    const field = terrain.fields.findIndex(isWithin(FIELD_METRES + 1, place));
    if (units.length > 0 && field >= 0 && this.hasHands) {
      post.send({ type: 'harvest', units, queue, field }, terrain.fields[field]);
    } else if (units.length > 0) {
      post.send({ type: 'move', units, queue, ...inSteps(place) }, place);
    } else if (building >= 0 && snapshot.buildings.kind[building] === BuildingKind.bothy) {
      post.send({ type: 'rally', building, ...inSteps(place) }, place);
    }
  }

  tellSelected(type: 'stop' | 'hold'): void {
    const units = this.needsUnits();
    if (units.length > 0) this.post.send({ type, units });
  }

  /** Sends the selected of the horde against the factory or, with none selected, all that stand idle. */
  raid(): void {
    const { units, idle } = this.selector;
    if (units.length + idle.length === 0) return this.post.hint('Recruit some of the horde first.');
    this.post.send({ type: 'raid', units: units.length > 0 ? units : idle });
  }

  /** Calls the man down from the selected tower, or sends it the nearest who is free. */
  changeCrew(): void {
    const { post, selector } = this;
    const { building } = selector;
    const { buildings } = post.picture().snapshot;
    if (building < 0 || !BUILDINGS[buildings.kind[building]].weapon)
      return post.hint('Select a tower first.');
    if (buildings.crew[building] !== NO_TARGET) return post.send({ type: 'unman', building });
    const place = { x: buildings.x[building], z: buildings.z[building] };
    const units = selector.handsFor(place, 1);
    if (units.length === 0) return post.hint(REFUSALS.notHandy);
    post.send({ type: 'man', units, queue: false, building }, place);
  }

  lookAtTrouble(): void {
    const beacon = this.alarms.beacons.at(-1);
    if (beacon) this.camera.lookAt(beacon);
    else this.selector.lookAt(this.selector.own);
  }

  private get hasHands(): boolean {
    const { kind } = this.post.picture().snapshot.units;
    return this.selector.units.some((slot) => UNITS[kind[slot]].handy);
  }

  private needsUnits(): number[] {
    const { units } = this.selector;
    if (units.length === 0) this.post.hint('Select some of your units first.');
    return units;
  }
}
