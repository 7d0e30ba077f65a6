import { NO_SEAT } from '../../../shared/netcode/seats.ts';
import { forkOf, fullHealth, weaponOf } from '../../../shared/rules/building-stats.ts';
import { BuildingKind, DEFAULT_BUILDINGS } from '../../../shared/rules/buildings.ts';
import { DEFAULT_FORKS, FIRST_FORK } from '../../../shared/rules/choices/forks.ts';
import { length, TICK_HZ } from '../../../shared/rules/scale.ts';
import { isBuilding, slotOf } from '../../../shared/rules/targets.ts';
import { CELL_METRES, cellAt, heightAt } from '../../../shared/terrain/mesh.ts';
import { MAX_LINE_CELLS } from '../../../shared/terrain/placement.ts';
import { BURSTS, SMOKE, STEAM } from '../effects/bursts.ts';
import type { Decals } from '../effects/decals.ts';
import type { Effects } from '../effects/effects.ts';
import type { GameEvent } from '../event-detector.ts';
import type { Frame } from '../frame.ts';
import { COMMON_KILT } from '../kilts.ts';
import { largestOf } from '../models/bake.ts';
import { BUILDING_MODELS, CHIMNEYS, dykeLink } from '../models/buildings.ts';
import { pennant, rubble, scaffold } from '../models/fittings.ts';
import { FORK_MODELS } from '../models/forks.ts';
import { Gear, type Model } from '../models/kit.ts';
import { InstancedModel } from '../scene/instanced-model.ts';
import { poseAt, type Pose } from '../scene/pose.ts';
import type { SceneContext } from '../scene/scene-context.ts';

const COLLAPSE_SECONDS = 1.1;
const RUBBLE_SECONDS = 40;
const RECOIL_SECONDS = 0.45;
const GATE_OPENS_METRES = 3.5;

const kiltOf = (frame: Frame, seat: number): typeof COMMON_KILT =>
  seat === NO_SEAT ? COMMON_KILT : frame.kiltOf(seat);

/** Draws buildings: under construction, working, damaged and collapsing. */
export class BuildingsView {
  private readonly instancesByKind: InstancedModel[];
  private readonly forks: InstancedModel[];
  private readonly scaffolds: InstancedModel[];
  private readonly links: InstancedModel;
  private readonly pennants: InstancedModel;
  private readonly rubble: InstancedModel;
  /** The time of each slot's latest event, on the `seconds` clock, which stops while the match is paused. */
  private readonly firedAt: Float64Array;
  private readonly hurtAt: Float64Array;
  /** From 0 to 1: the construction progress as drawn, and how far a gate is open. */
  private readonly risen: Float32Array;
  private readonly opened: Float32Array;
  private seconds = 100;
  private destroyed: (GameEvent & { seconds: number })[] = [];

  constructor(sceneContext: SceneContext, slots: number) {
    // A build preview may add a whole line of wall.
    const capacity = slots + MAX_LINE_CELLS;
    [this.firedAt, this.hurtAt] = [new Float64Array(slots), new Float64Array(slots)];
    [this.risen, this.opened] = [new Float32Array(slots).fill(1), new Float32Array(slots)];
    // There may be hundreds of walls, so at low detail only their largest stones are drawn.
    const wall = (model: Model): InstancedModel =>
      new InstancedModel(
        sceneContext,
        sceneContext.shading.preset.isLowDetail ? largestOf(model, 7) : model,
        capacity,
      );
    this.instancesByKind = DEFAULT_BUILDINGS.map(({ name }) =>
      name === 'dyke'
        ? wall(BUILDING_MODELS[name]())
        : new InstancedModel(sceneContext, BUILDING_MODELS[name](), capacity),
    );
    this.forks = DEFAULT_FORKS.map(
      ({ name }) => new InstancedModel(sceneContext, FORK_MODELS[name](), slots),
    );
    this.scaffolds = DEFAULT_BUILDINGS.map(
      ({ halfMetres, heightMetres }) =>
        new InstancedModel(sceneContext, scaffold(halfMetres, heightMetres), capacity, { isOutlined: false }),
    );
    this.links = wall(dykeLink());
    this.pennants = new InstancedModel(sceneContext, pennant(), capacity);
    this.rubble = new InstancedModel(sceneContext, rubble(), capacity, { isOutlined: false });
  }

  draw(frame: Frame, decals: Decals, effects: Effects): void {
    const { terrain, snapshot } = frame.interpolated;
    this.seconds += frame.deltaSeconds;
    for (const each of frame.events) this.recordEvent(each);
    for (let slot = 0; slot < snapshot.buildings.alive.length; slot++) {
      if (snapshot.buildings.alive[slot]) this.drawOne(frame, slot, decals, effects);
    }
    this.drawDestroyed(frame);
    for (const { kind, x, z, error } of frame.feedback.buildPreview?.plots ?? []) {
      const pose = poseAt(x, heightAt(terrain, x, z), z, 0).setKilt(COMMON_KILT);
      pose.flash = error || frame.feedback.buildPreview?.problem ? -0.6 : 0.45;
      this.instancesByKind[kind].add(pose);
    }
  }

  private recordEvent(event: GameEvent): void {
    const { type, slot } = event;
    if (type === 'projectileLaunched' && isBuilding(slot)) this.firedAt[slotOf(slot)] = this.seconds;
    if (type === 'buildingHurt') this.hurtAt[slot] = this.seconds;
    if (type === 'buildingStarted') this.risen[slot] = 0;
    if (type === 'buildingDestroyed') this.destroyed.push({ ...event, seconds: 0 });
  }

  private drawOne(frame: Frame, slot: number, decals: Decals, effects: Effects): void {
    const { terrain, snapshot, turretYaw, rules } = frame.interpolated;
    const { buildings } = snapshot;
    const [kind, level, x, z] = [
      buildings.kind[slot],
      buildings.level[slot],
      buildings.x[slot],
      buildings.z[slot],
    ];
    const { name, halfMetres, heightMetres, wall } = rules.buildings[kind];
    const [y, kilt, built] = [
      heightAt(terrain, x, z),
      kiltOf(frame, buildings.seat[slot]),
      buildings.percentBuilt[slot] / 100,
    ];
    const [rallyX, rallyZ] = [buildings.rallyX[slot], buildings.rallyZ[slot]];
    if (rallyX > 0)
      this.pennants.add(poseAt(rallyX, heightAt(terrain, rallyX, rallyZ), rallyZ, 0).setKilt(kilt));
    this.risen[slot] = Math.min(built, this.risen[slot] + frame.deltaSeconds);
    if (!frame.camera.sees(x, y, z, heightMetres * 3)) return;
    if (built < 1) this.scaffolds[kind].add(poseAt(x, y, z, 0));
    if (!wall) decals.addShadow(x, z, halfMetres * 1.5, heightMetres * built);

    const pose = poseAt(x, y, z, 0).setKilt(kilt);
    const weapon = weaponOf(rules, kind, level);
    const sinceFired = this.seconds - this.firedAt[slot];
    const jolt = frame.isMotionReduced ? 0 : Math.max(0, 1 - (this.seconds - this.hurtAt[slot]) * 6);
    pose.damage = built < 1 ? 0 : Math.max(0, 1 - buildings.health[slot] / fullHealth(rules, kind, level));
    if (this.risen[slot] < 1) pose.risenMetres = 0.25 + this.risen[slot] * heightMetres * 1.15;
    pose.turn = turretYaw[slot];
    pose.right = Math.max(0, 1 - sinceFired / RECOIL_SECONDS) ** 2;
    pose.gear =
      (level > 0 ? Gear.upgrade : 0) |
      (weapon && sinceFired < (weapon.reloadTicks / TICK_HZ) * 0.6 ? 0 : Gear.load);
    pose.height = 1 - jolt * 0.025;
    if (kind === BuildingKind.factory && built === 1) {
      pose.stride = Math.sin(this.seconds * 4);
      pose.left = (this.seconds * 1.2) % (10 * Math.PI);
      pose.right = (this.seconds * 0.7) % 1;
    }
    if (wall) this.connectWall(frame, pose, slot);
    (forkOf(rules, kind, level) ? this.forks[level - FIRST_FORK] : this.instancesByKind[kind]).add(pose);

    const happens = (perSecond: number): boolean => Math.random() < perSecond * frame.deltaSeconds;
    const somewhere = (middle: number): number => middle + (Math.random() - 0.5) * halfMetres * 1.4;
    const chimney = built === 1 && CHIMNEYS[name];
    if (chimney && happens(halfMetres))
      effects.emit(
        BURSTS.smoke,
        x + chimney[0],
        y + chimney[1],
        z + chimney[2],
        STEAM,
        halfMetres * halfMetres * 0.065,
      );
    if (wall) return;
    if (happens((pose.damage - 0.35) * 8))
      effects.emit(BURSTS.smoke, somewhere(x), y + heightMetres + 1, somewhere(z), SMOKE);
    if (happens((pose.damage - 0.55) * 30 * halfMetres))
      effects.emit(
        BURSTS.flame,
        somewhere(x),
        y + heightMetres,
        somewhere(z),
        SMOKE,
        0.5 + halfMetres * 0.15,
      );
  }

  /** Links a dyke to the dykes east and south of it. Aligns a gate with its wall, and opens it for a friendly unit. */
  private connectWall({ interpolated, inView, deltaSeconds, rules }: Frame, pose: Pose, slot: number): void {
    const { buildings, units } = interpolated.snapshot;
    const { x, z } = pose;
    const kindAt = (dx: number, dz: number): number =>
      buildings.kind[interpolated.footprints[cellAt(x + dx * CELL_METRES, z + dz * CELL_METRES)]];
    const isWall = (dx: number, dz: number): boolean => rules.buildings[kindAt(dx, dz)]?.wall ?? false;
    if (buildings.kind[slot] === BuildingKind.dyke) {
      for (const [dx, dz] of [
        [1, 0],
        [0, 1],
      ]) {
        pose.yaw = (-dz * Math.PI) / 2;
        if (kindAt(dx, dz) === BuildingKind.dyke) this.links.add(pose);
      }
      pose.yaw = (((x * 3 + z) >> 1) % 4) * (Math.PI / 2);
      return;
    }
    const isWanted = inView.some(
      (unit) =>
        units.team[unit] === buildings.team[slot] &&
        length(interpolated.x[unit] - x, interpolated.z[unit] - z) < GATE_OPENS_METRES,
    );
    pose.yaw = !isWall(1, 0) && !isWall(-1, 0) && (isWall(0, 1) || isWall(0, -1)) ? Math.PI / 2 : 0;
    pose.right = this.opened[slot] += (Number(isWanted) - this.opened[slot]) * Math.min(1, deltaSeconds * 7);
  }

  private drawDestroyed(frame: Frame): void {
    const { footprints, rules } = frame.interpolated;
    this.destroyed = this.destroyed.filter(
      (each) =>
        (each.seconds += frame.deltaSeconds) < RUBBLE_SECONDS && footprints[cellAt(each.x, each.z)] < 0,
    );
    for (const { kind, seat, slot, x, y, z, seconds } of this.destroyed) {
      const heap = poseAt(x, y - Math.max(0, seconds - RUBBLE_SECONDS + 2) * 0.6, z, slot);
      heap.width = rules.buildings[kind].halfMetres;
      heap.height = Math.sqrt(heap.width) * Math.min(1, seconds * 2);
      this.rubble.add(heap);
      const fallen = (seconds / COLLAPSE_SECONDS) ** 2;
      if (fallen >= 1) continue;
      const pose = poseAt(x, y - fallen * rules.buildings[kind].heightMetres, z, 0).setKilt(
        kiltOf(frame, seat),
      );
      pose.height = 1 - fallen * 0.6;
      pose.roll = fallen * 0.3;
      pose.damage = 1 + fallen * 0.3;
      this.instancesByKind[kind].add(pose);
    }
  }
}
