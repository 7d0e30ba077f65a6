import { ShaderMaterial, type BufferGeometry } from 'three';
import { Batch } from './batch.ts';
import { LIGHT_GLSL, MIST_GLSL, type Colour } from './light.ts';

/** How one copy of a model stands. Angles are in radians. */
export interface Pose {
  x: number;
  y: number;
  z: number;
  yaw: number;
  stride: number;
  /** The throwing arm's swing, or a turret's turn. */
  arm: number;
  /** Tips the whole model forwards. */
  lean: number;
  /** Above zero it flashes white, and below zero it darkens. */
  flash: number;
  tint: Colour;
  pattern: number;
  width: number;
  height: number;
}

const REST: Pose = {
  x: 0,
  y: 0,
  z: 0,
  yaw: 0,
  stride: 0,
  arm: 0,
  lean: 0,
  flash: 0,
  tint: [1, 1, 1],
  pattern: 0,
  width: 1,
  height: 1,
};
const scratch = { ...REST };

/** A pose at rest, to change and hand to `add` at once. It is always the same object, to spare the collector. */
export function poseAt(x: number, y: number, z: number, yaw: number): Pose {
  Object.assign(scratch, REST);
  scratch.x = x;
  scratch.y = y;
  scratch.z = z;
  scratch.yaw = yaw;
  return scratch;
}

const material = new ShaderMaterial({
  vertexShader: /* glsl */ `
    attribute vec4 paint, place, motion, tint, size;
    attribute vec2 joint;
    varying vec4 shade;
    varying vec3 weave;
    ${LIGHT_GLSL}
    mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }
    void main() {
      vec3 point = position;
      vec3 facing = normal;
      float swing = joint.x == 1.0 ? motion.x : joint.x == 2.0 ? -motion.x : joint.x == 3.0 ? motion.y : 0.0;
      point.yz = turn(swing) * (point.yz - vec2(joint.y, 0.0)) + vec2(joint.y, 0.0);
      point = vec3(point.x * size.x, turn(motion.z) * (point.yz * size.yx));
      facing.yz = turn(swing + motion.z) * facing.yz;
      mat2 yaw = turn(place.w + (joint.x == 4.0 ? motion.y : 0.0));
      point.zx = yaw * point.zx;
      facing.zx = yaw * facing.zx;
      point += place.xyz;
      vec3 colour = (paint.w > 0.5 ? tint.rgb : paint.rgb) * lightOn(facing);
      shade = vec4(motion.w > 0.0 ? mix(colour, vec3(1.0), motion.w) : colour * (1.0 + motion.w), mistAt(point));
      weave = vec3(position.x + position.z * 0.9, position.y, paint.w > 1.5 ? tint.w : 0.0);
      gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);
    }`,
  fragmentShader: /* glsl */ `
    varying vec4 shade;
    varying vec3 weave;
    void main() {
      vec3 colour = shade.rgb;
      if (weave.z > 0.5) {
        // The pattern's number picks the size of the check, and which way its pale line runs.
        vec2 thread = fract(weave.xy * (weave.z > 3.5 ? 3.4 : 2.2));
        vec2 band = step(thread, vec2(0.4));
        vec2 line = step(abs(thread - 0.7), vec2(0.07));
        float way = mod(weave.z + 0.5, 3.0);
        float pale = way < 1.0 ? 0.0 : way < 2.0 ? line.y : max(line.x, line.y);
        colour = mix(colour * (1.0 - 0.26 * (band.x + band.y)), vec3(0.95, 0.9, 0.75), pale * 0.7);
      }
      gl_FragColor = vec4(mix(colour, ${MIST_GLSL}, shade.w), 1.0);
    }`,
});

/** Every copy of one model, posed in the vertex shader. */
export class Troupe extends Batch {
  constructor(model: BufferGeometry, capacity: number) {
    super(model, material, ['place', 'motion', 'tint', 'size'], capacity);
  }

  add(pose: Pose): void {
    this.write(pose.x, pose.y, pose.z, pose.yaw)
      .write(pose.stride, pose.arm, pose.lean, pose.flash)
      .write(pose.tint[0], pose.tint[1], pose.tint[2], pose.pattern)
      .write(pose.width, pose.height, 0, 0);
  }
}
