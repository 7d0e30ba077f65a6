import { expect, test } from 'vitest';
import { setupOf, DEFAULT_SETTINGS } from '../../shared/modes/registry.ts';
import { emptySnapshot } from '../../shared/netcode/replication/snapshot.ts';
import { BuildingKind } from '../../shared/rules/buildings.ts';
import { Outcome, Stage } from '../../shared/rules/match.ts';
import { ProjectileKind } from '../../shared/rules/projectiles.ts';
import { createRuleset } from '../../shared/rules/ruleset.ts';
import { Team } from '../../shared/rules/scale.ts';
import { unitTarget } from '../../shared/rules/targets.ts';
import { Activity, DEFAULT_UNITS, UnitKind } from '../../shared/rules/units.ts';
import { COOP_AUDIO } from '../modes/coop/audio.ts';
import { SOUNDS } from './sound-bank.ts';
import { SoundPicker } from './sound-picker.ts';

const NAMES = new Map(SOUNDS.map(([name, sound]) => [sound, name]));
const names = (heard) => heard.map(({ name }) => name);
const splat = (x, z = 100) => ({ type: 'projectileLanded', kind: ProjectileKind.porridge, x, z });

/** A SoundPicker whose camera looks north at (100, 100), from the default height. */
function setUp(match = {}, hasWon = false) {
  const snapshot = emptySnapshot(setupOf(DEFAULT_SETTINGS).schema, 0);
  const interpolated = {
    rules: createRuleset(),
    mode: setupOf(DEFAULT_SETTINGS).mode,
    snapshot,
    x: new Float32Array(256),
    z: new Float32Array(256),
  };
  const camera = { focus: { x: 100, z: 100 }, yaw: 0, metresPerPixel: 0.06, height: 700 };
  const heard = [];
  const picker = new SoundPicker(
    (sound, nearness, pan) => heard.push({ name: NAMES.get(sound), nearness, pan }) > 0,
  );
  let seconds = 0;
  const frame = (events = [], changes = {}) => {
    interpolated.snapshot = { ...snapshot, match: { ...interpolated.snapshot.match, ...changes } };
    picker.update(
      { interpolated, camera, events, seconds: (seconds += 1 / 60) },
      { team: Team.clans, hasWon },
      COOP_AUDIO,
    );
    return heard.splice(0);
  };
  const wait = (span) => Array.from({ length: span * 60 }, () => frame()).flat();
  const put = (list, slot, columns) => {
    for (const [name, value] of Object.entries({ alive: 1, ...columns })) list[name][slot] = value;
  };
  const stand = (slot, x, columns) => {
    put(snapshot.units, slot, columns);
    [interpolated.x[slot], interpolated.z[slot]] = [x, 100];
  };
  frame([], match);
  return { picker, camera, frame, wait, stand, build: (columns) => put(snapshot.buildings, 0, columns) };
}

test('a sound comes from its side of the screen, whichever way the camera faces', () => {
  const { frame, camera } = setUp();
  const panOf = (x, z) => frame([splat(x, z)])[0].pan;
  expect(panOf(120, 100)).toBeGreaterThan(0.4);
  expect(panOf(80, 100)).toBeLessThan(-0.4);
  expect(panOf(100, 80)).toBeCloseTo(0);
  // From the east, north is on the right.
  camera.yaw = Math.PI / 2;
  expect(panOf(100, 80)).toBeGreaterThan(0.4);
});

test('sounds fade with distance, and zooming out hears farther but more quietly', () => {
  const { frame, camera } = setUp();
  const nearness = (x) => frame([splat(x)])[0]?.nearness ?? 0;
  expect(nearness(100)).toBeCloseTo(1);
  expect(nearness(137)).toBeCloseTo(0.5, 1);
  expect(nearness(220)).toBe(0);
  camera.metresPerPixel *= 2.8;
  expect(nearness(100)).toBeLessThan(0.7);
  expect(nearness(220)).toBeGreaterThan(0.1);
});

test('only the nearest instance of a sound plays, and priority beats nearness', () => {
  const { frame } = setUp();
  expect(frame([splat(140), splat(100), splat(70)])).toMatchObject([{ pan: 0 }]);
  const hurts = DEFAULT_UNITS.map((_, kind) => ({ type: 'unitHurt', kind, x: 100, z: 100 }));
  const heard = frame([...hurts, { type: 'buildingDestroyed', kind: BuildingKind.mortar, x: 250, z: 250 }]);
  expect([heard.length, heard[0].name]).toEqual([3, 'building mortar destroyed']);
});

test('each working unit and building sounds once a stroke, and none during a pause', () => {
  const { frame, wait, stand, build } = setUp();
  stand(0, 100, { activity: Activity.working });
  stand(1, 102, { activity: Activity.harvesting });
  stand(2, 101, { kind: UnitKind.redcap, target: unitTarget(0) });
  stand(3, 110, { kind: UnitKind.trow, target: unitTarget(0) });
  build({ kind: BuildingKind.factory, x: 90, z: 90, percentBuilt: 100 });
  const heard = names(wait(4));
  const each = ['building factory working', 'unit redcap blow', 'work hammer', 'work sickle'];
  expect(heard.sort()).toEqual(each.flatMap((name) => Array(5).fill(name)));
  expect(names([...frame([], { paused: 1 }), ...wait(2)])).toEqual(['match paused']);
});

test('a wave sounds the horn and starts the march, which ends once nobody is hurt', () => {
  const { picker, frame, wait } = setUp({ wave: 4, haggis: 9 });
  expect([frame(), picker.musicState]).toEqual([[], 'calm']);
  expect([names(frame([], { wave: 5 })), picker.musicState]).toEqual([['match wave'], 'fight']);
  wait(20);
  frame([{ type: 'unitHurt', kind: UnitKind.redcap, x: 0, z: 0 }]);
  wait(8);
  expect(picker.musicState).toBe('fight');
  wait(3);
  expect([names(frame([], { haggis: 10 })), picker.musicState]).toEqual([['match haggis'], 'calm']);
});

test('the end of a head start sounds the horn too', () => {
  expect(names(setUp({ stage: Stage.truce }).frame([], { stage: Stage.fight }))).toEqual(['match wave']);
});

test.each([
  ['victory', true, { outcome: Outcome.held, wavesBeaten: 12 }],
  ['defeat', false, { outcome: Outcome.factoryFell }],
  ['defeat', false, { outcome: Outcome.clansFell }],
  ['victory', true, { outcome: Outcome.decided, turn: 1, winner: 0 }],
  ['defeat', false, { outcome: Outcome.decided, turn: 1, winner: 0 }],
  ['victory', true, { outcome: Outcome.forfeit, turn: 0, winner: 0 }],
  ['undecided', false, { outcome: Outcome.tie }],
])('%s plays once when hasWon is %s after %o', (result, hasWon, ending) => {
  const { picker, frame, wait } = setUp({}, hasWon);
  expect([names([...frame([], ending), ...wait(1)]), picker.musicState]).toEqual([
    [`match ${result}`],
    'over',
  ]);
});
