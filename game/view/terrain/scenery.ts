import { BufferAttribute, BufferGeometry, Group, Mesh } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { clamp } from '../../../shared/netcode/clamp.ts';
import { CELL_METRES, CELLS } from '../../../shared/terrain/mesh.ts';
import type { LandLook } from '../land-look.ts';
import { bake, Finish, largestOf } from '../models/bake.ts';
import { PROPS, type Prop } from '../models/props.ts';
import type { BakedLight } from '../scene/baked-light.ts';
import { mix, rgb, TO_SUN } from '../scene/lighting.ts';
import type { Shading } from '../scene/shading.ts';
import { shadowCasterOf } from '../scene/shadow-map.ts';
import { PATCH_CELLS } from './ground.ts';
import { plant, type Plant } from './planting.ts';
import type { Relief } from './relief.ts';

const SWAYING = /* glsl */ `
  attribute float sway;
  vec3 swayed() {
    float gust = sin(wind * 1.7 - position.x * 0.3 + position.z * 0.17) + 0.35 * sin(wind * 3.1 + position.z * 0.9);
    return position + vec3(1.0, 0.0, -0.4) * sway * gust;
  }`;

/** `paint.w` is the baked sunlight, or above 1 for a piece that glows. */
const VERTEX = `${SWAYING} attribute vec4 paint; varying vec4 colour; void main() { colour = paint; emitVertex(swayed()); }`;
const FRAGMENT = /* glsl */ `
  varying vec4 colour;
  void main() {
    vec3 normal = faceNormal();
    gl_FragColor = vec4(applyFog(colour.rgb * (colour.w > 1.5 ? vec3(1.0) : lightOn(normal, colour.w * sunAt(normal)))), 1.0);
  }`;

const PATCHES = CELLS / PATCH_CELLS;
const patchOf = (metres: number): number =>
  clamp(Math.floor(metres / CELL_METRES / PATCH_CELLS), 0, PATCHES - 1);

/**
 * Merges plants into one geometry. They are static, and on a software renderer instances cost far more than
 * triangles.
 */
function merge(
  plants: Plant[],
  props: Record<string, Prop>,
  shapes: Record<string, BufferGeometry>,
  relief: Relief,
  bakedLight: BakedLight,
): BufferGeometry {
  const total = (count: (shape: BufferGeometry) => number): number =>
    plants.reduce((sum, { name }) => sum + count(shapes[name]), 0);
  const corners = total(({ attributes }) => attributes.position.count);
  const [position, paint, sway] = [3, 4, 1].map(
    (size) => new BufferAttribute(new Float32Array(corners * size), size),
  );
  const index = new Uint32Array(total((shape) => shape.index?.count ?? 0));
  let [corner, indexed] = [0, 0];
  for (const { name, x, z, yaw, size, shade } of plants) {
    const { attributes: own, index: faces } = shapes[name];
    const tint = mix(rgb(props[name].tints[0]), rgb(props[name].tints[1]), shade);
    const [y, sun, sin, cos] = [
      relief.heightAt(x, z),
      bakedLight.at(x, z),
      Math.sin(yaw) * size,
      Math.cos(yaw) * size,
    ];
    for (const each of faces?.array ?? []) index[indexed++] = corner + each;
    for (let at = 0; at < own.position.count; at++, corner++) {
      const [ownX, ownY, ownZ] = [own.position.getX(at), own.position.getY(at), own.position.getZ(at)];
      const finish = own.paint.getW(at);
      // Each piece is darker on its underside, and gets more sun with height.
      const light = 0.98 + 0.13 * own.normal.getY(at);
      const channel = (part: number): number =>
        (finish === Finish.tint ? tint[part] : own.paint.getComponent(at, part)) * light;
      position.setXYZ(corner, x + ownX * cos + ownZ * sin, y + ownY * size, z + ownZ * cos - ownX * sin);
      paint.setXYZW(
        corner,
        channel(0),
        channel(1),
        channel(2),
        finish === Finish.glow ? 2 : clamp(sun + ownY * 0.08, 0, 1),
      );
      sway.setX(corner, Math.max(0, ownY) * size * props[name].sway);
    }
  }
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(index, 1));
  return Object.assign(geometry, { attributes: { position, paint, sway } });
}

/** Woods, rocks, tufts, fields and stones. It darkens `bakedLight` under them, so create the ground after it. */
export function sceneryMesh(shading: Shading, look: LandLook, relief: Relief, bakedLight: BakedLight): Group {
  const { scenery: density, isLowDetail } = shading.preset;
  const props: Record<string, Prop> = { ...PROPS, ...look.props };
  const shapes = Object.fromEntries(
    Object.entries(props).map(([name, { model, lowDetailPieces }]) => [
      name,
      isLowDetail ? bake(largestOf(model(), lowDetailPieces), 'far') : bake(model(), 'near'),
    ]),
  );
  const plants = plant(look, relief, density).filter(
    ({ name }) => !isLowDetail || props[name].lowDetailPieces > 0,
  );
  const scenery = new Group();
  const material = shading.material(VERTEX, FRAGMENT);
  for (let row = 0; row < PATCHES; row++) {
    const patches = Array.from({ length: PATCHES }, (_, column) => {
      const within = plants.filter(({ x, z }) => patchOf(z) === row && patchOf(x) === column);
      const [tall, low] = [true, false].map((casts) =>
        merge(
          within.filter(({ name }) => props[name].shadeMetres > 0 === casts),
          props,
          shapes,
          relief,
          bakedLight,
        ),
      );
      return { tall, low };
    });
    scenery.add(
      new Mesh(
        mergeGeometries(
          patches.flatMap(({ tall, low }) => [tall, low]),
          true,
        ),
        material,
      ),
    );
    if (isLowDetail) continue;
    const casting = mergeGeometries(
      patches.map(({ tall }) => tall.deleteAttribute('paint')),
      true,
    );
    scenery.add(shadowCasterOf(shading, casting, `${SWAYING} void main() { emitVertex(swayed()); }`));
  }
  for (const { name, x, z, size } of plants) {
    const metres = props[name].shadeMetres * size;
    if (metres < 1) continue;
    bakedLight.dim('sky', x, z, metres * 1.2, 0.13);
    if (isLowDetail) bakedLight.dim('sun', x - TO_SUN.x * metres, z - TO_SUN.z * metres, metres * 1.2, 0.8);
  }
  return scenery;
}
