import { expect, test } from 'vitest';
import { decodeEvents, encodeEvents } from '../netcode/replication/events.ts';
import { capture } from '../sim/capture.ts';
import { RULES, Scenario } from '../testing/scenario.ts';
import { formatOf } from './format.ts';
import { launchCodec } from './launches.ts';

const deltasOf = ({ world }) => formatOf(world).deltas;
const fullSnapshot = (scenario, deltas = deltasOf(scenario)) =>
  deltas.encode(deltas.empty, capture(scenario.world));

test("neither height nor rotation is in a unit's bytes", () => {
  expect(new Scenario().world.schema.units.names).toEqual([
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

  // A unit on different terrain, with the opposite velocity and facing, encodes to the same bytes.
  const [a, b] = [
    ['pass', 1],
    ['hilltop', -1],
  ].map(([map, way]) => {
    const scenario = new Scenario({ map });
    scenario.world.units.vx[0] = scenario.world.units.faceX[0] = way;
    return fullSnapshot(scenario).bytes;
  });
  expect(a).toEqual(b);
});

test('a register at rest costs next to nothing', () => {
  const scenario = new Scenario({ mode: 'battle' });
  const source = { ...capture(scenario.world), resting: new Uint8Array(256).fill(1) };
  let delta = fullSnapshot(scenario);
  expect(delta.positionBits).toBeGreaterThanOrEqual(256 * 32 - 1);
  for (const tick of [4, 7, 10, 13]) delta = deltasOf(scenario).encode(delta.result, { ...source, tick });
  expect(delta.bytes.length).toBeLessThanOrEqual(5);
});

test('a delta read against another baseline fails its checksum', () => {
  const scenario = new Scenario();

  const { result } = fullSnapshot(scenario);
  const { bytes } = deltasOf(scenario).encode(result, { ...capture(scenario.world), tick: 4 });
  expect(deltasOf(scenario).decode(result, 4, bytes).isValid).toBe(true);
  result.units.x[0]++;
  expect(deltasOf(scenario).decode(result, 4, bytes).isValid).toBe(false);
});

test('launches decode exactly, even when the snapshot no longer shows their thrower or target', () => {
  const scenario = new Scenario({ mode: 'battle' });
  scenario.run(12);
  const launches = scenario.launches.filter((_, index) => index % 3 === 0);
  const byThrower = (list) => [...list].sort((a, b) => a.thrower - b.thrower || a.tick - b.tick);
  const bytes = encodeEvents(launchCodec(RULES), fullSnapshot(scenario).result, launches);
  expect(launches.length).toBeGreaterThan(300);
  expect(byThrower(decodeEvents(launchCodec(RULES), fullSnapshot(scenario).result, bytes))).toEqual(
    byThrower(launches),
  );
});
