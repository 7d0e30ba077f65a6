import type { Command } from '../../shared/protocol/commands.ts';
import { BuildingKind, BUILDINGS, fullHealth } from '../../shared/rules/buildings.ts';
import { FIELD_METRES } from '../../shared/rules/economy.ts';
import { COMMAND_ERRORS } from '../../shared/rules/command-errors.ts';
import { isBuilding, isUnit, NO_TARGET, slotOf } from '../../shared/rules/targets.ts';
import { UNITS } from '../../shared/rules/units.ts';
import { inSteps, type Point } from '../../shared/terrain/mesh.ts';
import { ZONE_METRES } from '../../shared/terrain/placement.ts';
import { playCue } from '../audio/sound.ts';
import type { Camera, Pixel } from '../view/camera.ts';
import type { OrderMarker, Pointing } from '../view/frame.ts';
import { Alarms } from './alerts.ts';
import { Builder } from './builder.ts';
import { Calling } from './control-scheme.ts';
import { Chief } from './chieftain-controls.ts';
import { usesTouch } from './device.ts';
import { buildingAt, unitAt, unitPixel } from './picking.ts';
import type { Post } from './context.ts';
import { Recruiter } from './recruiter.ts';
import { Selector } from './selector.ts';

/** A fingertip is broader than a pointer. */
const TAP_REACH_PIXELS = 20;
/** The camera looks along the ground, so a pixel up the screen is more of it than a pixel across. */
const FORESHORTENING = 1.3;

const CUES: Partial<Record<Command['type'], 'attack' | 'place'>> = {
  attack: 'attack',
  attackMove: 'attack',
  raid: 'attack',
  ability: 'attack',
  build: 'place',
};

const isWithin = (metres: number, place: Point) => (other: Point) =>
  Math.hypot(other.x - place.x, other.z - place.z) <= metres;

/** Turns what the player points at into a selection, or into a command. */
export class Commander {
  readonly post: Post;
  readonly selector: Selector;
  readonly builder: Builder;
  readonly recruiter: Recruiter;
  readonly chief: Chief;
  readonly alarms = new Alarms();
  /** The types of command that the player has given, which the lessons follow. */
  readonly deeds = new Set<Command['type']>();
  pointer: Pixel | null = null;
  box: [Pixel, Pixel] | null = null;
  markers: OrderMarker[] = [];
  /** What the next left click does, in place of selecting. */
  aiming: 'attackMove' | 'ping' | 'box' | null = null;

  constructor(
    post: Post,
    readonly camera: Camera,
  ) {
    const send: Post['send'] = (command, at) => {
      if (post.calling() === Calling.watcher) return post.hint(COMMAND_ERRORS.onlyWatching);
      this.deeds.add(command.type);
      playCue(CUES[command.type] ?? 'order');
      post.send(command, at);
    };
    this.post = { ...post, send };
    this.selector = new Selector(this.post, camera);
    this.builder = new Builder(this.post, this.selector);
    this.recruiter = new Recruiter(this.post, this.selector, camera);
    this.chief = new Chief(this.post, this.selector, camera);
  }

  get isAiming(): boolean {
    return this.aiming !== null || this.chief.ability !== null;
  }

  get pointing(): Pointing {
    const { selector, builder, box, markers, pointer } = this;
    const site =
      builder.kind === null ? null : (builder.pinned ?? (pointer && this.camera.groundAt(pointer)));
    const blueprint = site && builder.blueprintAt(site);
    const zone = this.post.calling() === Calling.horde ? this.recruiter.zone : -1;
    return {
      selected: selector.units,
      selectedBuilding: selector.building,
      box,
      markers,
      blueprint,
      sights: this.chief.sightsAt(usesTouch.peek() ? null : pointer),
      zone,
      beacons: this.alarms.beacons,
    };
  }

  /** Drops whatever the next click was to do. False if that was nothing. */
  cancel(): boolean {
    const wasBusy = this.isAiming || this.builder.kind !== null;
    this.aiming = this.chief.ability = null;
    this.builder.cancel();
    return wasBusy;
  }

  aim(what: NonNullable<Commander['aiming']>): void {
    this.cancel();
    if (what !== 'attackMove' || this.needsUnits().length > 0) this.aiming = what;
  }

  /** Takes up a building to place. For a finger, its ghost starts beside the middle of the screen. */
  place(kind: number): void {
    const { builder, camera } = this;
    this.cancel();
    builder.begin(kind);
    if (usesTouch.peek() && builder.kind !== null)
      builder.pinned = camera.groundAt({ x: camera.width * 0.62, y: camera.height * 0.45 });
  }

  /** Moves the camera by so many pixels to the right and down. */
  slide(dx: number, dy: number): void {
    const { camera } = this;
    camera.pan(dx * camera.metresPerPixel, dy * camera.metresPerPixel * FORESHORTENING);
  }

  /** A finger has one button. It selects what is the player's own, unless there is a job there, and else orders. */
  tap(pixel: Pixel, isDouble: boolean): void {
    const { post, camera, selector } = this;
    const interpolated = post.interpolated();
    const { units, buildings } = interpolated.snapshot;
    if (this.fire(camera.groundAt(pixel), false, pixel)) return;
    const building = buildingAt(interpolated, camera, pixel);
    const isOurs = isBuilding(building) && buildings.team[slotOf(building)] === post.team();
    if (isOurs && this.jobAt(slotOf(building))) return this.orderAt(pixel, false);
    // A Chieftain is always amid his men, and a tap among them is meant for the ground.
    const isChosenByTap = (slot: number): boolean =>
      post.calling() !== Calling.chieftain || slot === this.chief.slotOf();
    const matters = (slot: number): boolean =>
      (units.seat[slot] === post.seat && isChosenByTap(slot)) || units.team[slot] !== post.team();
    const unit = unitAt(interpolated, camera, pixel, matters, isOurs ? undefined : TAP_REACH_PIXELS);
    const spot = (isUnit(unit) && unitPixel(interpolated, camera, slotOf(unit))) || pixel;
    const isOwn = isUnit(unit) ? units.seat[slotOf(unit)] === post.seat : isOurs;
    const hasBothy = selector.building >= 0 && buildings.kind[selector.building] === BuildingKind.bothy;
    if (isOwn || (selector.units.length === 0 && !hasBothy)) this.click(spot, false, isDouble);
    else this.orderAt(spot, false);
  }

  /** A left click on the field, with no building to place. */
  click(pixel: Pixel, withShift: boolean, isDouble: boolean): void {
    const ground = this.camera.groundAt(pixel);
    if (this.fire(ground, withShift, pixel) || this.selector.selectAt(pixel, withShift, isDouble)) return;
    const zone = this.post.interpolated().terrain.spawnZones.findIndex(isWithin(ZONE_METRES, ground));
    if (zone >= 0) this.recruiter.zone = zone;
  }

  /** Carries out what was being aimed, at a place on the field or the minimap. False if nothing was. */
  fire(place: Point, queue: boolean, pixel: Pixel | null = null): boolean {
    const { aiming, post, chief, isAiming } = this;
    if (chief.ability !== null) chief.fire(chief.ability, place, pixel);
    if (!queue) this.aiming = null;
    if (aiming === 'ping') post.ping(place);
    if (aiming === 'attackMove')
      post.send({ type: aiming, units: this.selector.units, queue, ...inSteps(place) }, place);
    return isAiming;
  }

  /** A right click on the field: does what fits the thing under the pointer. */
  orderAt(pixel: Pixel, queue: boolean): void {
    const { post, camera } = this;
    const interpolated = post.interpolated();
    const { units: register, buildings } = interpolated.snapshot;
    const { units } = this.selector;
    const target =
      unitAt(interpolated, camera, pixel, (slot) => register.team[slot] !== post.team()) ||
      buildingAt(interpolated, camera, pixel);
    if (target === NO_TARGET || units.length === 0) return this.orderTo(camera.groundAt(pixel), queue);
    const slot = slotOf(target);
    const places = isUnit(target) ? interpolated : buildings;
    const place = { x: places.x[slot], z: places.z[slot] };
    if (isUnit(target) || buildings.team[slot] !== post.team())
      return post.send({ type: 'attack', units, queue, target }, place);
    const job = this.jobAt(slot);
    if (job) post.send({ type: job, units, queue, building: slot }, place);
    else this.orderTo(camera.groundAt(pixel), queue);
  }

  /** A right click on bare ground, or on the minimap. */
  orderTo(place: Point, queue: boolean): void {
    const { post } = this;
    const { terrain, snapshot } = post.interpolated();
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
    const { buildings } = post.interpolated().snapshot;
    if (building < 0 || !BUILDINGS[buildings.kind[building]].weapon)
      return post.hint('Select a tower first.');
    if (buildings.crew[building] !== NO_TARGET) return post.send({ type: 'unman', building });
    const place = { x: buildings.x[building], z: buildings.z[building] };
    const units = selector.handsFor(place, 1);
    if (units.length === 0) return post.hint(COMMAND_ERRORS.notHandy);
    post.send({ type: 'man', units, queue: false, building }, place);
  }

  lookAtTrouble(): void {
    const beacon = this.alarms.beacons.at(-1);
    if (beacon) this.camera.lookAt(beacon);
    else if (this.chief.slotOf() >= 0) this.chief.follow(this.post.seat);
    else this.selector.lookAt(this.selector.own);
  }

  /** What the selected could do at a building of their own side. */
  private jobAt(slot: number): 'man' | 'work' | null {
    const { kind, level, health, crew, percentBuilt } = this.post.interpolated().snapshot.buildings;
    if (!this.hasHands) return null;
    if (percentBuilt[slot] < 100) return 'work';
    if (BUILDINGS[kind[slot]].weapon && crew[slot] === NO_TARGET) return 'man';
    return health[slot] < fullHealth(kind[slot], level[slot]) ? 'work' : null;
  }

  private get hasHands(): boolean {
    const { kind } = this.post.interpolated().snapshot.units;
    return this.selector.units.some((slot) => UNITS[kind[slot]].handy);
  }

  private needsUnits(): number[] {
    const { units } = this.selector;
    if (units.length === 0) this.post.hint('Select some of your units first.');
    return units;
  }
}
