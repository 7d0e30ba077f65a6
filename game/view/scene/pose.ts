import { NO_KILT, type Kilt } from '../kilts.ts';
import type { Colour } from './lighting.ts';
import { Gear } from '../models/kit.ts';

/** The transform and animation state of one instance of a model. Angles are in radians. */
export class Pose {
  x = 0;
  y = 0;
  z = 0;
  yaw = 0;
  /** The three animation channels that move its pieces: legs and arms, or cogs and recoil. See `models/kit.ts`. */
  stride = 0;
  left = 0;
  right = 0;
  /** The rotation of a torso or a turret. */
  turn = 0;
  /** Tips the whole model forwards, and to its right. */
  lean = 0;
  roll = 0;
  /** Above zero it flashes white, and below zero red. */
  flash = 0;
  tint: Colour = NO_KILT.colour;
  pattern = 0;
  gear = 0;
  width = 1;
  height = 1;
  /** A building under construction is cut off at this height. */
  risenMetres = 0;
  /** From 0 to 1: darkens the model and displaces its pieces. */
  damage = 0;

  setKilt({ colour, pattern }: Kilt): this {
    this.tint = colour;
    this.pattern = pattern;
    return this;
  }
}

const scratch = new Pose();

/** A rest pose, to modify and pass to `InstancedModel.add` at once. It reuses one object, to avoid allocation. */
export function poseAt(x: number, y: number, z: number, yaw: number): Pose {
  const pose = scratch.setKilt(NO_KILT);
  pose.x = x;
  pose.y = y;
  pose.z = z;
  pose.yaw = yaw;
  pose.stride = pose.left = pose.right = pose.turn = pose.lean = pose.roll = pose.flash = pose.damage = 0;
  pose.width = pose.height = 1;
  pose.gear = Gear.weapon | Gear.load;
  pose.risenMetres = 100;
  return pose;
}
