import { BufferAttribute, BufferGeometry, Mesh } from 'three';
import { CELL_METRES, VERTICES, WATER_LEVEL, type Terrain } from '../../../shared/terrain/mesh.ts';
import type { LandLook } from '../land-look.ts';
import { glsl, type Shading } from '../scene/shading.ts';
import type { BakedLight } from '../scene/baked-light.ts';

const SWELL_METRES = 0.12;

const VERTEX = /* glsl */ `
  attribute vec2 bedAt;
  varying vec2 bed;
  void main() {
    float swell = sin(wind * 0.9 + position.x * 0.13 + position.z * 0.09) * ${SWELL_METRES};
    bed = bedAt + vec2(swell, 0.0);
    emitVertex(position + vec3(0.0, swell, 0.0));
  }`;

const fragment = ({ water: [shallow, middle, deep] }: LandLook): string => /* glsl */ `
  varying vec2 bed;
  void main() {
    vec2 spot = fromEye.xz + cameraPosition.xz;
    float ripple = texture(noise, spot * vec2(0.005, 0.022) + wind * vec2(0.003, 0.006)).r
      + texture(noise, spot * vec2(0.008, 0.03) - wind * vec2(0.004, 0.005)).g;
    float depth = bed.x + (ripple - 1.0) * 0.1;
    vec3 colour = mix(${glsl(shallow)}, ${glsl(middle)}, smoothstep(0.0, 1.7, depth));
    colour = mix(colour, ${glsl(deep)}, smoothstep(1.9, 2.6, depth) * 0.6);
    vec3 direction = normalize(fromEye);
    float glance = 1.0 + direction.y;
    colour = mix(colour, fogColour(direction), glance * glance * glance * 0.75);
    // Foam lies along the shore, and bands of it move inwards.
    float roller = smoothstep(0.78, 0.86, fract(depth * 1.5 + wind * 0.22)) * (1.0 - smoothstep(0.3, 1.1, depth));
    float foam = max(1.0 - smoothstep(0.12, 0.17, depth), roller * 0.7) + smoothstep(1.52, 1.58, ripple) * 0.4;
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    colour = mix(colour, vec3(0.97), min(1.0, foam)) * mix(lightOn(UP, bed.y * sunAt(UP)), ambient * ambient * ambient, 0.45);
    gl_FragColor = vec4(applyFog(colour), 1.0);
  }`;

/** The water: a flat mesh over the cells that the swell can reach, with the depth at each vertex. */
export function waterMesh(
  shading: Shading,
  look: LandLook,
  { heights }: Terrain,
  bakedLight: BakedLight,
): Mesh {
  const [position, bed, index]: number[][] = [[], [], []];
  heights.forEach((y, vertex) => {
    const [col, row] = [vertex % VERTICES, Math.floor(vertex / VERTICES)];
    position.push(col * CELL_METRES, WATER_LEVEL, row * CELL_METRES);
    bed.push(WATER_LEVEL - y, bakedLight.sun[vertex]);
    const cell = [0, VERTICES, 1, 1, VERTICES, VERTICES + 1].map((offset) => vertex + offset);
    if (col < VERTICES - 1 && cell.some((corner) => heights[corner] < WATER_LEVEL + SWELL_METRES))
      index.push(...cell);
  });
  const geometry = new BufferGeometry()
    .setIndex(index)
    .setAttribute('position', new BufferAttribute(new Float32Array(position), 3))
    .setAttribute('bedAt', new BufferAttribute(new Float32Array(bed), 2));
  return new Mesh(geometry, shading.material(VERTEX, fragment(look)));
}
