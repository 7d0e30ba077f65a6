import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../modes/registry.ts';
import { createWorld } from '../modes/simulations.ts';
import { seededRandom } from '../netcode/random.ts';
import { step } from '../sim/step.ts';
import { navigationOf } from '../sim/world.ts';
import { beginFlight, fly } from './flight.ts';
import { findStrikes } from './projectile-hits.ts';

test.each(['battle', 'coop'])(
  'in %s, a free flight moves just as `fly` does, and could hit nothing',
  (mode) => {
    const world = createWorld({ ...DEFAULT_SETTINGS, mode });
    const { projectiles, rules } = world;
    const navigation = navigationOf(world);
    const random = seededRandom(1);
    const near = (steps) => Math.round((98 + 60 * random()) * steps);
    let moved = 0;
    for (let tick = 0; tick < 300; tick++) {
      step(world);
      const [kind, team] = [tick % rules.projectiles.length, (tick >> 5) % 2];
      const launch = {
        kind,
        team,
        x: near(4),
        z: near(4),
        lift: 40,
        aimX: near(2),
        aimZ: near(2),
        aimLift: 8,
      };
      beginFlight(navigation, projectiles, projectiles.alive.indexOf(0), launch);

      const [quick, full] = [structuredClone(projectiles), structuredClone(projectiles)];
      navigation.freeFlight.advance(navigation, quick);
      const slots = [...quick.alive.keys()].filter((slot) => navigation.freeFlight.hasMoved[slot]);
      expect(
        slots.filter((slot) => !fly(navigation, full, slot) || findStrikes(navigation, full, slot)),
      ).toEqual([]);
      expect(
        Object.keys(full).filter((name) => quick[name].some((cell, slot) => cell !== full[name][slot])),
      ).toEqual([]);
      moved += slots.length;
    }
    expect(moved).toBeGreaterThan(2000);
  },
);
