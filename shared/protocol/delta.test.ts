import fc from 'fast-check';
import { expect, test } from 'vitest';
import { capture } from '../sim/capture.ts';
import { Scenario } from '../testing/scenario.ts';
import { decodeDelta, encodeDelta, noBaseline } from '../netcode/replication/delta.ts';
import { uniformTolerance } from '../netcode/replication/tolerance.ts';
import { decodeLaunches, encodeLaunches } from './launches.ts';
import { codeResidual, RESIDUAL, residual } from '../netcode/replication/residual.ts';
import { initialProbabilities, RangeCoder } from '../netcode/codec/range-coder.ts';
import { UNIT_COLUMNS } from '../state/snapshot.ts';

const EXACT = uniformTolerance(0);
const whole = ({ world }) => encodeDelta(noBaseline(world.settings), capture(world), EXACT);

test("neither height nor rotation is in a unit's bytes", () => {
  expect(UNIT_COLUMNS).toEqual([
    'alive',
    'team',
    'seat',
    'generation',
    'kind',
    'health',
    'target',
    'activity',
    'x',
    'z',
  ]);

  // The same unit on other hills, last walking and facing the other way, is the same bytes.
  const [a, b] = [
    ['pass', 1],
    ['hilltop', -1],
  ].map(([map, way]) => {
    const scene = new Scenario({ map });
    scene.world.units.vx[0] = scene.world.units.faceX[0] = way;
    return whole(scene).bytes;
  });
  expect(a).toEqual(b);
});

test('a register at rest costs next to nothing', () => {
  const scene = new Scenario({ mode: 'battle' });
  const truth = { ...capture(scene.world), resting: new Uint8Array(256).fill(1) };
  let delta = whole(scene);
  expect(delta.positionBits).toBeGreaterThanOrEqual(256 * 32 - 1);
  for (const tick of [4, 7, 10, 13]) delta = encodeDelta(delta.result, { ...truth, tick }, EXACT);
  expect(delta.bytes.length).toBeLessThanOrEqual(5);
});

test('a difference read against another baseline fails its checksum', () => {
  const scene = new Scenario();
  const nothing = noBaseline(scene.world.settings);
  const { result } = whole(scene);
  const { bytes } = encodeDelta(result, { ...capture(scene.world), tick: 4 }, EXACT);
  expect(decodeDelta(result, nothing, 4, bytes).isValid).toBe(true);
  result.units.x[0]++;
  expect(decodeDelta(result, nothing, 4, bytes).isValid).toBe(false);
});

test('a miss is exact at grain 0, and within 4 cm of the unrounded truth at grain 1', () => {
  const steps = [...Array(81).keys()].map((each) => each - 40);
  const misses = [...steps.flatMap((dx) => steps.map((dz) => [dx, dz])), [65_535, -65_535]];
  for (const [tolerance, most] of [
    [0, 0],
    [1, 0.04 * 256 - Math.SQRT1_2],
  ]) {
    const code = (coder) =>
      misses.map(
        ([dx, dz]) =>
          codeResidual(coder, 0, tolerance, dx * coder.isWriter, dz * coder.isWriter) ?? [
            residual.x,
            residual.z,
          ],
      );
    const writer = new RangeCoder(null, initialProbabilities(RESIDUAL));
    const written = code(writer);
    expect(code(new RangeCoder(writer.finish(), initialProbabilities(RESIDUAL)))).toEqual(written);
    expect(
      Math.max(...written.map(([x, z], index) => Math.hypot(x - misses[index][0], z - misses[index][1]))),
    ).toBeLessThanOrEqual(most);
  }
});

test('the range coder reads back any run of bits, raw values and numbers', () => {
  const step = fc.oneof(
    fc.tuple(fc.constant('bit'), fc.nat(3), fc.constantFrom(0, 1, 1, 1, 1, 1, 1)),
    fc.tuple(fc.constant('raw'), fc.constant(16), fc.constantFrom(0, 0xffff, 0x8000, 1234)),
    fc.tuple(fc.constant('signed'), fc.constant(4), fc.integer({ min: -(2 ** 30), max: 2 ** 30 })),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 400, size: 'max' }), (steps) => {
      const writer = new RangeCoder(null, initialProbabilities(32));
      for (const [how, first, value] of steps) writer[how](first, value);
      const reader = new RangeCoder(writer.finish(), initialProbabilities(32));
      expect(steps.map(([how, first]) => reader[how](first, 0))).toEqual(steps.map(([, , value]) => value));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('launches arrive as they were flown, even when the snapshot no longer shows their thrower or target', () => {
  const scene = new Scenario({ mode: 'battle' });
  scene.run(12);
  const launches = scene.launches.filter((_, index) => index % 3 === 0);
  const byThrower = (list) => [...list].sort((a, b) => a.thrower - b.thrower || a.tick - b.tick);
  const bytes = encodeLaunches(whole(scene).result, launches);
  expect(launches.length).toBeGreaterThan(300);
  expect(byThrower(decodeLaunches(whole(scene).result, bytes))).toEqual(byThrower(launches));
});
