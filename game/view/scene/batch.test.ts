import { BoxGeometry, PlaneGeometry } from 'three';
import { expect, test } from 'vitest';
import { Batch } from './batch.ts';
import { QUALITY_PRESETS } from '../quality/presets.ts';

/** The vertex shader's inputs for each vertex, as WebGL would read them from the geometry. */
function cornersDrawn({ geometry }) {
  const { index, attributes, drawRange, instanceCount } = geometry;
  const read = (attribute, at) => ['X', 'Y', 'Z'].map((axis) => attribute[`get${axis}`](at));
  const corners = [...index.array.subarray(0, Math.min(drawRange.count, index.count))];
  return Array.from({ length: instanceCount }, (_, instance) =>
    corners.map((corner) => [
      read(attributes.position, corner),
      ...[attributes.place, attributes.tint].map((each) =>
        read(each, each.data.isInstancedInterleavedBuffer ? instance : corner),
      ),
    ]),
  ).flat();
}

function filled(shape, preset, counts) {
  const batch = new Batch(shape, ['place', 'tint'], 4, preset);
  for (const count of counts) {
    batch.clear();
    for (let copy = 0; copy < count; copy++) {
      batch.cells.set([copy, count, 2, 3, 4, 5, copy, 7], batch.add());
    }
    batch.upload();
  }
  return batch;
}

test.each([
  [[3], 3],
  [[9], 4],
  [[4, 1], 1],
  [[4, 0], 0],
])('unrolled small shapes draw the same as instances, after frames of %j copies', (counts, copies) => {
  const [low, high] = [QUALITY_PRESETS.low, QUALITY_PRESETS.high].map((it) =>
    filled(new PlaneGeometry(), it, counts),
  );
  expect(cornersDrawn(high)).toHaveLength(6 * copies);
  expect(cornersDrawn(low)).toEqual(cornersDrawn(high));
  expect([low.geometry.instanceCount, low.group.visible]).toEqual([1, copies > 0]);
});

test('a larger shape is instanced at every quality', () => {
  expect(filled(new BoxGeometry(), QUALITY_PRESETS.low, [3]).geometry.instanceCount).toBe(3);
});
