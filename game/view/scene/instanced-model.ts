import { BackSide, Mesh } from 'three';
import { bake, Finish, type Distance } from '../models/bake.ts';
import { Motion, type Model } from '../models/kit.ts';
import { REPEATS_PER_METRE } from '../models/tartan.ts';
import type { BakedLight } from './baked-light.ts';
import { Batch } from './batch.ts';
import type { Pose } from './pose.ts';
import type { SceneContext } from './scene-context.ts';
import { shadowCasterOf } from './shadow-map.ts';

const POSING = /* glsl */ `
  attribute vec4 paint, weights, pivot, place, tint;
  #ifndef CROWD
    attribute vec4 limbs, body, size;
    void animate() {}
  #endif
  attribute vec3 part;
  vec3 posed(vec3 point) {
    float amount = dot(weights.xyz, limbs.xyz);
    mat2 joint = turn(amount);
    if (pivot.w == ${Motion.swing}.0) point.yz = joint * (point.yz - pivot.yz) + pivot.yz;
    #ifndef FAR
      if (pivot.w == ${Motion.spin}.0) point.xy = joint * (point.xy - pivot.xy) + pivot.xy;
      else if (pivot.w == ${Motion.slide}.0) point += pivot.xyz * amount;
      else if (pivot.w == ${Motion.flutter}.0) {
        float loose = distance(point, pivot.xyz);
        point += vec3(0.07, 0.04, 0.15) * loose * sin(wind * 5.0 - loose * 1.8 + place.x + place.z);
      }
      point.zx = turn(limbs.w * weights.w) * point.zx;
      // Clamps to the construction height. Higher pieces stay slightly higher, which avoids z-fighting.
      point.y = min(point.y, size.z + (part.x + part.y) * 0.02);
      point += max(0.0, size.w - part.y) * clamp(part.x, 0.0, 2.0) * 0.5
        * (fract(part.y * vec3(37.0, 59.0, 83.0) + position.yzx * 0.13) - vec3(0.5, 0.8, 0.5));
      point.xy = turn(body.y) * point.xy;
    #endif
    point *= size.xyx;
    point.yz = turn(body.x) * point.yz;
    point.zx = turn(place.w) * point.zx;
    bool shows = part.x < size.z && (int(part.z) & ~(int(tint.w) >> 4)) == 0;
    return place.xyz + (shows ? point : vec3(0.0));
  }
  vec3 albedo() { return paint.w == ${Finish.tint}.0 || paint.w == ${Finish.tartan}.0 ? tint.rgb : paint.rgb; }
`;

const VERTEX = /* glsl */ `${POSING}
  varying vec3 unposed;
  flat varying vec4 colour, state;
  void main() {
    unposed = position;
    colour = vec4(paint.w == ${Finish.tartan}.0 ? vec3(1.0) : albedo(), paint.w);
    if (paint.w != ${Finish.glow}.0) colour.rgb *= 1.0 - size.w * (0.2 + 0.4 * fract(part.y * 11.0));
    state = vec4(body.zw, float(int(tint.w) & 15), 0.0);
    emitVertex(posed(position));
  }`;

const FRAGMENT = /* glsl */ `
  uniform highp sampler2DArray cloth;
  varying vec3 unposed;
  flat varying vec4 colour, state;
  void main() {
    vec3 albedo = colour.rgb;
    if (colour.w == ${Finish.tartan}.0) {
      // Projects the tartan flat onto each face, with one set of stripes horizontal.
      vec3 face = normalize(cross(dFdx(unposed), dFdy(unposed)));
      vec3 weft = abs(face.y) > 0.95 ? vec3(1.0, 0.0, 0.0) : normalize(vec3(face.z, 0.0, -face.x));
      vec2 thread = vec2(dot(unposed, weft), abs(face.y) > 0.95 ? unposed.z : unposed.y);
      albedo *= texture(cloth, vec3(thread * ${REPEATS_PER_METRE}, state.z)).rgb * 1.12;
    }
    vec3 normal = faceNormal();
    // Models get extra ambient light, so that they stay readable in shade.
    vec3 light = mix(lightOn(normal, state.y * sunAt(normal)), ambient * 1.05, 0.2);
    if (colour.w != ${Finish.glow}.0) albedo *= light;
    albedo = mix(albedo, state.x > 0.0 ? vec3(1.0, 0.98, 0.92) : vec3(1.0, 0.22, 0.16), abs(state.x));
    gl_FragColor = vec4(applyFog(albedo), 1.0);
  }`;

/** For a model that is a few pixels high: only the swing motion, and per-vertex lighting. */
export const FAR_VERTEX = /* glsl */ `
  #define FAR
  ${POSING}
  varying vec3 colour;
  void main() {
    animate();
    emitVertex(posed(position));
    vec3 facing = normal;
    facing.zx = turn(place.w) * facing.zx;
    colour = albedo() * (paint.w == ${Finish.glow}.0 ? vec3(1.0) : mix(lightOn(facing, body.w), ambient * 1.05, 0.25));
    colour = mix(mix(colour, vec3(1.0), max(0.0, body.z)), fog.rgb, fog.a);
  }`;
export const FAR_FRAGMENT = 'varying vec3 colour; void main() { gl_FragColor = vec4(colour, 1.0); }';

/** An inverted hull: the back faces of a slightly inflated model, pushed behind it so that only the rim shows. */
const OUTLINE_VERTEX = /* glsl */ `${POSING}
  flat varying vec3 outlineColour;
  void main() {
    float metres = distance(place.xyz, cameraPosition);
    vec3 point = posed(position + normal * clamp(metres * 0.0008, 0.024, 0.065) * (1.0 + step(2.9, position.y) * 0.4));
    outlineColour = albedo() * 0.24 + vec3(0.07, 0.05, 0.09);
    emitVertex(point + normalize(point - cameraPosition) * 0.15);
  }`;
const OUTLINE_FRAGMENT =
  'flat varying vec3 outlineColour; void main() { gl_FragColor = vec4(applyFog(outlineColour), 1.0); }';

export const CASTER_VERTEX = `${POSING} void main() { animate(); emitVertex(posed(position)); }`;

interface Options {
  distance?: Distance;
  isOutlined?: boolean;
  castsShadow?: boolean;
}

/** All the instances of one model, posed in the vertex shader. */
export class InstancedModel {
  private readonly batch: Batch;
  private readonly bakedLight: BakedLight;

  constructor(
    { shading, bakedLight, batches }: SceneContext,
    model: Model,
    capacity: number,
    { distance = 'near', isOutlined = distance === 'near', castsShadow = true }: Options = {},
  ) {
    this.batch = new Batch(
      bake(model, distance),
      ['place', 'limbs', 'body', 'tint', 'size'],
      capacity,
      shading.preset,
    );
    const { geometry } = this.batch;
    this.bakedLight = bakedLight;
    this.batch.addMesh(
      new Mesh(
        geometry,
        distance === 'far' ? shading.material(FAR_VERTEX, FAR_FRAGMENT) : shading.material(VERTEX, FRAGMENT),
      ),
    );
    if (isOutlined && shading.preset.isHighDetail)
      this.batch.addMesh(
        new Mesh(geometry, shading.material(OUTLINE_VERTEX, OUTLINE_FRAGMENT, { side: BackSide })),
      );
    if (castsShadow && !shading.preset.isLowDetail)
      this.batch.addMesh(shadowCasterOf(shading, geometry, CASTER_VERTEX));
    batches.push(this.batch);
  }

  add(pose: Pose): void {
    const { cells } = this.batch;
    const first = this.batch.add();
    cells[first] = pose.x;
    cells[first + 1] = pose.y;
    cells[first + 2] = pose.z;
    cells[first + 3] = pose.yaw;
    cells[first + 4] = pose.stride;
    cells[first + 5] = pose.left;
    cells[first + 6] = pose.right;
    cells[first + 7] = pose.turn;
    cells[first + 8] = pose.lean;
    cells[first + 9] = pose.roll;
    cells[first + 10] = pose.flash;
    cells[first + 11] = this.bakedLight.at(pose.x, pose.z);
    cells[first + 12] = pose.tint[0];
    cells[first + 13] = pose.tint[1];
    cells[first + 14] = pose.tint[2];
    cells[first + 15] = pose.pattern + pose.gear * 16;
    cells[first + 16] = pose.width;
    cells[first + 17] = pose.height;
    cells[first + 18] = pose.risenMetres;
    cells[first + 19] = pose.damage;
  }
}
