import { createNoise2D } from 'simplex-noise';
import {
  BufferAttribute,
  BufferGeometry,
  Group,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Triangle,
  Vector3,
} from 'three';
import { FIELD_METRES } from '../../shared/rules/economy.ts';
import { seededRandom } from '../../shared/rules/random.ts';
import { length, MAP_METRES, MAP_MIDDLE } from '../../shared/rules/scale.ts';
import { metresFromWays } from '../../shared/terrain/glen.ts';
import { cellAt, CELLS, heightAt, triangles, WATER_LEVEL, type Terrain } from '../../shared/terrain/mesh.ts';
import { ZONE_METRES } from '../../shared/terrain/placement.ts';
import { LIGHT_GLSL, MIST_GLSL, mix, rgb, SKYLIGHT, SUNLIGHT, TO_SUN, type Colour } from './light.ts';

/** The land is drawn in squares of this many cells a side, so that those out of view cost nothing. */
const PATCH_CELLS = 32;

const [MOSS, MEADOW, BRACKEN, HEATHER] = [0x5f8b3e, 0x8aa84a, 0xa87b3c, 0x86608f].map(rgb);
const [CRAG, EARTH, SHINGLE, DEEP] = [0x85868c, 0xad9261, 0xc9bd96, 0x27525f].map(rgb);

const [STUBBLE, BLIGHT] = [0xb99a4a, 0x4a3d52].map(rgb);

const noise = createNoise2D(seededRandom(1));

/** How thickly heather grows at a spot, from below 0 to above 1. */
export const heatherAt = (x: number, y: number, z: number): number =>
  (y - 11) / 7 + noise(x / 17, z / 17 + 40) * 1.1;

/** How high a spot counts as, for what grows there. Ground that is walked on stays green, even on a hilltop. */
export const upland = (terrain: Terrain, x: number, y: number, z: number): number =>
  terrain.open[cellAt(x, z)] ? y * 0.45 : y;

export function groundColour(terrain: Terrain, { x, y, z }: Vector3, up: number): Colour {
  const high = upland(terrain, x, y, z);
  let colour = mix(MOSS, MEADOW, 0.5 + noise(x / 23, z / 23) * 0.55);
  colour = mix(colour, BRACKEN, Math.min(0.8, (high - 7) / 10 + noise(x / 13 + 9, z / 13) * 0.6));
  colour = mix(colour, HEATHER, Math.min(0.85, heatherAt(x, high, z)));
  const road = metresFromWays(terrain.roads, x + noise(x / 25, z / 25) * 2, z + noise(z / 25, x / 25) * 2, 0);
  const yard = terrain.roads.length > 0 ? length(x - MAP_MIDDLE, z - MAP_MIDDLE) - 6 : Infinity;
  colour = mix(colour, EARTH, Math.min(0.8, (3 - Math.min(road, yard)) / 2));
  for (const field of terrain.fields)
    colour = mix(colour, STUBBLE, FIELD_METRES + 0.6 - length(x - field.x, z - field.z));
  for (const zone of terrain.spawnZones)
    colour = mix(colour, BLIGHT, Math.min(0.7, (ZONE_METRES - length(x - zone.x, z - zone.z)) / 4));
  colour = mix(colour, CRAG, terrain.open[cellAt(x, z)] ? (0.86 - up) * 4 : (0.95 - up) * 7);
  return mix(mix(colour, SHINGLE, WATER_LEVEL + 1.3 - y), DEEP, (WATER_LEVEL - y) / 1.6);
}

/** From 0 in the shadow of a hill to 1 in full sun. */
export function sunAt(terrain: Terrain, x: number, y: number, z: number): number {
  let sun = 1;
  for (let metres = 3; metres < 50; metres *= 1.5) {
    const ground = heightAt(terrain, x + TO_SUN.x * metres, z + TO_SUN.z * metres);
    sun = Math.min(sun, 0.5 + ((y + TO_SUN.y * metres * 0.55 - ground) / metres) * 4);
  }
  return Math.max(0, sun);
}

/** One colour for each face, with the light baked in. */
function paint(terrain: Terrain, corners: Float32Array): Float32Array {
  const colours = new Float32Array(corners.length);
  const [face, middle, normal] = [new Triangle(), new Vector3(), new Vector3()];
  const random = seededRandom(2);
  for (let at = 0; at < corners.length; at += 9) {
    [face.a, face.b, face.c].forEach((corner, index) => corner.fromArray(corners, at + index * 3));
    face.getMidpoint(middle);
    face.getNormal(normal);
    const colour = groundColour(terrain, middle, normal.y);
    const sun = Math.max(0, normal.dot(TO_SUN)) * sunAt(terrain, middle.x, middle.y, middle.z);
    const grain = 0.98 + random() * 0.04;
    for (let index = 0; index < 9; index++) {
      colours[at + index] = colour[index % 3] * (SKYLIGHT[index % 3] + SUNLIGHT[index % 3] * sun) * grain;
    }
  }
  return colours;
}

const groundMaterial = new ShaderMaterial({
  vertexShader: /* glsl */ `
    attribute vec3 paint;
    varying vec3 colour;
    ${LIGHT_GLSL}
    void main() {
      colour = mix(paint, ${MIST_GLSL}, mistAt(position));
      gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: 'varying vec3 colour; void main() { gl_FragColor = vec4(colour, 1.0); }',
});

/** The terrain's own triangles, every one: what is drawn is what is walked on. */
export function groundMesh(terrain: Terrain): Group {
  const corners = triangles(terrain);
  const ground = new Group();
  for (let top = 0; top < CELLS; top += PATCH_CELLS) {
    for (let left = 0; left < CELLS; left += PATCH_CELLS) {
      const patch = new Float32Array(PATCH_CELLS * PATCH_CELLS * 18);
      for (let row = 0; row < PATCH_CELLS; row++) {
        const first = (top + row) * CELLS + left;
        patch.set(corners.subarray(first * 18, (first + PATCH_CELLS) * 18), row * PATCH_CELLS * 18);
      }
      const geometry = new BufferGeometry()
        .setAttribute('position', new BufferAttribute(patch, 3))
        .setAttribute('paint', new BufferAttribute(paint(terrain, patch), 3));
      ground.add(new Mesh(geometry, groundMaterial));
    }
  }
  return ground;
}

export function waterMesh(): Mesh<PlaneGeometry, ShaderMaterial> {
  const geometry = new PlaneGeometry(MAP_METRES, MAP_METRES, 16, 16).rotateX(-Math.PI / 2);
  const material = new ShaderMaterial({
    transparent: true,
    uniforms: { seconds: { value: 0 } },
    vertexShader: /* glsl */ `
      uniform float seconds;
      varying vec3 spot;
      ${LIGHT_GLSL}
      void main() {
        spot = vec3(position.xz, mistAt(position));
        gl_Position = projectionMatrix * viewMatrix * vec4(position + vec3(0.0, sin(seconds) * 0.07, 0.0), 1.0);
      }`,
    fragmentShader: /* glsl */ `
      uniform float seconds;
      varying vec3 spot;
      void main() {
        float ripple = sin(spot.y * 2.1 + sin(spot.x * 0.5 + seconds) * 1.5) * sin(spot.x * 0.4 - spot.y * 0.3 + seconds * 0.6);
        vec3 colour = vec3(0.27, 0.52, 0.62) + smoothstep(0.86, 0.95, ripple) * 0.16;
        gl_FragColor = vec4(mix(colour, ${MIST_GLSL}, spot.z), 0.66);
      }`,
  });
  return new Mesh(geometry.translate(MAP_MIDDLE, WATER_LEVEL, MAP_MIDDLE), material);
}
