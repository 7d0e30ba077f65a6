import type { Command } from '../../shared/protocol/commands.ts';
import { fullHealth } from '../../shared/rules/building-stats.ts';
import { BuildingKind } from '../../shared/rules/buildings.ts';
import { COMMAND_ERRORS } from '../../shared/rules/command-errors.ts';
import { FIELD_METRES } from '../../shared/rules/economy.ts';
import type { Ruleset } from '../../shared/rules/ruleset.ts';
import { buildingTarget, isBuilding, isUnit, NO_TARGET, slotOf } from '../../shared/rules/targets.ts';
import { Activity } from '../../shared/rules/units.ts';
import { inSteps, type Point } from '../../shared/terrain/mesh.ts';
import { ZONE_METRES } from '../../shared/terrain/placement.ts';
import { audio } from '../audio/audio-system.ts';
import type { Camera, Pixel } from '../view/camera.ts';
import type { InputFeedback, OrderMarker } from '../view/input-feedback.ts';
import { Alerts } from './alerts.ts';
import { Builder } from './builder.ts';
import { BuildingOrders } from './building-orders.ts';
import { ChieftainControls } from './chieftain-controls.ts';
import type { InputContext } from './context.ts';
import { ControlGroups } from './control-groups.ts';
import { ControlScheme } from './control-scheme.ts';
import { usesTouch } from './devices/device.ts';
import { buildingAt, unitAt, unitPixel } from './picking.ts';
import { Recruiter } from './recruiter.ts';
import { Selector } from './selector.ts';
import { SentOrders } from './sent-orders.ts';

/** How near to a unit a tap must be. Larger than for a click, because a finger is less precise. */
const TAP_REACH_PIXELS = 20;
/** The camera is tilted, so a vertical pixel covers this many times more ground than a horizontal one. */
const FORESHORTENING = 1.3;

const COMMAND_CUES: Partial<Record<Command['type'], 'attack' | 'place'>> = {
  attack: 'attack',
  attackMove: 'attack',
  raid: 'attack',
  ability: 'attack',
  build: 'place',
};

const isWithin = (metres: number, place: Point) => (other: Point) =>
  Math.hypot(other.x - place.x, other.z - place.z) <= metres;

/** Turns clicks, taps and actions into selections and commands. */
export class Commander {
  readonly context: InputContext;
  readonly selector: Selector;
  readonly groups: ControlGroups;
  readonly builder: Builder;
  readonly buildingOrders: BuildingOrders;
  readonly recruiter: Recruiter;
  readonly chieftain: ChieftainControls;
  readonly alerts = new Alerts();
  readonly sent: SentOrders;
  pointer: Pixel | null = null;
  box: [Pixel, Pixel] | null = null;
  markers: OrderMarker[] = [];
  /** What the next left click does instead of selecting. */
  aiming: 'attackMove' | 'ping' | 'box' | null = null;

  constructor(
    context: InputContext,
    readonly camera: Camera,
  ) {
    const send: InputContext['send'] = (command, at) => {
      if (context.scheme() === ControlScheme.spectator) return context.hint(COMMAND_ERRORS.onlyWatching);
      this.sent.add(command, at);
      audio.playCue(COMMAND_CUES[command.type] ?? 'order');
      context.send(command, at);
    };
    this.context = { ...context, send };
    this.sent = new SentOrders(context);
    this.selector = new Selector(this.context, camera);
    this.groups = new ControlGroups(this.context, this.selector, camera);
    this.builder = new Builder(this.context, this.selector);
    this.buildingOrders = new BuildingOrders(this.context, this.selector);
    this.recruiter = new Recruiter(this.context, this.selector, camera);
    this.chieftain = new ChieftainControls(this.context, this.selector, camera);
  }

  get rules(): Ruleset {
    return this.context.interpolated().rules;
  }

  /** Whether this player has one, fallen or not. */
  get hasChieftain(): boolean {
    const { chieftain, returnTick } = this.context.chieftainOf(this.context.seat);
    return chieftain >= 0 || returnTick > 0;
  }

  get isAiming(): boolean {
    return this.aiming !== null || this.chieftain.ability !== null;
  }

  get feedback(): InputFeedback {
    const { selector, builder, box, markers, pointer } = this;
    const site = builder.kind === null ? null : (builder.pinned ?? (pointer && this.siteAt(pointer)));
    const buildPreview = site && builder.previewAt(site);
    const zone = this.context.scheme() === ControlScheme.horde ? this.recruiter.zone : -1;
    return {
      selected: selector.units,
      selectedBuildings: selector.buildings,
      previewedLevel: this.buildingOrders.previewedLevel,
      box,
      markers,
      waypoints: this.sent.waypointsOf(selector.units),
      buildPreview,
      abilityAim: this.chieftain.aimAt(usesTouch.peek() ? null : pointer),
      zone,
      beacons: this.alerts.beacons,
    };
  }

  /** Cancels aiming and building placement. False if neither was active. */
  cancel(): boolean {
    const wasBusy = this.isAiming || this.builder.kind !== null;
    this.aiming = this.chieftain.ability = null;
    this.builder.cancel();
    return wasBusy;
  }

  aim(what: NonNullable<Commander['aiming']>): void {
    this.cancel();
    if (what !== 'attackMove' || this.requireSelection().length > 0) this.aiming = what;
  }

  /** Starts placing a building. With touch input, the ghost starts near the middle of the screen. */
  place(kind: number): void {
    const { builder, camera } = this;
    this.cancel();
    builder.begin(kind);
    if (usesTouch.peek() && builder.kind !== null)
      builder.pinned = camera.groundAt({ x: camera.width * 0.62, y: camera.height * 0.45 });
  }

  /** Where a building would go. A gate goes on the dyke that is pointed at, and not on the ground behind it. */
  siteAt(pixel: Pixel): Point {
    const interpolated = this.context.interpolated();
    const { kind, x, z } = interpolated.snapshot.buildings;
    const target =
      this.builder.kind === BuildingKind.gate ? buildingAt(interpolated, this.camera, pixel) : NO_TARGET;
    const slot = slotOf(target);
    return isBuilding(target) && kind[slot] === BuildingKind.dyke
      ? { x: x[slot], z: z[slot] }
      : this.camera.groundAt(pixel);
  }

  /** Moves the camera by so many pixels to the right and down. */
  panByPixels(dx: number, dy: number): void {
    const { camera } = this;
    camera.pan(dx * camera.metresPerPixel, dy * camera.metresPerPixel * FORESHORTENING);
  }

  /**
   * A tap acts as either mouse button: it selects the player's own unit or building, unless the building has a job
   * for the selection, and otherwise gives an order.
   */
  tap(pixel: Pixel, isDouble: boolean): void {
    const { context, camera, selector } = this;
    const interpolated = context.interpolated();
    const { units, buildings } = interpolated.snapshot;
    if (this.fire(camera.groundAt(pixel), false, pixel) || this.followAt(pixel, TAP_REACH_PIXELS)) return;
    const building = buildingAt(interpolated, camera, pixel);
    const isOnField = interpolated.terrain.fields.some(isWithin(FIELD_METRES, camera.groundAt(pixel)));
    const isNewToField = selector.units.some((slot) => units.activity[slot] !== Activity.harvesting);
    if (isOnField && this.hasWorkers && isNewToField && !isDouble) return this.orderAt(pixel, false);
    const isOurs = isBuilding(building) && buildings.team[slotOf(building)] === context.team();
    if (isOurs && this.jobAt(slotOf(building))) return this.orderAt(pixel, false);
    // A Chieftain is always surrounded by his followers, so a tap on one of them counts as a tap on the ground.
    const isTappable = (slot: number): boolean =>
      units.activity[slot] !== Activity.manning &&
      (context.scheme() !== ControlScheme.chieftain || slot === this.chieftain.slotOf());
    const isCandidate = (slot: number): boolean =>
      (units.seat[slot] === context.seat && isTappable(slot)) || units.team[slot] !== context.team();
    const unit = unitAt(interpolated, camera, pixel, isCandidate, isOurs ? undefined : TAP_REACH_PIXELS);
    const spot = (isUnit(unit) && unitPixel(interpolated, camera, slotOf(unit))) || pixel;
    const isOwn = isUnit(unit) ? units.seat[slotOf(unit)] === context.seat : isOurs;
    const hasBothy = selector.building >= 0 && buildings.kind[selector.building] === BuildingKind.bothy;
    if (!isOwn && (selector.units.length > 0 || hasBothy)) return this.orderAt(spot, false);
    this.click(spot, false, isDouble);
    // A click selects a tower with its crew. Here the next tap would order him out.
    if (selector.building >= 0) selector.select([], buildingTarget(selector.building));
  }

  /** Handles a left click in the viewport when no building is being placed. */
  click(pixel: Pixel, withShift: boolean, isDouble: boolean): void {
    const ground = this.camera.groundAt(pixel);
    if (
      this.fire(ground, withShift, pixel) ||
      this.followAt(pixel) ||
      this.selector.selectAt(pixel, withShift, isDouble)
    )
      return;
    const zone = this.context.interpolated().terrain.spawnZones.findIndex(isWithin(ZONE_METRES, ground));
    if (zone >= 0) this.recruiter.zone = zone;
  }

  /** Executes the aimed action at a place in the viewport or on the minimap. False if nothing was being aimed. */
  fire(place: Point, queue: boolean, pixel: Pixel | null = null): boolean {
    const { aiming, context, chieftain, isAiming } = this;
    if (chieftain.ability !== null) chieftain.fire(chieftain.ability, place, pixel);
    if (!queue) this.aiming = null;
    if (aiming === 'ping') context.ping(place);
    if (aiming === 'attackMove')
      context.send({ type: aiming, units: this.selector.units, queue, ...inSteps(place) }, place);
    return isAiming;
  }

  /** Handles a right click in the viewport. The order depends on what is under the pointer. */
  orderAt(pixel: Pixel, queue: boolean): void {
    const { context, camera } = this;
    const interpolated = context.interpolated();
    const { units: register, buildings } = interpolated.snapshot;
    const { units } = this.selector;
    const target =
      unitAt(interpolated, camera, pixel, (slot) => register.team[slot] !== context.team()) ||
      buildingAt(interpolated, camera, pixel);
    if (target === NO_TARGET || units.length === 0) return this.orderTo(camera.groundAt(pixel), queue);
    const slot = slotOf(target);
    const places = isUnit(target) ? interpolated : buildings;
    const place = { x: places.x[slot], z: places.z[slot] };
    if (isUnit(target) || buildings.team[slot] !== context.team())
      return context.send({ type: 'attack', units, queue, target }, place);
    const job = this.jobAt(slot);
    if (!job) return this.orderTo(camera.groundAt(pixel), queue);
    context.send({ type: job, units, queue, building: slot }, place);
    const isTowerSite =
      buildings.percentBuilt[slot] < 100 && this.rules.buildings[buildings.kind[slot]].weapon;
    if (queue && isTowerSite) context.send({ type: 'man', units, queue, building: slot });
  }

  /** Handles a right click on open ground or on the minimap. */
  orderTo(place: Point, queue: boolean): void {
    const { context } = this;
    const { terrain, snapshot } = context.interpolated();
    const { units, building } = this.selector;
    const field = terrain.fields.findIndex(isWithin(FIELD_METRES + 1, place));
    if (units.length > 0 && field >= 0 && this.hasWorkers) {
      context.send({ type: 'harvest', units, queue, field }, terrain.fields[field]);
    } else if (units.length > 0) {
      context.send({ type: 'move', units, queue, ...inSteps(place) }, place);
    } else if (building >= 0 && snapshot.buildings.kind[building] === BuildingKind.bothy) {
      context.send({ type: 'rally', building, ...inSteps(place) }, place);
    }
  }

  orderSelected(type: 'stop' | 'hold'): void {
    const units = this.requireSelection();
    if (units.length > 0) this.context.send({ type, units });
  }

  /** Sends the selected horde units against the factory or, with none selected, all idle ones. */
  raid(): void {
    const { units, idle } = this.selector;
    if (units.length + idle.length === 0) return this.context.hint('Recruit some of the horde first.');
    this.context.send({ type: 'raid', units: units.length > 0 ? units : idle });
  }

  lookAtLastAlert(): void {
    const beacon = this.alerts.beacons.at(-1);
    if (beacon) this.camera.lookAt(beacon);
    else if (this.context.scheme() === ControlScheme.chieftain && this.chieftain.slotOf() >= 0)
      this.chieftain.follow(this.context.seat);
    else this.selector.lookAt(this.selector.own);
  }

  /** A spectator selects any unit, and the camera follows it. False for a player, or if no unit is there. */
  private followAt(pixel: Pixel, reachPixels?: number): boolean {
    if (this.context.scheme() !== ControlScheme.spectator) return false;
    const unit = unitAt(this.context.interpolated(), this.camera, pixel, () => true, reachPixels);
    this.selector.select(isUnit(unit) ? [slotOf(unit)] : []);
    if (isUnit(unit)) this.chieftain.follow('selection');
    return isUnit(unit);
  }

  /** The job that the selected units could do at a friendly building, if any. */
  private jobAt(slot: number): 'man' | 'work' | null {
    const { kind, level, health, crew, percentBuilt } = this.context.interpolated().snapshot.buildings;
    if (!this.hasWorkers) return null;
    if (percentBuilt[slot] < 100) return 'work';
    if (this.rules.buildings[kind[slot]].weapon && crew[slot] === NO_TARGET) return 'man';
    return health[slot] < fullHealth(this.rules, kind[slot], level[slot]) ? 'work' : null;
  }

  private get hasWorkers(): boolean {
    const { kind } = this.context.interpolated().snapshot.units;
    return this.selector.units.some((slot) => this.rules.units[kind[slot]].isWorker);
  }

  private requireSelection(): number[] {
    const { units } = this.selector;
    if (units.length === 0) this.context.hint('Select some of your units first.');
    return units;
  }
}
