import type { MatchSetup, Mode } from '../modes/mode.ts';
import { PositionInterpolator } from '../netcode/interpolation/position-interpolator.ts';
import { MovementPredictor } from '../netcode/prediction/movement-predictor.ts';
import { emptySnapshot } from '../netcode/replication/snapshot.ts';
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
import { Facing, yawOf } from './facing.ts';

/** Slower than this, in metres a second, a unit is being pushed, not walking, and keeps its facing. */
const WALKING_SPEED = 0.9;
const MAX_BLEND_METRES = 3;
/** About how long the master takes to bring a unit up to speed. */
const START_TICKS = 5;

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
  private readonly facing: Record<'units' | 'turrets', Facing>;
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
      teleport: { columnOf: ({ units }) => units.activity, value: Activity.manning },
    });
    this.predictor = new MovementPredictor(this.positions, { startTicks: START_TICKS });
    [this.x, this.y, this.z, this.speed] = Array.from({ length: 4 }, () => new Float32Array(slots));
    this.facing = { units: new Facing(slots), turrets: new Facing(buildings.alive.length) };
    [this.yaw, this.turretYaw] = [this.facing.units.yaw, this.facing.turrets.yaw];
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
    this.findHeights();
    if (this.positions.isNewSpan) {
      this.headUnits(before);
      this.headTurrets();
    }
    // Only a picture that is setting off turns by its own walk, so that it ends up facing as on every other screen.
    for (const [slot, { pending, dx, dz }] of this.predictor.predicted)
      if (pending.length > 0 && this.speed[slot] > WALKING_SPEED)
        this.facing.units.heading[slot] = yawOf(dx, dz);
    this.facing.units.turn(seconds);
    this.facing.turrets.turn(seconds);
  }

  /** The terrain's height under each unit, plus the deck's height if it is in a tower. */
  private findHeights(): void {
    const { x, y, z, terrain } = this;
    const { units, buildings } = this.snapshot;
    const { alive, activity } = units;
    for (let slot = 0; slot < alive.length; slot++) {
      if (alive[slot] === 0) continue;
      y[slot] = heightAt(terrain, x[slot], z[slot]);
      if (activity[slot] !== Activity.manning) continue;
      const tower = this.footprints[cellAt(x[slot], z[slot])];
      if (tower >= 0) y[slot] += this.rules.buildings[buildings.kind[tower]].heightMetres;
    }
  }

  /** A unit heads for its target, or else along its walk. A new one faces that way at once. */
  private headUnits({ units: was }: Snapshot): void {
    const { x, z } = this;
    const { yaw, heading } = this.facing.units;
    const { dx, dz, speed } = this.positions;
    const { alive, generation, target } = this.snapshot.units;
    const { alive: wasAlive, generation: wasGeneration } = was;
    for (let slot = 0; slot < alive.length; slot++) {
      if (alive[slot] === 0) continue;
      const isNew = wasAlive[slot] === 0 || wasGeneration[slot] !== generation[slot];
      if (this.isPlaced(target[slot])) heading[slot] = this.yawTo(target[slot], x[slot], z[slot]);
      else if (speed[slot] > WALKING_SPEED) heading[slot] = yawOf(dx[slot], dz[slot]);
      else heading[slot] = isNew ? 0 : yaw[slot];
      if (isNew) yaw[slot] = heading[slot];
    }
  }

  private headTurrets(): void {
    const { yaw, heading } = this.facing.turrets;
    const { target, x, z } = this.snapshot.buildings;
    for (let slot = 0; slot < target.length; slot++)
      heading[slot] = this.isPlaced(target[slot]) ? this.yawTo(target[slot], x[slot], z[slot]) : yaw[slot];
  }

  /** A master may name a slot that this match does not have. */
  private isPlaced(target: number): boolean {
    return isUnit(target)
      ? slotOf(target) < this.x.length
      : isBuilding(target) && slotOf(target) < this.turretYaw.length;
  }

  private yawTo(target: number, x: number, z: number): number {
    const slot = slotOf(target);
    if (isUnit(target)) return yawOf(this.x[slot] - x, this.z[slot] - z);
    return yawOf(this.snapshot.buildings.x[slot] - x, this.snapshot.buildings.z[slot] - z);
  }
}
