import { Frustum, Matrix4, Mesh, PlaneGeometry, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { expect, test } from 'vitest';
import { PatchRow } from './patch-row.ts';

/** Of four squares that lie from X = 0 to 4, those that are drawn for a view from `left` to `right`. */
function drawn(left, right, reach) {
  const squares = [0, 1, 2, 3].map((at) => new PlaneGeometry().translate(at + 0.5, 0, -1));
  const mesh = new Mesh(mergeGeometries(squares, true));
  const view = new Matrix4().makeOrthographic(left, right, 1, -1, 0, 2);
  new PatchRow(mesh, reach).cull(new Frustum().setFromProjectionMatrix(view));
  const { start, count } = mesh.geometry.drawRange;
  return mesh.visible ? [0, 1, 2, 3].slice(start / 6, (start + count) / 6) : [];
}

test.each([
  [-1, 5, [0, 1, 2, 3]],
  [1.2, 2.5, [1, 2]],
  [3.5, 9, [3]],
  [4.5, 9, []],
])('a view from %s to %s draws the patches %j', (left, right, patches) => {
  expect(drawn(left, right)).toEqual(patches);
});

test('a patch out of view is drawn if its shadow reaches the view', () => {
  expect(drawn(4.5, 9, new Vector3(2, 0, 0))).toEqual([2, 3]);
});
