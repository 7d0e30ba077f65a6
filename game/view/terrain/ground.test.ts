import { Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../shared/netcode/random.ts';
import { navigationOf } from '../../../shared/sim/world.ts';
import { heightAt } from '../../../shared/terrain/mesh.ts';
import { Scenario } from '../../../shared/testing/scenario.ts';
import { QUALITY_PRESETS } from '../quality/presets.ts';
import { BakedLight } from '../scene/baked-light.ts';
import { Shading } from '../scene/shading.ts';
import { COARSE_METRES } from './coarse-mesh.ts';
import { Ground } from './ground.ts';
import { HIGHLANDS } from './highlands.ts';
import { Relief } from './relief.ts';

const { terrain } = navigationOf(new Scenario({ seed: 5 }).world);
const groundAt = (quality) =>
  new Ground(new Shading(QUALITY_PRESETS[quality]), HIGHLANDS, new Relief(terrain), new BakedLight(terrain));
const drawn = groundAt('high').group;
const random = seededRandom(1);
const anywhere = () => random() * 256;
const gridLine = () => Math.floor(random() * 128) * 2;
const border = () => (random() < 0.5 ? 0 : 256);

test.each([
  ['within a triangle', () => [anywhere(), anywhere()]],
  ['on an edge along X', () => [anywhere(), gridLine()]],
  ['on an edge along Z', () => [gridLine(), anywhere()]],
  ['on a vertex', () => [gridLine(), gridLine()]],
  [
    'on a diagonal',
    (along = Math.floor(random() * 128) / 64) => [gridLine() + along, gridLine() + 2 - along],
  ],
  ['on the west or east border', () => [border(), anywhere()]],
  ['on the north or south border', () => [anywhere(), border()]],
  ['in a corner', () => [border(), border()]],
])('the downward ray agrees with THREE.Raycaster on the drawn mesh %s', (_, pick) => {
  for (let each = 0; each < 200; each++) {
    const [x, z] = pick();
    const [hit] = new Raycaster(new Vector3(x, 200, z), new Vector3(0, -1, 0)).intersectObject(drawn);
    expect(Math.abs(hit.point.y - heightAt(terrain, x, z)), `at ${x}, ${z}`).toBeLessThan(0.001);
  }
});

test('the map is hilly enough to make that comparison meaningful', () => {
  expect(Math.max(...terrain.heights) - Math.min(...terrain.heights)).toBeGreaterThan(20);
});

test('the far hills leave no gap around the map', () => {
  for (let each = 0; each < 400; each++) {
    const [along, out] = [random() * 900 - 322, -(random() ** 3) * 300];
    const [x, z] = [
      [along, out],
      [out, along],
      [along, 256 - out],
      [256 - out, along],
    ][each % 4];
    expect(
      new Raycaster(new Vector3(x, 400, z), new Vector3(0, -1, 0)).intersectObject(drawn),
      `at ${x}, ${z}`,
    ).toHaveLength(1);
  }
});

test('from afar the low-detail ground has fewer triangles, stays close to the terrain, and has no crack', () => {
  const ground = groundAt('low');
  ground.selectLod(0.4);
  expect([ground.full.visible, ground.coarse.visible]).toEqual([false, true]);
  const edges = new Set();
  for (const { geometry } of ground.coarse.children) {
    const { position } = geometry.attributes;
    const corners = [...geometry.index.array].map((at) => [position.getX(at), position.getZ(at)]);
    corners.forEach((corner, at) => edges.add(`${corner} ${corners[at - (at % 3) + ((at + 1) % 3)]}`));
  }
  expect(edges.size / 3).toBeLessThan(0.85 * 2 * 128 * 128);
  // Only the map's border edges belong to a single triangle, and there the far hills meet every vertex.
  expect([...edges].filter((edge) => !edges.has(edge.split(' ').reverse().join(' ')))).toHaveLength(4 * 128);
  for (let each = 0; each < 300; each++) {
    const [x, z] = [anywhere(), anywhere()];
    const [hit] = new Raycaster(new Vector3(x, 200, z), new Vector3(0, -1, 0)).intersectObject(ground.coarse);
    expect(Math.abs(hit.point.y - heightAt(terrain, x, z))).toBeLessThan(2 * COARSE_METRES);
  }
});
