import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS, layoutOf, setupOf, terrainOf } from '../../modes/registry.ts';
import { BuildingKind } from '../../rules/buildings.ts';
import { ProjectileKind } from '../../rules/projectiles.ts';
import { LAND_NAMES, MAP_NAMES } from '../../rules/settings.ts';
import { Scenario } from '../../testing/scenario.ts';
import { cellAt, heightAt } from '../mesh.ts';
import { planPlots } from '../placement.ts';
import { readLayout } from './layout-schema.ts';

const ABROAD = LAND_NAMES.slice(1);

test.each(ABROAD.flatMap((land) => ['coop', 'siege'].map((mode) => [mode, land])))(
  'every %s map in the %s can be stored, and has a way to each field and spawn zone',
  (mode, land) => {
    const maps = [...MAP_NAMES.map((map) => ({ map })), ...[2, 3, 4, 5].map((seed) => ({ seed }))];
    for (const map of maps) {
      const settings = { ...DEFAULT_SETTINGS, mode, land, ...map };
      const { open, fields, spawnZones } = terrainOf(settings);
      expect(readLayout(layoutOf(settings), layoutOf(settings))).toEqual(layoutOf(settings));
      expect([...fields, ...spawnZones].filter(({ x, z }) => !open[cellAt(x, z)])).toEqual([]);
    }
  },
);

test('a mode that offers no land is played in the Highlands, whatever its settings hold', () => {
  expect(setupOf({ ...DEFAULT_SETTINGS, mode: 'versus', land: 'desert' }).rules.ground.land).toBe(
    'highlands',
  );
});

test('on ice a tower is refused, and a dyke becomes a gate', () => {
  const { world } = Scenario.quiet({ land: 'fjords' });
  const plan = (kind, z) =>
    planPlots(world.rules, terrainOf(world.settings), world.buildings, kind, { x: 105, z })[0];
  expect(plan(BuildingKind.slinger, 127).error).toBe('onIce');
  expect(plan(BuildingKind.dyke, 127)).toMatchObject({ kind: BuildingKind.gate, error: null });
  expect(plan(BuildingKind.dyke, 137)).toMatchObject({ kind: BuildingKind.dyke, error: null });
});

test('a curling stone gathers speed on ice, and loses it on grass', () => {
  const speedShareIn = (land) => {
    const scenario = Scenario.quiet({ land });
    const { projectiles, rules } = scenario.world;
    scenario.tower('chute', 116, 128);
    scenario.foe('lair', 92, 127);
    scenario.until(() => projectiles.alive[0] && projectiles.x[0] < 98);
    return (
      Math.hypot(projectiles.vx[0], projectiles.vz[0]) / rules.projectiles[ProjectileKind.stone].groundSpeed
    );
  };
  expect(speedShareIn('fjords')).toBeGreaterThan(1.3);
  expect(speedShareIn('highlands')).toBeLessThan(1);
});

test('the desert has fewer fields than the glen', () => {
  const fieldsIn = (land) => terrainOf({ ...DEFAULT_SETTINGS, map: 'pass', land }).fields.length;
  expect([fieldsIn('highlands'), fieldsIn('desert')]).toEqual([5, 3]);
});

test('on the terraces a slinger reaches downhill across a gap that it cannot reach uphill', () => {
  const fires = (towerX, foeX) => {
    const scenario = Scenario.quiet({ land: 'terraces' });
    scenario.tower('slinger', towerX, 126);
    scenario.foe('lair', foeX, 126);
    scenario.run(4);
    return scenario.launches.length > 0;
  };
  const terrain = terrainOf({ ...DEFAULT_SETTINGS, map: 'pass', land: 'terraces' });
  expect(heightAt(terrain, 96, 126) - heightAt(terrain, 62, 126)).toBeGreaterThan(1);
  expect([fires(96, 62), fires(62, 96)]).toEqual([true, false]);
});
