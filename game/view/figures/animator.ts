import { Outcome, Stage } from '../../../shared/rules/match.ts';
import { Team, TICK_HZ } from '../../../shared/rules/scale.ts';
import { isUnit, NO_TARGET, slotOf } from '../../../shared/rules/targets.ts';
import { Activity, DEFAULT_UNITS } from '../../../shared/rules/units.ts';
import type { Snapshot } from '../../../shared/state/snapshot.ts';
import type { GameEvent } from '../event-detector.ts';
import type { Frame } from '../frame.ts';
import { FIGURES, type Figure } from '../models/figures.ts';
import { Gear } from '../models/kit.ts';
import { poseAt, type Pose } from '../scene/pose.ts';

export const FLINCH_SECONDS = 0.22;
const APPEAR_SECONDS = 0.35;
/** How long a throw's forward swing takes, and how long the arm then takes to return to rest. */
const [RELEASE_SECONDS, RECOVER_SECONDS] = [0.1, 0.45];
const WIND_UP_SECONDS = 0.45;
const FIGURE_BY_KIND = DEFAULT_UNITS.map(({ name }) => FIGURES[name]);

const blend = (from: number, to: number, share: number): number => from + (to - from) * Math.min(1, share);

/** Gives the team whose units cheer, or -1 for none. */
export type CheeringTeamOf = (match: Snapshot['match']) => number;

/** The clans cheer when they have held out, and the horde when a defence has fallen. */
export function defaultCheeringTeam({ outcome, stage }: Snapshot['match']): number {
  if (outcome === Outcome.held) return Team.clans;

  const hasFallen =
    outcome === Outcome.factoryFell || outcome === Outcome.clansFell || stage === Stage.interval;
  return hasFallen ? Team.horde : -1;
}

/** Procedural animation from snapshots and events: walking, winding up, throwing, working, flinching and cheering. */
export class Animator {
  /** The time of each slot's latest event, on the `seconds` clock. */
  private readonly spawnedAt: Float64Array;
  readonly hurtAt: Float64Array;
  private readonly threwAt: Float64Array;
  /** For each slot: the phase of its walk cycle, then its pace and its wind-up, both from 0 to 1. */
  private readonly walked: Float32Array;
  private readonly pace: Float32Array;
  private readonly windUp: Float32Array;
  /** The animation clock. It stops while the match is paused. */
  seconds = 100;
  private cheeringTeam = -1;

  constructor(
    slots: number,
    private readonly cheeringTeamOf: CheeringTeamOf,
  ) {
    [this.spawnedAt, this.hurtAt, this.threwAt] = [0, 1, 2].map(() => new Float64Array(slots));
    [this.walked, this.pace, this.windUp] = [0, 1, 2].map(() => new Float32Array(slots));
  }

  /** Call once a frame, before `pose`. */
  advance({ deltaSeconds, events, interpolated }: Frame): void {
    this.seconds += deltaSeconds;
    this.cheeringTeam = this.cheeringTeamOf(interpolated.snapshot.match);
    for (const each of events) this.recordEvent(each);
  }

  /** From 1 at a wound, down to 0. */
  private flinchOf(slot: number): number {
    return Math.max(0, 1 - (this.seconds - this.hurtAt[slot]) / FLINCH_SECONDS);
  }

  pose(frame: Frame, slot: number): Pose {
    const { interpolated, deltaSeconds, rules } = frame;
    const { units } = interpolated.snapshot;
    const rule = rules.units[units.kind[slot]];
    const figure = FIGURE_BY_KIND[units.kind[slot]];
    const pose = poseAt(
      interpolated.x[slot],
      interpolated.y[slot],
      interpolated.z[slot],
      interpolated.yaw[slot],
    ).setKilt(frame.kiltOf(units.seat[slot]));
    if (figure.isStill)
      return Object.assign(pose, { flash: frame.isMotionReduced ? 0 : this.flinchOf(slot) * 0.2 });
    const clock = this.seconds + slot * 0.37;

    const pace = (this.pace[slot] = blend(
      this.pace[slot],
      Math.min(1, interpolated.speed[slot] / 2),
      deltaSeconds * 12,
    ));
    const step = Math.sin(
      (this.walked[slot] += (interpolated.speed[slot] * deltaSeconds * 5) / rule.heightMetres) + slot,
    );
    pose.stride = step * 0.85 * pace;
    pose.left = -pose.stride * figure.armSwing;
    pose.right = -pose.left;
    pose.y += (1 - step * step) * 0.065 * rule.heightMetres * pace;
    pose.roll = step * 0.07 * pace;
    pose.lean = 0.1 * pace;
    pose.height = 1 + Math.sin(clock * 2.4) * 0.018;
    pose.turn = Math.sin(clock * 0.6) * 0.22 * (1 - pace);

    if (this.cheeringTeam === units.team[slot]) poseCheering(pose, clock, rule.mass);
    else if (units.activity[slot] === Activity.working) poseBuilding(pose, clock);
    else if (units.activity[slot] === Activity.harvesting) poseHarvesting(pose, clock);
    else if (units.activity[slot] === Activity.manning)
      poseManning(pose, units.target[slot] === NO_TARGET ? 0 : clock);
    else if (units.activity[slot] === Activity.charging) poseCharging(pose);
    else if (rule.weapon) this.poseAttack(frame, pose, slot, figure);
    else if (rule.musicMetres > 0) posePiping(pose, clock);
    if (units.activity[slot] === Activity.lying) pose.lean = -1.45;
    if (rule.flies) pose.y += 0.2 * Math.sin(clock * 2.6);
    if (rule.armour && units.activity[slot] !== Activity.exposed) pose.gear |= Gear.upgrade;

    const flinch = this.flinchOf(slot);
    pose.lean -= (flinch * 0.35) / rule.mass;
    pose.flash = frame.isMotionReduced ? 0 : (flinch * 0.45) / Math.sqrt(rule.mass);
    pose.width = blend(0.2, 1, (this.seconds - this.spawnedAt[slot]) / APPEAR_SECONDS);
    pose.height *= pose.width;
    return pose;
  }

  /** A launch is known only when it happens, so the wind-up is predicted from the last launch and the reload time. */
  private poseAttack(
    { interpolated, deltaSeconds, rules }: Frame,
    pose: Pose,
    slot: number,
    figure: Figure,
  ): void {
    const { units, match } = interpolated.snapshot;
    const { weapon } = rules.units[units.kind[slot]];
    if (!weapon) return;
    const reload = weapon.reloadTicks / TICK_HZ;
    const aims = units.target[slot] !== NO_TARGET && match.outcome === Outcome.open;
    let since = this.seconds - this.threwAt[slot];
    // Melee blows are not replicated, so a unit that has stopped at its target is assumed to be striking.
    if (weapon.type === 'blow' && aims && since > reload && this.pace[slot] < 0.6) {
      this.threwAt[slot] = this.seconds;
      since = 0;
    }
    const winds = aims && since > reload - WIND_UP_SECONDS;
    const windUp = (this.windUp[slot] =
      since < RELEASE_SECONDS ? 0 : blend(this.windUp[slot], Number(winds), deltaSeconds * 8));
    // From 1 fully drawn back, to -1 at the end of the throw.
    const swing =
      since < RELEASE_SECONDS
        ? 1 - (2 * since) / RELEASE_SECONDS
        : windUp - Math.max(0, 1 - (since - RELEASE_SECONDS) / RECOVER_SECONDS);
    const arm =
      since < RELEASE_SECONDS
        ? blend(figure.windUp, figure.released, since / RELEASE_SECONDS)
        : blend(pose.right, swing > 0 ? figure.windUp : figure.released, Math.abs(swing));
    pose.left += (arm - pose.right) * figure.bothArms;
    pose.right = arm;
    pose.turn = blend(pose.turn, -swing * 0.55 * (1 - figure.bothArms), Math.abs(swing) * 2);
    pose.lean -= swing * 0.16;
    if (since < reload * 0.5) pose.gear = Gear.weapon;
  }

  private recordEvent({ type, slot }: GameEvent): void {
    if (type === 'unitSpawned') this.spawnedAt[slot] = this.seconds;
    if (type === 'unitHurt') this.hurtAt[slot] = this.seconds;
    if (type === 'projectileLaunched' && isUnit(slot)) this.threwAt[slotOf(slot)] = this.seconds;
  }
}

function poseBuilding(pose: Pose, clock: number): void {
  const beat = (clock * 1.6) % 1;
  const raised = Math.min(beat / 0.75, (1 - beat) / 0.25);
  pose.gear = Gear.hammer;
  pose.right = -0.5 - raised * 2;
  pose.left = -0.9;
  pose.turn = 0.25 - raised * 0.4;
  pose.lean = 0.2 - raised * 0.25;
}

function poseHarvesting(pose: Pose, clock: number): void {
  const sweep = Math.sin(clock * 4.5);
  pose.gear = Gear.sickle;
  pose.right = -0.9 - sweep * 0.25;
  pose.left = -0.7;
  pose.turn = sweep * 0.8;
  pose.lean = 0.3;
}

function poseManning(pose: Pose, clock: number): void {
  pose.gear = 0;
  pose.right = -1.2 + Math.sin(clock * 7) * 0.4;
  pose.left = -1.2 - Math.sin(clock * 7) * 0.4;
}

function poseCharging(pose: Pose): void {
  pose.left = -1.4;
  pose.right = -2.6;
  pose.lean = 0.45;
  pose.turn = -0.3;
}

function posePiping(pose: Pose, clock: number): void {
  pose.right = Math.sin(clock * 11) * 0.05;
  pose.turn = Math.sin(clock * 2.2) * 0.3;
  pose.roll += Math.sin(clock * 4.4) * 0.05;
  pose.stride += Math.max(0, Math.sin(clock * 8.8)) * 0.15;
}

function poseCheering(pose: Pose, clock: number, mass: number): void {
  const hop = Math.abs(Math.sin((clock * 5) / Math.sqrt(mass)));
  pose.gear = Gear.weapon;
  pose.y += (hop * 0.55) / Math.sqrt(mass);
  pose.left = pose.right = -2.3 - hop * 0.6;
  pose.stride = Math.sin(clock * 5) * 0.4;
}
