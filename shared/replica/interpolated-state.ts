import type { MatchSetup, Mode } from '../modes/mode.ts';
import { PositionInterpolator } from '../netcode/interpolation/position-interpolator.ts';
import { MovementPredictor } from '../netcode/prediction/movement-predictor.ts';
import { emptySnapshot, isSameUnit } from '../netcode/replication/snapshot.ts';
import { Outcome } from '../rules/match.ts';
import type { Ruleset } from '../rules/ruleset.ts';
import { STEPS_PER_METRE, TICK_HZ } from '../rules/scale.ts';
import type { MatchSettings } from '../rules/settings.ts';
import { isBuilding, isUnit, slotOf } from '../rules/targets.ts';
import { Activity } from '../rules/units.ts';
import { boonsIn } from '../state/defence.ts';
import { playTick, type Snapshot } from '../state/snapshot.ts';
import { mapFootprints } from '../terrain/footprints.ts';
import { cellAt, heightAt, type Terrain } from '../terrain/mesh.ts';
import { regionAt } from '../terrain/regions.ts';
import { turnTowards } from './facing.ts';

/** Slower than this, in metres a second, a unit is being pushed, not walking, and keeps its facing. */
const WALKING_SPEED = 0.9;
const MAX_BLEND_METRES = 3;
/** About how long the master takes to bring a unit up to speed. */
const START_TICKS = 5;
/** A unit off screen turns once in this many frames. */
const UNSEEN_FRAMES = 16;

const isInTower = ({ units }: Snapshot, slot: number): boolean => units.activity[slot] === Activity.manning;

const isHalted = ({ match }: Snapshot): boolean => match.paused === 1 || match.outcome !== Outcome.open;

/** The match as it is drawn: between two snapshots, with prediction, height and facing added. */
export class InterpolatedState {
  /** With the boons that `snapshot` has. */
  rules: Ruleset;
  /** The newest snapshot that the drawn tick has reached. It gives existence, health and targets. */
  snapshot: Snapshot;
  /** The drawn time, in ticks of play. */
  playTick = 0;
  /** For each register slot, in metres and radians. `speed` is in metres a second. */
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly z: Float32Array;
  readonly yaw: Float32Array;
  readonly speed: Float32Array;
  readonly turretYaw: Float32Array;
  readonly footprints: Int16Array;
  readonly predictor: MovementPredictor;
  /** If it is set, units in the regions that it has as 0 turn only now and then. */
  seenRegions: Uint8Array | null = null;
  private updates = 0;
  private readonly positions: PositionInterpolator<Snapshot>;

  constructor(
    private readonly setup: MatchSetup,
    readonly terrain: Terrain,
  ) {
    const { schema, rules } = setup;
    this.rules = rules;
    this.snapshot = emptySnapshot<Snapshot>(schema, 0);
    const { buildings } = this.snapshot;
    const slots = schema.units.rows;
    this.positions = new PositionInterpolator({
      slots,
      tickHz: TICK_HZ,
      stepsPerMetre: STEPS_PER_METRE,
      maxBlendMetres: MAX_BLEND_METRES,
      teleports: (from, to, slot) => isInTower(from, slot) !== isInTower(to, slot),
    });
    this.predictor = new MovementPredictor(this.positions, { startTicks: START_TICKS });
    [this.x, this.y, this.z, this.yaw, this.speed] = Array.from({ length: 5 }, () => new Float32Array(slots));
    this.turretYaw = new Float32Array(buildings.alive.length);
    this.footprints = mapFootprints(rules, buildings);
  }

  get settings(): MatchSettings {
    return this.setup.settings;
  }

  get mode(): Mode {
    return this.setup.mode;
  }

  update(from: Snapshot, to: Snapshot, tick: number, nowMs = (tick * 1000) / TICK_HZ): void {
    const seconds = (tick - this.positions.drawnTick) / TICK_HZ;
    const before = this.snapshot;
    const share = this.positions.update(from, to, tick);
    this.snapshot = share >= 1 ? to : from;
    if (this.snapshot !== before) this.rules = this.setup.rulesWith(boonsIn(this.snapshot));
    // A lost slice can leave `match` older than the tick, and then a pause would seem to have let time pass.
    if (this.playTick === 0 || !isHalted(from) || !isHalted(to))
      this.playTick = Math.max(this.playTick, playTick(from) + (playTick(to) - playTick(from)) * share);
    if (this.snapshot.buildings !== before.buildings)
      mapFootprints(this.rules, this.snapshot.buildings, this.footprints);

    this.predictor.update(this, nowMs, isHalted(this.snapshot));
    this.updateUnits(before, from, to, seconds);

    const { buildings } = this.snapshot;
    for (let slot = 0; slot < buildings.alive.length; slot++) {
      this.faceTarget(
        this.turretYaw,
        slot,
        buildings.target[slot],
        buildings.x[slot],
        buildings.z[slot],
        seconds,
      );
    }
  }

  private updateUnits(before: Snapshot, from: Snapshot, to: Snapshot, seconds: number): void {
    const { x, y, z, yaw, predictor, seenRegions } = this;
    const { alive, target } = this.snapshot.units;
    const hasChanged = before !== this.snapshot;
    const turn = this.updates++ % UNSEEN_FRAMES;
    for (let slot = 0; slot < alive.length; slot++) {
      if (alive[slot] === 0) continue;
      y[slot] = this.heightOf(slot);
      const isNew = hasChanged && !isSameUnit(before, this.snapshot, slot);
      const isSeen = !seenRegions || seenRegions[regionAt(x[slot], z[slot])] === 1;
      if (!isNew && !isSeen && slot % UNSEEN_FRAMES !== turn) continue;
      if (isNew) yaw[slot] = 0;
      const turnSeconds = isNew ? Infinity : isSeen ? seconds : seconds * UNSEEN_FRAMES;
      const predicted = predictor.get(slot);
      // Only a picture that is setting off turns by its own walk, so that it ends up facing as on every other screen.
      if (predicted?.pending.length && this.speed[slot] > WALKING_SPEED) {
        yaw[slot] = turnTowards(yaw[slot], predicted.dx, predicted.dz, turnSeconds);
        continue;
      }
      const faced = this.faceTarget(yaw, slot, target[slot], x[slot], z[slot], turnSeconds);
      if (!faced && this.positions.speed[slot] > WALKING_SPEED) {
        const dx = to.units.x[slot] - from.units.x[slot];
        const dz = to.units.z[slot] - from.units.z[slot];
        yaw[slot] = turnTowards(yaw[slot], dx, dz, turnSeconds);
      }
    }
  }

  /** The terrain's height under a unit, plus the deck's height if it is in a tower. */
  private heightOf(slot: number): number {
    const x = this.x[slot];
    const z = this.z[slot];
    const tower = isInTower(this.snapshot, slot) ? this.footprints[cellAt(x, z)] : -1;
    return (
      heightAt(this.terrain, x, z) +
      (tower < 0 ? 0 : this.rules.buildings[this.snapshot.buildings.kind[tower]].heightMetres)
    );
  }

  private faceTarget(
    yaws: Float32Array,
    slot: number,
    target: number,
    x: number,
    z: number,
    seconds: number,
  ): boolean {
    if (!isUnit(target) && !isBuilding(target)) return false;
    const places = isUnit(target) ? this : this.snapshot.buildings;
    // A master may name a slot that this match does not have.
    if (slotOf(target) >= places.x.length) return false;
    yaws[slot] = turnTowards(yaws[slot], places.x[slotOf(target)] - x, places.z[slotOf(target)] - z, seconds);
    return true;
  }
}
