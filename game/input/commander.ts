import type { Command } from '../../shared/protocol/commands.ts';
import type { Picture } from '../../shared/replica/picture.ts';
import { BUILDINGS } from '../../shared/rules/buildings.ts';
import { REFUSALS } from '../../shared/rules/refusals.ts';
import { toSteps } from '../../shared/rules/scale.ts';
import { isBuilding, isUnit, NO_TARGET, slotOf } from '../../shared/rules/targets.ts';
import { UNITS } from '../../shared/rules/units.ts';
import { refusePlace, snapToGrid } from '../../shared/terrain/footprints.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import type { Camera, Pixel } from '../view/camera.ts';
import type { Ghost, OrderMarker, Pointing } from '../view/frame.ts';
import { buildingAt, living, unitAt, unitsInBox } from './picking.ts';
import { Selection } from './selection.ts';

/** What a Commander needs of the match. */
export interface Post {
  readonly seat: number;
  picture(): Picture;
  send(command: Command): void;
  /** Tells the player why nothing was sent. */
  hint(text: string): void;
}

/** Turns what the player points at into a selection, or into a command. */
export class Commander {
  pointer: Pixel | null = null;
  box: [Pixel, Pixel] | null = null;
  /** The kind of building that the next click places. */
  placing: number | null = null;
  private readonly units = new Selection();
  private readonly building = new Selection();
  private markers: OrderMarker[] = [];

  constructor(
    readonly post: Post,
    readonly camera: Camera,
  ) {}

  get selected(): number[] {
    return this.units.slots(this.post.picture().snapshot.units);
  }

  get selectedBuilding(): number {
    return this.building.slots(this.post.picture().snapshot.buildings).at(0) ?? -1;
  }

  get own(): number[] {
    const { units } = this.post.picture().snapshot;
    return living(units).filter((slot) => units.seat[slot] === this.post.seat);
  }

  get pointing(): Pointing {
    const { selected, selectedBuilding, box, markers, pointer } = this;
    return { selected, selectedBuilding, box, markers, ghosts: pointer ? this.ghostsAt(pointer) : [] };
  }

  /** Brings the camera to the player's own units, if there are any: to the one nearest their middle. */
  lookAtOwn(slots = this.own): boolean {
    if (slots.length === 0) return false;
    const { x, z } = this.post.picture();
    const mean = (values: Float32Array): number =>
      slots.reduce((sum, slot) => sum + values[slot], 0) / slots.length;
    const middle = { x: mean(x), z: mean(z) };
    const away = (slot: number): number => Math.hypot(x[slot] - middle.x, z[slot] - middle.z);
    const central = slots.reduce((best, slot) => (away(slot) < away(best) ? slot : best));
    this.camera.lookAt({ x: x[central], z: z[central] });
    return true;
  }

  select(slots: readonly number[], building = NO_TARGET): void {
    const { units, buildings } = this.post.picture().snapshot;
    this.units.set(units, slots);
    this.building.set(buildings, isBuilding(building) ? [slotOf(building)] : []);
  }

  selectAt(pixel: Pixel, adding: boolean): void {
    const { own, selected, camera } = this;
    const unit = unitAt(this.post.picture(), camera, pixel, (slot) => own.includes(slot));
    if (!isUnit(unit))
      return adding ? undefined : this.select([], buildingAt(this.post.picture(), camera, pixel));
    const others = adding ? selected.filter((slot) => slot !== slotOf(unit)) : [];
    this.select(adding && selected.includes(slotOf(unit)) ? others : [...others, slotOf(unit)]);
  }

  selectIn(box: [Pixel, Pixel], adding: boolean): void {
    const { own } = this;
    const boxed = unitsInBox(this.post.picture(), this.camera, box).filter((slot) => own.includes(slot));
    this.select([...(adding ? this.selected : []), ...boxed]);
  }

  /** Does what fits the thing under the pointer. */
  orderAt(pixel: Pixel): void {
    const picture = this.post.picture();
    const { units: register, buildings } = picture.snapshot;
    const units = this.selected;
    if (units.length === 0) return;
    const team = register.team[units[0]];
    const enemy = unitAt(picture, this.camera, pixel, (slot) => register.team[slot] !== team);
    const target = enemy || buildingAt(picture, this.camera, pixel);
    const slot = slotOf(target);
    if (target === NO_TARGET) {
      const ground = this.camera.groundAt(pixel);
      return this.order({ type: 'move', units, x: toSteps(ground.x), z: toSteps(ground.z) }, ground);
    }
    const places = isUnit(target) ? picture : buildings;
    const place = { x: places.x[slot], z: places.z[slot] };
    if (isUnit(target) || buildings.team[slot] !== team)
      return this.order({ type: 'attack', units, target }, place);
    const wantsMan = BUILDINGS[buildings.kind[slot]].weapon && buildings.crew[slot] === NO_TARGET;
    const type = wantsMan && buildings.percentBuilt[slot] === 100 ? 'man' : 'work';
    this.order({ type, units, building: slot }, place);
  }

  beginPlacing(kind: number): void {
    if (this.builders().length > 0) this.placing = kind;
    else this.post.hint('Select some of your Scotsmen first.');
  }

  placeAt(pixel: Pixel, more: boolean): void {
    for (const { kind, x, z, refusal } of this.ghostsAt(pixel)) {
      if (refusal) return this.post.hint(refusal);
      this.order({ type: 'build', units: this.builders(), kind, x: toSteps(x), z: toSteps(z) }, { x, z });
    }
    if (!more) this.placing = null;
  }

  private builders(): number[] {
    const { kind } = this.post.picture().snapshot.units;
    return this.selected.filter((slot) => UNITS[kind[slot]].handy);
  }

  private ghostsAt(pixel: Pixel): Ghost[] {
    const kind = this.placing;
    if (kind === null) return [];
    const { terrain, snapshot } = this.post.picture();
    const ground = this.camera.groundAt(pixel);
    const [x, z] = [snapToGrid(ground.x), snapToGrid(ground.z)];
    const tooDear = snapshot.match.money < (BUILDINGS[kind].cost ?? 0);
    const refusal = refusePlace(terrain, snapshot.buildings, kind, x, z) ?? (tooDear ? 'tooDear' : null);
    return [{ kind, x, z, refusal: refusal && REFUSALS[refusal] }];
  }

  /** The marker shows at once. What comes of the order arrives with the snapshots. */
  private order(command: Command, { x, z }: Point): void {
    const marker = { x, z, hostile: command.type === 'attack', at: performance.now() / 1000 };
    this.markers = [...this.markers.slice(-7), marker];
    this.post.send(command);
  }
}
