import { Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { seededRandom } from '../../shared/rules/random.ts';
import { landOf } from '../../shared/sim/land.ts';
import { Scene } from '../../shared/sim/scene.ts';
import { heightAt } from '../../shared/terrain/mesh.ts';
import { groundMesh } from './land.ts';

const { terrain } = landOf(new Scene({ seed: 5 }).world);
const drawn = groundMesh(terrain);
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

test('the map is hilly enough for that to mean something', () => {
  expect(Math.max(...terrain.heights) - Math.min(...terrain.heights)).toBeGreaterThan(20);
});
