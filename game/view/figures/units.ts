import { REGISTER_SLOTS } from '../../../shared/rules/scale.ts';
import { Activity, DEFAULT_UNITS } from '../../../shared/rules/units.ts';
import { BURSTS, DUST } from '../effects/bursts.ts';
import type { Decals } from '../effects/decals.ts';
import type { Effects } from '../effects/effects.ts';
import type { GameEvent } from '../event-detector.ts';
import type { Frame } from '../frame.ts';
import type { LandLook } from '../land-look.ts';
import { largestOf } from '../models/bake.ts';
import { ICE, PORRIDGE, THATCH } from '../models/colours.ts';
import { FIGURES, modelOf } from '../models/figures.ts';
import { Gear, type Model } from '../models/kit.ts';
import type { Batch } from '../scene/batch.ts';
import { crowdBatch } from '../scene/crowd-model.ts';
import { InstancedModel } from '../scene/instanced-model.ts';
import { rgb } from '../scene/lighting.ts';
import { poseAt, type Pose } from '../scene/pose.ts';
import type { SceneContext } from '../scene/scene-context.ts';
import { Animator, type CheeringTeamOf } from './animator.ts';
import { Crowd } from './crowd.ts';
import { drawTraits } from './traits.ts';

/** A dead unit topples, lies still, and then sinks into the ground. */
const [TOPPLE_SECONDS, LIE_SECONDS, SINK_SECONDS] = [0.45, 3, 0.8];
/** A unit shorter than this on screen gets no blob shadow. */
const MIN_BLOB_PIXELS = 10;
/** At low detail, a unit shorter than `DOT_PIXELS` on screen is drawn as its `DOT_PIECES` largest pieces. */
const [DOT_PIXELS, DOT_PIECES] = [8, 3];
const MAX_BODIES = 256;
const [SELECTED, CHAFF, SET_PORRIDGE, FROST] = [0xfff6d8, THATCH, PORRIDGE, ICE].map(rgb);

/** One kind's model at each level of detail. Only a large register has a `crowd`. */
type Levels = Record<'near' | 'far' | 'dot', InstancedModel> & { crowd: Batch | null };

function levelsOf(sceneContext: SceneContext, model: Model, farPieces: number, slots: number): Levels {
  const { isLowDetail } = sceneContext.shading.preset;
  const capacity = slots + MAX_BODIES;
  const distant = (pieces: number): InstancedModel =>
    new InstancedModel(sceneContext, largestOf(model, pieces), capacity, { distance: 'far' });
  const [near, far] = [new InstancedModel(sceneContext, model, capacity), distant(farPieces)];
  const crowded = largestOf(model, isLowDetail ? DOT_PIECES : farPieces);
  return {
    near,
    far,
    dot: isLowDetail ? distant(DOT_PIECES) : far,
    crowd: slots > REGISTER_SLOTS ? crowdBatch(sceneContext, crowded, slots) : null,
  };
}

/** Draws the units in view, and the bodies of dead ones. */
export class UnitsView {
  /** Null for a kind that does not live in this land. */
  private readonly byKind: (Levels | null)[];
  private readonly animator: Animator;
  private readonly crowd: Crowd;
  private bodies: (GameEvent & { yaw: number; seconds: number })[] = [];

  constructor(
    private readonly sceneContext: SceneContext,
    look: LandLook,
    slots: number,
    cheeringTeamOf: CheeringTeamOf,
  ) {
    this.byKind = DEFAULT_UNITS.map(({ name, origin }) => {
      const model = modelOf(name, look);
      return model
        ? levelsOf(
            sceneContext,
            model,
            FIGURES[name].farPieces,
            origin === 'mission' ? REGISTER_SLOTS : slots,
          )
        : null;
    });
    this.animator = new Animator(slots, cheeringTeamOf);
    const crowds = this.byKind.map((levels) => levels?.crowd ?? null);
    this.crowd = new Crowd(crowds, this.animator, sceneContext.bakedLight, slots);
  }

  draw(frame: Frame, decals: Decals, effects: Effects): void {
    const { interpolated, camera, rules } = frame;
    const { units } = interpolated.snapshot;
    this.animator.advance(frame);
    const { x, y, z } = interpolated;
    drawTraits(frame, decals, effects);
    for (const slot of this.crowd.draw(frame)) {
      const { radiusMetres, heightMetres } = rules.units[units.kind[slot]];
      if (units.activity[slot] === Activity.burrowing) continue;
      if (!camera.sees(x[slot], y[slot], z[slot], heightMetres * 2)) continue;
      const pixels = this.add(frame, units.kind[slot], this.animator.pose(frame, slot));
      if (pixels > this.sceneContext.shading.preset.nearPixels) this.emitParticles(frame, effects, slot);
      this.drawAffliction(frame, decals, effects, slot);
      if (pixels > MIN_BLOB_PIXELS && units.activity[slot] !== Activity.manning)
        decals.addShadow(interpolated.x[slot], interpolated.z[slot], radiusMetres * 1.35, heightMetres);
    }
    for (const slot of frame.feedback.selected)
      decals.addRing(
        interpolated.x[slot],
        interpolated.z[slot],
        rules.units[units.kind[slot]].radiusMetres + 0.5,
        SELECTED,
        0.95,
        0.82,
      );
    this.drawBodies(frame);
  }

  /** Draws a unit at the level of detail for its size on screen, and returns its height in pixels. */
  private add({ camera, rules }: Frame, kind: number, pose: Pose): number {
    const pixels = rules.units[kind].heightMetres * camera.scaleAt(pose.x, pose.y, pose.z);
    const { nearPixels } = this.sceneContext.shading.preset;
    this.byKind[kind]?.[pixels > nearPixels ? 'near' : pixels > DOT_PIXELS ? 'far' : 'dot'].add(pose);
    return pixels;
  }

  private drawAffliction(
    { interpolated, deltaSeconds, rules }: Frame,
    decals: Decals,
    effects: Effects,
    slot: number,
  ): void {
    const { activity, kind } = interpolated.snapshot.units;
    if (activity[slot] < Activity.burning || activity[slot] > Activity.chilled) return;
    const { radiusMetres, heightMetres } = rules.units[kind[slot]];
    const [x, y, z] = [interpolated.x[slot], interpolated.y[slot], interpolated.z[slot]];
    if (activity[slot] === Activity.stuck) decals.addRing(x, z, radiusMetres + 0.6, SET_PORRIDGE, 1, 0.3);
    else if (activity[slot] === Activity.chilled) decals.addRing(x, z, radiusMetres + 0.5, FROST, 0.9, 0.6);
    else if (Math.random() < deltaSeconds * 6)
      effects.emit(BURSTS.flame, x, y + heightMetres * 0.7, z, DUST, radiusMetres);
  }

  /** Emits a unit's dust, chaff or musical notes. */
  private emitParticles({ interpolated, deltaSeconds, rules }: Frame, effects: Effects, slot: number): void {
    if (Math.random() > deltaSeconds * 2) return;
    const { units } = interpolated.snapshot;
    const { musicMetres, radiusMetres } = rules.units[units.kind[slot]];
    const [x, y, z] = [interpolated.x[slot], interpolated.y[slot], interpolated.z[slot]];
    if (musicMetres > 0) effects.emit(BURSTS.note, x, y + 3, z, DUST);
    else if (units.activity[slot] === Activity.harvesting) effects.emit(BURSTS.crumbs, x, y + 1, z, CHAFF);
    else if (units.activity[slot] === Activity.working)
      effects.emit(
        BURSTS.wisp,
        x + Math.sin(interpolated.yaw[slot]),
        y + 1,
        z + Math.cos(interpolated.yaw[slot]),
        DUST,
        1.4,
      );
    else if (interpolated.speed[slot] > 2.5)
      effects.emit(BURSTS.wisp, x, y + 0.1, z, DUST, radiusMetres * 1.3);
  }

  private drawBodies(frame: Frame): void {
    const { events, interpolated, camera, deltaSeconds, rules } = frame;
    for (const each of events) {
      if (each.type === 'unitDied' && camera.sees(each.x, each.y, each.z, 8))
        this.bodies.push({ ...each, yaw: interpolated.yaw[each.slot], seconds: 0 });
    }
    this.bodies = this.bodies
      .filter((body) => (body.seconds += deltaSeconds) < LIE_SECONDS + SINK_SECONDS)
      .slice(-MAX_BODIES);
    for (const { kind, seat, slot, x, y, z, yaw, seconds } of this.bodies) {
      const { radiusMetres, mass } = rules.units[kind];
      const over = Math.min(1, seconds / (TOPPLE_SECONDS * Math.cbrt(mass)));
      const back = over / mass;
      const rise =
        (over * (1 - over) * 3) / mass +
        radiusMetres * (0.6 * over - (2 * Math.max(0, seconds - LIE_SECONDS)) / SINK_SECONDS);
      const pose = poseAt(x - Math.sin(yaw) * back, y + rise, z - Math.cos(yaw) * back, yaw).setKilt(
        frame.kiltOf(seat),
      );
      pose.lean = -over * over * 1.5;
      pose.roll = ((slot % 5) - 2) * 0.2 * over;
      pose.left = pose.right = -2.6 * over;
      pose.stride = 0.5 * over;
      pose.gear = Gear.weapon;
      this.add(frame, kind, pose);
    }
  }
}
