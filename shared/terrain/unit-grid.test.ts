import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RULES } from '../testing/scenario.ts';
import { UnitGrid } from './unit-grid.ts';

const metres = fc.oneof(
  fc.float({ min: 0, max: 256, noNaN: true }),
  fc.nat(3000).map((centimetres) => 110 + centimetres / 100),
);
const unit = fc.record({ x: metres, z: metres, team: fc.nat(2), kind: fc.nat(RULES.units.length - 1) });

test('its searches agree with looking at every unit', () => {
  const grid = new UnitGrid(RULES, 200);
  const reach = fc.oneof(fc.nat(90), fc.float({ min: 0, max: 2, noNaN: true }));
  const crowd = fc.array(unit, { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(crowd, unit, fc.nat(20), reach, (list, { x, z, team }, least, most) => {
      const column = (name) => list.map((each) => each[name] ?? 0);
      const units = Object.fromEntries(
        ['x', 'z', 'team', 'kind', 'activity', 'passive', 'sheltered'].map((name) => [name, column(name)]),
      );
      grid.rebuild(Object.assign(units, { alive: list.map(() => 1) }));
      const foes = [...list.keys()].filter((slot) => units.team[slot] !== team);
      const away = (slot) => Math.sqrt((units.x[slot] - x) ** 2 + (units.z[slot] - z) ** 2);

      const nearest = grid.nearestFoe(units, team, x, z, least, most);
      const wanted = Math.min(...foes.map(away).filter((each) => each >= least && each < most));
      expect(nearest < 0 ? Infinity : away(nearest)).toBe(wanted);

      const found = [...grid.found.subarray(0, grid.foesNear(team, x, z, most))];
      const touching = foes.filter((slot) => away(slot) - RULES.units[units.kind[slot]].radiusMetres <= most);
      expect(found).toEqual(expect.arrayContaining(touching));
      expect(foes).toEqual(expect.arrayContaining(found));
    }),
  );
});
