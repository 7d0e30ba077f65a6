import type { Snapshot } from '../../shared/protocol/snapshot.ts';
import { isUnit, NO_TARGET, slotOf } from '../../shared/rules/targets.ts';
import { Activity, UNITS } from '../../shared/rules/units.ts';
import type { Frame } from './frame.ts';
import { rgb } from './light.ts';
import type { Marks } from './marks.ts';
import { FIGURES } from './models/figures.ts';
import { poseAt, Troupe, type Pose } from './troupe.ts';

const FALL_SECONDS = 1.6;
const FLINCH_SECONDS = 0.18;
const THROW_SECONDS = 0.4;
const SELECTED = rgb(0xfff6d8);

/** Draws the units, and acts out what the snapshots only state: strides, throws, flinches and falls. */
export class UnitsView {
  readonly troupes: Troupe[];
  private readonly walked: Float32Array;
  private readonly flinch: Float32Array;
  private readonly throwing: Float32Array;
  private fallen: { kind: number; pose: Pose; age: number }[] = [];
  private last: Snapshot | null = null;

  constructor(slots: number) {
    this.troupes = UNITS.map(({ name }) => new Troupe(FIGURES[name](), slots + 256));
    [this.walked, this.flinch, this.throwing] = [0, 1, 2].map(() => new Float32Array(slots));
  }

  noteLaunch(thrower: number): void {
    if (isUnit(thrower)) this.throwing[slotOf(thrower)] = 1;
  }

  draw(frame: Frame, marks: Marks): void {
    const { picture, elapsed } = frame;
    const { units } = picture.snapshot;
    if (this.last && this.last !== picture.snapshot) this.noteChanges(frame, this.last.units);
    this.last = picture.snapshot;

    for (let slot = 0; slot < units.alive.length; slot++) {
      if (!units.alive[slot]) continue;
      const { radiusMetres, heightMetres } = UNITS[units.kind[slot]];
      this.walked[slot] += (picture.speed[slot] * elapsed * 5) / heightMetres;
      this.flinch[slot] = Math.max(0, this.flinch[slot] - elapsed / FLINCH_SECONDS);
      this.throwing[slot] = Math.max(0, this.throwing[slot] - elapsed / THROW_SECONDS);
      this.troupes[units.kind[slot]].add(this.act(frame, slot));
      if (units.activity[slot] !== Activity.manning) {
        marks.addShadow(picture.x[slot], picture.z[slot], radiusMetres * 1.35, heightMetres);
      }
    }
    for (const slot of frame.pointing.selected) {
      marks.add(
        picture.x[slot],
        picture.z[slot],
        UNITS[units.kind[slot]].radiusMetres + 0.45,
        SELECTED,
        0.95,
        0.8,
      );
    }

    this.fallen = this.fallen.filter((body) => (body.age += elapsed / FALL_SECONDS) < 1);
    for (const { kind, pose, age } of this.fallen) {
      pose.lean = -Math.min(1, age * 5) * 1.5;
      if (age > 0.6) pose.y -= elapsed * UNITS[kind].radiusMetres * 2;
      this.troupes[kind].add(pose);
    }
  }

  private act(frame: Frame, slot: number): Pose {
    const { picture } = frame;
    const { units, match } = picture.snapshot;
    const pose = this.stand(frame, slot, units.seat[slot]);
    const pace = Math.min(1, picture.speed[slot] / 2);
    const beat = match.paused ? 0 : Math.sin(frame.seconds * 8 + slot);
    const strikes = UNITS[units.kind[slot]].weapon?.type === 'blow' && units.target[slot] !== NO_TARGET;
    pose.stride = Math.sin(this.walked[slot]) * 0.8 * pace;
    pose.y += Math.abs(Math.cos(this.walked[slot])) * 0.12 * pace;
    pose.lean = 0.1 * pace + 0.3 * this.throwing[slot] - 0.3 * this.flinch[slot];
    pose.flash = this.flinch[slot] * 0.7;
    if (units.activity[slot] === Activity.working) pose.arm = beat * 0.8 - 1.5;
    else if (units.activity[slot] === Activity.harvesting)
      [pose.arm, pose.lean] = [beat * 0.7 - 0.6, 0.35 + beat * 0.1];
    else if (strikes) pose.arm = beat * 0.6 - 0.3;
    else pose.arm = this.throwing[slot] > 0 ? -3.2 * this.throwing[slot] : pose.stride;
    return pose;
  }

  private stand(frame: Frame, slot: number, seat: number): Pose {
    const { x, y, z, yaw } = frame.picture;
    const pose = poseAt(x[slot], y[slot], z[slot], yaw[slot]);
    pose.tint = frame.kiltOf(seat).colour;
    pose.pattern = frame.kiltOf(seat).pattern;
    return pose;
  }

  private noteChanges(frame: Frame, was: Snapshot['units']): void {
    const { units } = frame.picture.snapshot;
    for (let slot = 0; slot < units.alive.length; slot++) {
      if (!was.alive[slot]) continue;
      if (!units.alive[slot]) {
        this.fallen.push({
          kind: was.kind[slot],
          pose: { ...this.stand(frame, slot, was.seat[slot]) },
          age: 0,
        });
      } else if (units.health[slot] < was.health[slot] && units.generation[slot] === was.generation[slot]) {
        this.flinch[slot] = 1;
      }
    }
  }
}
