import {
  DataArrayTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  Matrix4,
  RepeatWrapping,
  ShaderMaterial,
  Vector2,
  type ShaderMaterialParameters,
  type Texture,
} from 'three';
import { randomAt } from '../../../shared/netcode/random.ts';
import { COMMON_KILT, KILTS, NO_KILT } from '../kilts.ts';
import { THREADS, weave } from '../models/tartan.ts';
import type { QualityPreset } from '../quality/presets.ts';
import type { Daylight } from './daylight.ts';
import { DAY, rgb, TO_SUN, TORCHLIT } from './lighting.ts';

/** A colour or a direction, as a GLSL literal. */
export const glsl = (value: number | readonly number[]): string =>
  `vec3(${(typeof value === 'number' ? rgb(value) : value).map((each) => each.toFixed(3)).join()})`;

const COMMON = /* glsl */ `
  uniform float wind;
  const vec3 TO_SUN = ${glsl(TO_SUN.toArray())};
  // The position relative to the camera. Face normals come from its derivatives, which are precise only for small
  // values.
  varying vec3 fromEye;
  varying vec4 fog;
  #ifdef DAYLIGHT
    uniform vec3 sunlit, shade, ambient, warmFog, coolFog, zenith;
    uniform float torchlight, litter;
    uniform sampler2D groundMap;
    vec4 groundMarks() { return textureLod(groundMap, (fromEye.xz + cameraPosition.xz) / 256.0, 0.0); }
  #else
    ${Object.entries({ ...DAY })
      .map(([name, colour]) => `const vec3 ${name} = ${glsl(colour)};`)
      .join('\n')}
  #endif
  vec3 lightOn(vec3 normal, float sun) {
    float facing = dot(normal, TO_SUN);
    vec3 shaded = shade * (0.9 + 0.14 * normal.y + 0.08 * normal.z);
    vec3 light = mix(shaded, sunlit, sun * (smoothstep(-0.08, 0.5, facing) * 0.8 + max(0.0, facing) * 0.26));
    #ifdef DAYLIGHT
      light = mix(light, ${glsl(TORCHLIT)} * (0.88 + 0.12 * normal.y), torchlight * groundMarks().r);
    #endif
    return light;
  }
  vec3 fogColour(vec3 direction) {
    return mix(coolFog, warmFog, smoothstep(-0.55, 0.6, dot(direction, TO_SUN)));
  }
`;

const VERTEX = /* glsl */ `
  uniform float fogStart;
  mat2 turn(float angle) { float s = sin(angle), c = cos(angle); return mat2(c, s, -s, c); }
  // Projects a world position and computes its fog, which grows with distance and is thickest in low ground beyond the
  // map.
  void emitVertex(vec3 point) {
    fromEye = point - cameraPosition;
    float metres = length(fromEye);
    float beyond = max(abs(point.x - 128.0), abs(point.z - 128.0)) - 124.0;
    float far = max(0.0, metres - fogStart);
    float low = smoothstep(0.0, 110.0, beyond) * (1.0 - smoothstep(10.0, 75.0, point.y)) * 0.55;
    fog = vec4(fogColour(fromEye / metres), 1.0 - (1.0 - low) / (1.0 + far * 0.0026));
    // Without the brackets, a software renderer multiplies the two matrices for each vertex.
    gl_Position = projectionMatrix * (viewMatrix * vec4(point, 1.0));
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D noise;
  uniform vec2 screen;
  vec3 faceNormal() { return normalize(cross(dFdx(fromEye), dFdy(fromEye))); }
  #ifdef SHADOWS
    uniform sampler2DShadow shadowMap;
    uniform mat4 toShadowMap;
  #endif
  // From 0 in a shadow to 1 in the sun.
  float sunAt(vec3 normal) {
    float sun = 1.0;
    #ifdef SHADOWS
      vec3 place = fromEye + cameraPosition;
      vec3 spot = (toShadowMap * vec4(place + normal * 0.14 + TO_SUN * 0.12, 1.0)).xyz;
      #ifdef HIGH_DETAIL
        const vec3 STEP = vec3(0.9, 0.35, 0.0) / SHADOWS;
        const vec3 ACROSS = vec3(-0.35, 0.9, 0.0) / SHADOWS;
        sun = 0.25 * (texture(shadowMap, spot + STEP) + texture(shadowMap, spot - STEP)
          + texture(shadowMap, spot + ACROSS) + texture(shadowMap, spot - ACROSS));
      #else
        sun = texture(shadowMap, spot);
      #endif
      sun = mix(sun, 1.0, smoothstep(0.45, 0.5, max(abs(spot.x - 0.5), abs(spot.y - 0.5))));
      #ifdef HIGH_DETAIL
        sun *= 1.0 - 0.4 * smoothstep(0.56, 0.78, texture(noise, place.xz * 0.00045 + wind * vec2(-0.0005, 0.0002)).a);
      #endif
    #endif
    return sun;
  }
  vec3 applyFog(vec3 colour) {
    colour = mix(colour, fog.rgb, fog.a);
    #ifdef SHADOWS
      vec2 radial = gl_FragCoord.xy / screen - 0.5;
      colour *= 1.03 - dot(radial, radial) * vec3(0.36, 0.34, 0.2);
    #endif
    return colour;
  }
`;

const NOISE_PIXELS = 64;

function repeating<Kind extends Texture>(texture: Kind): Kind {
  return Object.assign(texture, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

function tartanTextures(): DataArrayTexture {
  const kilts = [NO_KILT, ...KILTS, COMMON_KILT];
  const layers = new Uint8Array(kilts.length * THREADS * THREADS * 4);
  for (const kilt of kilts) layers.set(weave(kilt), kilt.pattern * THREADS * THREADS * 4);
  return new DataArrayTexture(layers, THREADS, THREADS, kilts.length);
}

/** Creates a scene's materials, which share their lighting, fog and uniforms. */
export class Shading {
  readonly uniforms = {
    /** The clock, in seconds, for everything that sways, ripples or drifts. It stops with reduced motion. */
    wind: { value: 0 },
    fogStart: { value: 0 },
    /** The drawing buffer's size, in pixels. */
    screen: { value: new Vector2() },
    shadowMap: { value: null as Texture | null },
    toShadowMap: { value: new Matrix4() },
    cloth: { value: repeating(tartanTextures()) },
    noise: {
      value: repeating(
        new DataTexture(
          new Uint8Array(NOISE_PIXELS * NOISE_PIXELS * 4).map((_, at) => randomAt(9, at) * 256),
          NOISE_PIXELS,
          NOISE_PIXELS,
        ),
      ),
    },
  };
  private readonly materials = new Map<string, ShaderMaterial>();

  /** Without `daylight`, it is always day, and the shaders leave out all that changes with the hour. */
  constructor(
    readonly preset: QualityPreset,
    readonly daylight: Daylight | null = null,
  ) {}

  /** Materials are cached by their shader source. */
  material(vertex: string, fragment: string, options: ShaderMaterialParameters = {}): ShaderMaterial {
    const { shadowPixels, isHighDetail, isLowDetail } = this.preset;
    const material =
      this.materials.get(vertex + fragment) ??
      new ShaderMaterial({
        uniforms: { ...this.uniforms, ...this.daylight?.uniforms },
        defines: {
          SHADOWS: !isLowDetail && shadowPixels.toFixed(1),
          HIGH_DETAIL: isHighDetail,
          LOW_DETAIL: isLowDetail,
          DAYLIGHT: this.daylight !== null,
        },
        vertexShader: COMMON + VERTEX + vertex,
        fragmentShader: COMMON + FRAGMENT + fragment,
        ...options,
      });
    this.materials.set(vertex + fragment, material);
    return material;
  }

  dispose(): void {
    for (const each of [...this.materials.values(), this.uniforms.cloth.value, this.uniforms.noise.value])
      each.dispose();
    this.daylight?.groundMap.texture.dispose();
  }
}
