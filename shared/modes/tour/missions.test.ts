import { expect, test } from 'vitest';
import { BuildingKind } from '../../rules/buildings.ts';
import { LAND_NAMES } from '../../rules/settings.ts';
import { Scenario } from '../../testing/scenario.ts';
import { readLayout } from '../../terrain/maps/layout-schema.ts';
import { cellAt } from '../../terrain/mesh.ts';
import { planPlots } from '../../terrain/placement.ts';
import { DEFAULT_SETTINGS, layoutOf, setupOf, terrainOf } from '../registry.ts';
import { readMission } from './mission.ts';
import { firstLight } from './missions/01-first-light.ts';
import { MISSIONS } from './missions/index.ts';
import { lockedIn } from './rules.ts';

const settingsOf = (mission, unlocked = 0) => ({ ...DEFAULT_SETTINGS, mode: 'tour', mission, unlocked });

test.each(MISSIONS.map((mission, index) => ({ ...mission, number: index + 1 })))(
  '$title has a map that can be stored, a way to every place, and room for its factories',
  ({ number, factories, land }) => {
    const settings = settingsOf(number);
    const terrain = terrainOf(settings);
    const { open, fields, spawnZones, tracks } = terrain;
    expect(readLayout(layoutOf(settings), layoutOf(settings))).not.toBeNull();
    expect([...fields, ...spawnZones, ...tracks.flat()].filter(({ x, z }) => !open[cellAt(x, z)])).toEqual(
      [],
    );
    const { rules } = setupOf(settings);
    const nothing = { alive: [], kind: [], team: [], x: [], z: [] };
    for (const [x, z] of factories)
      expect(planPlots(rules, terrain, nothing, BuildingKind.factory, { x, z })).toMatchObject([
        { x, z, error: null },
      ]);
    expect(rules.ground.land).toBe(land);
  },
);

test('the Tour has three missions in each land, eight kinds of goal, and no two neighbours with the same', () => {
  expect(MISSIONS.map(({ land }) => land)).toEqual(LAND_NAMES.flatMap((land) => [land, land, land]));
  const goals = MISSIONS.map(({ goal }) => goal.type);
  expect(new Set(goals).size).toBe(8);
  expect(goals.filter((goal, index) => goal === goals[index - 1])).toEqual([]);
});

test('no name is used twice, and nothing is unlocked twice', () => {
  const names = MISSIONS.flatMap(({ name, unlocks }) => [name, ...unlocks]);
  expect(new Set(names).size).toBe(names.length);
});

test.each([
  [
    { land: 'moon' },
    'land: Invalid type: Expected ("highlands" | "fjords" | "desert" | "terraces") but received "moon"',
  ],
  [{ story: ['One line.'] }, 'story: Expected a list of 2 to 3'],
  [{ coinz: 5 }, 'coinz: Invalid key'],
  [{ map: { ...firstLight.map, fields: [[300, 20, 1]] } }, 'map.fields.0.0: Expected a number from 8 to 248'],
  [{ waves: [['Late', [1], { redcap: 3 }]] }, 'waves.0: There is no road 1.'],
  [{ waves: [['Lost', [0], { draugr: 3 }]] }, 'waves.0: No draugr lives in the highlands.'],
  [{ goal: { type: 'keepBoth' } }, 'factories: The goal keepBoth needs 2'],
  [
    { goal: { type: 'escort', count: 1, firstSeconds: 9, ambush: {} } },
    'map.tracks: The goal escort needs a track',
  ],
])('a mission with %j is refused, by the name of the field', (change, error) => {
  expect(() => readMission({ ...firstLight, ...change })).toThrow(
    `The mission firstLight is not valid.\n${error}`,
  );
});

test('a mission has what the earlier ones unlock, and what its host has won of the later ones', () => {
  expect(['mortar', 'chieftain'].map((name) => lockedIn(settingsOf(2)).includes(name))).toEqual([
    false,
    true,
  ]);
  expect(lockedIn(settingsOf(1, 0b10))).not.toContain('chieftain');
  expect(lockedIn(settingsOf(1, 0b10))).toContain('mortar');
  expect(lockedIn(settingsOf(1, 0xfff))).toEqual([]);
});

test('what is locked is refused, and costs nothing', () => {
  const scenario = new Scenario({ mode: 'tour', mission: 1 });
  const { match, units } = scenario.world;
  const [tower] = scenario.tower('slinger', 140, 122);
  match.money = 5000;
  const place = { x: 140 * 256, z: 112 * 256, toX: 140 * 256, toZ: 112 * 256 };
  expect([
    scenario.order({
      type: 'build',
      units: [units.alive.indexOf(1)],
      queue: false,
      kind: BuildingKind.mortar,
      ...place,
    }),
    scenario.order({ type: 'upgrade', building: tower }),
    scenario.order({ type: 'recruit', building: 0, kind: 1 }),
  ]).toEqual(['locked', 'locked', 'locked']);
  expect(match.money).toBe(5000);
});
