import { BufferAttribute, BufferGeometry, Group, Mesh, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { clamp } from '../../../shared/netcode/clamp.ts';
import { MAP_METRES, MAP_MIDDLE } from '../../../shared/rules/scale.ts';
import { CELL_METRES, CELLS, VERTICES, type Point } from '../../../shared/terrain/mesh.ts';
import type { LandLook } from '../land-look.ts';
import type { BakedLight } from '../scene/baked-light.ts';
import { glsl, type Shading } from '../scene/shading.ts';
import { COARSE_METRES_PER_PIXEL, coarseIndex } from './coarse-mesh.ts';
import { coverAt, COVER_NAMES as NAMES, type Cover } from './ground-cover.ts';
import { metresBeyond, type Relief } from './relief.ts';

/** The ground is split into square patches of this many cells a side, so that those out of view can be culled. */
export const PATCH_CELLS = 32;
/** The far hills are square rings around the map: each ring's distance from it, and its number of edges to a side. */
// prettier-ignore
const RINGS = [[0, CELLS], [5, 64], [12, 48], [21, 40], [32, 32], [46, 32], [64, 28], [88, 28], [120, 28], [160, 28], [210, 28], [270, 28], [340, 28], [420, 28], [510, 28], [620, 28], [760, 20]];

/** The GLSL expression for a pixel's signed distance into a cover. */
const depthOf = (name: keyof Cover): string =>
  `${NAMES.indexOf(name) < 4 ? 'growth' : 'bare'}[${NAMES.indexOf(name) % 4}]`;

// Each cover's signed distance is interpolated between vertices, which gives sharp edges without a texture.
const covering = ({ ground }: LandLook): string => /* glsl */ `
  vec3 covered(vec4 growth, vec4 bare) {
    growth = clamp(growth + 0.5, 0.0, 1.0);
    bare = clamp(bare + 0.5, 0.0, 1.0);
    vec3 colour = ${glsl(ground.base)};
    ${NAMES.map((name) => `colour = mix(colour, ${glsl(ground[name])}, ${depthOf(name)});`).join('\n')}
    return colour;
  }
  // Adds the mud and the porridge of a night's fighting.
  vec3 littered(vec3 colour, float fray) {
    #ifdef DAYLIGHT
      vec2 marks = groundMarks().gb * litter * (1.0 + fray);
      colour = mix(colour, ${glsl(0x5c4634)}, smoothstep(0.1, 0.7, marks.y) * 0.85);
      colour = mix(colour, ${glsl(0xd8c39a)}, smoothstep(0.5, 0.6, marks.x) * 0.9);
    #endif
    return colour;
  }`;

/**
 * Covers are mixed for each vertex. The fragment shader finds only the edges of paths and crags, which are flat-
 * shaded.
 */
const lowDetailVertex = (look: LandLook): string => /* glsl */ `${covering(look)}
  attribute vec4 growthAt, bareAt;
  attribute vec2 lightAt;
  varying vec3 colour;
  flat varying vec3 bareColour;
  varying float edge;
  void main() {
    emitVertex(position);
    vec4 growth = growthAt, bare = bareAt;
    edge = max(${depthOf('path')}, ${depthOf('crag')});
    vec3 bared = edge == ${depthOf('path')} ? ${glsl(look.ground.path)} : ${glsl(look.ground.crag)};
    ${depthOf('path')} = ${depthOf('crag')} = -1.0;
    vec3 light = lightAt.y * lightOn(normal, lightAt.x);
    colour = mix(littered(covered(growth, bare), 0.0) * light, fog.rgb, fog.a);
    bareColour = mix(littered(bared, 0.0) * light, fog.rgb, fog.a);
  }`;
const LOW_DETAIL_FRAGMENT = /* glsl */ `
  varying vec3 colour;
  flat varying vec3 bareColour;
  varying float edge;
  void main() { gl_FragColor = vec4(edge > 0.0 ? bareColour : colour, 1.0); }`;

const VERTEX = /* glsl */ `
  attribute vec4 growthAt, bareAt;
  attribute vec2 lightAt;
  varying vec4 growth, bare;
  varying vec3 rounded;
  varying vec2 light;
  void main() {
    growth = growthAt;
    bare = bareAt;
    light = lightAt;
    rounded = normal;
    emitVertex(position);
  }`;

const fragment = (look: LandLook): string => /* glsl */ `${covering(look)}
  varying vec4 growth, bare;
  varying vec3 rounded;
  varying vec2 light;
  void main() {
    float sharp = 420.0 / (length(fromEye) + 12.0);
    float rock = clamp(${depthOf('crag')} * sharp + 0.5, 0.0, 1.0);
    float fray = 0.0;
    float grain = 1.0;
    vec3 place = fromEye + cameraPosition;
    #ifdef HIGH_DETAIL
      vec4 fine = texture(noise, place.xz * 0.03) - 0.5;
      vec4 broad = texture(noise, place.xz * 0.007) - 0.5;
      float trodden = smoothstep(0.9, 1.1, ${depthOf('path')} + broad.b * 1.2);
      float furrow = step(0.0, ${depthOf('stubble')}) * smoothstep(0.2, 0.6, sin(place.z * 4.19));
      float seam = rock * min(1.0, sharp * sharp * 0.06) * smoothstep(0.55, 0.7, sin(place.y * 2.6 + broad.r * 3.0));
      float dapple = smoothstep(0.14, 0.2, broad.a + fine.g * 0.35) - smoothstep(0.16, 0.22, fine.b * 0.4 - broad.b);
      fray = fine.r * 0.45 + broad.g * 0.6;
      grain += 0.05 * trodden - 0.14 * furrow - 0.09 * seam + 0.028 * dapple;
    #endif
    vec3 colour = littered(covered((growth + fray) * sharp, (bare + fray * 0.6) * sharp), fray * 1.6) * grain;
    ${look.groundShader ?? ''}
    vec3 normal = normalize(mix(rounded, faceNormal(), 0.4 + 0.6 * rock));
    gl_FragColor = vec4(applyFog(colour * light.y * lightOn(normal, light.x * sunAt(normal))), 1.0);
  }`;

function surface(
  look: LandLook,
  relief: Relief,
  bakedLight: BakedLight,
  spots: Point[],
  index: number[],
): BufferGeometry {
  const cells: Record<string, number[]> = { position: [], normal: [], growthAt: [], bareAt: [], lightAt: [] };
  const line = (metres: number): number => clamp(Math.round(metres / CELL_METRES), 0, CELLS);
  for (const { x, z } of spots) {
    const cover = coverAt(look, relief, x, z);
    const [slopeX, slopeZ] = relief.slopeAt(x, z);
    const vertex = line(z) * VERTICES + line(x);
    cells.position.push(x, relief.heightAt(x, z), z);
    cells.normal.push(...new Vector3(-slopeX, 1, -slopeZ).normalize());
    NAMES.forEach((name, at) => cells[at < 4 ? 'growthAt' : 'bareAt'].push(clamp(cover[name], -6, 6)));
    cells.lightAt.push(
      ...(metresBeyond(x, z) > 6 ? [1, 1] : [bakedLight.sun[vertex], bakedLight.sky[vertex]]),
    );
  }
  const geometry = new BufferGeometry().setIndex(index);
  for (const [name, values] of Object.entries(cells))
    geometry.setAttribute(name, new BufferAttribute(new Float32Array(values), values.length / spots.length));
  return geometry;
}

/** One patch, with all of the terrain's own triangles, so that the drawn ground is the simulated ground. */
function patch(left: number, top: number): [Point[], number[]] {
  const side = PATCH_CELLS + 1;
  const spots = Array.from({ length: side * side }, (_, at) => ({
    x: (left + (at % side)) * CELL_METRES,
    z: (top + Math.floor(at / side)) * CELL_METRES,
  }));
  const index = spots.flatMap((_, at) =>
    at % side < PATCH_CELLS && at < side * PATCH_CELLS
      ? [at, at + side, at + 1, at + 1, at + side, at + side + 1]
      : [],
  );
  return [spots, index];
}

/** The far hills beyond one side of the map. Each ring is stitched to the previous one, so there are no cracks. */
function farSide([outX, outZ]: number[]): [Point[], number[]] {
  const [spots, index]: [Point[], number[]] = [[], []];
  RINGS.forEach(([beyond, edges], ring) => {
    const [half, outer] = [MAP_METRES / 2 + beyond, spots.length];
    for (let corner = 0; corner <= edges; corner++) {
      const along = ((2 * corner) / edges - 1) * half;
      spots.push({ x: MAP_MIDDLE + outX * half + outZ * along, z: MAP_MIDDLE + outZ * half - outX * along });
    }
    if (ring === 0) return;
    const inner = RINGS[ring - 1][1];
    for (let near = 0, far = 0; near < inner || far < edges;) {
      const [from, to] = [outer - inner - 1 + near, outer + far];
      const isInnerNext = (near + 0.5) / inner < (far + 0.5) / edges;
      index.push(from, to, (isInnerNext ? from : to) + 1);
      if (isInnerNext) near++;
      else far++;
    }
  });
  return [spots, index];
}

export class Ground {
  readonly group = new Group();
  /** Each has a mesh for every row of patches. Only at low detail are there coarse ones. */
  readonly full = new Group();
  readonly coarse = new Group();

  constructor(shading: Shading, look: LandLook, relief: Relief, bakedLight: BakedLight) {
    const { isLowDetail } = shading.preset;
    const material = isLowDetail
      ? shading.material(lowDetailVertex(look), LOW_DETAIL_FRAGMENT)
      : shading.material(VERTEX, fragment(look));
    const surfaceOf = ([spots, index]: [Point[], number[]]): BufferGeometry =>
      surface(look, relief, bakedLight, spots, index);
    // prettier-ignore
    for (const side of [[0, 1], [1, 0], [0, -1], [-1, 0]]) this.group.add(new Mesh(surfaceOf(farSide(side)), material));
    const edges = Array.from({ length: CELLS / PATCH_CELLS }, (_, at) => at * PATCH_CELLS);
    for (const top of edges) {
      const patches = edges.map((left) => surfaceOf(patch(left, top)));
      this.full.add(new Mesh(mergeGeometries(patches, true), material));
      if (!isLowDetail) continue;
      patches.forEach((each, at) => each.setIndex(coarseIndex(relief, edges[at], top, PATCH_CELLS)));
      this.coarse.add(new Mesh(mergeGeometries(patches, true), material));
    }
    this.group.add(this.full, this.coarse);
    // Drawn after the objects on it, so that hidden pixels are never shaded.
    this.group.renderOrder = this.full.renderOrder = this.coarse.renderOrder = 1;
    this.selectLod(0);
  }

  /** Switches between the full and the coarse mesh. All patches switch together, so that their edges match. */
  selectLod(metresPerPixel: number): void {
    this.coarse.visible = metresPerPixel > COARSE_METRES_PER_PIXEL && this.coarse.children.length > 0;
    this.full.visible = !this.coarse.visible;
  }
}
