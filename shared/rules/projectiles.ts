import { kindTable } from './kinds.ts';
import { ticks } from './scale.ts';

interface ProjectileRule {
  radiusMetres: number;
  damage: number;
  /** Above zero, it hurts every enemy this near to where it strikes. */
  splashMetres: number;
  /** How fast a throw covers ground. A slow one is lobbed high. */
  groundSpeed: number;
  /** The shortest flight, which gives even a near throw an arc. */
  minFlightTicks: number;
  /** The share of its speed that the air takes each tick. */
  drag: number;
  /** The share of its speed into the ground that comes back. At zero it bursts on landing. */
  bounce: number;
  /** The share of its speed that each tick on the ground takes. */
  friction: number;
  lifeTicks: number;
}

export type ProjectileName = 'porridge' | 'pebble' | 'neep' | 'pot' | 'boulder';

export const { rules: PROJECTILES, kinds: ProjectileKind } = kindTable<ProjectileName, ProjectileRule>({
  porridge: {
    radiusMetres: 0.25,
    damage: 14,
    splashMetres: 0,
    groundSpeed: 12,
    minFlightTicks: ticks(0.35),
    drag: 0.002,
    bounce: 0,
    friction: 0,
    lifeTicks: ticks(5),
  },
  pebble: {
    radiusMetres: 0.2,
    damage: 10,
    splashMetres: 0,
    groundSpeed: 12,
    minFlightTicks: ticks(0.35),
    drag: 0.001,
    bounce: 0.4,
    friction: 0.2,
    lifeTicks: ticks(4),
  },
  neep: {
    radiusMetres: 0.3,
    damage: 26,
    splashMetres: 0,
    groundSpeed: 36,
    minFlightTicks: ticks(0.2),
    drag: 0.002,
    bounce: 0.45,
    friction: 0.15,
    lifeTicks: ticks(2.5),
  },
  pot: {
    radiusMetres: 0.5,
    damage: 42,
    splashMetres: 3.6,
    groundSpeed: 16,
    minFlightTicks: ticks(1.5),
    drag: 0.001,
    bounce: 0,
    friction: 0,
    lifeTicks: ticks(6),
  },
  boulder: {
    radiusMetres: 0.7,
    damage: 70,
    splashMetres: 2,
    groundSpeed: 15,
    minFlightTicks: ticks(0.6),
    drag: 0,
    bounce: 0.3,
    friction: 0.03,
    lifeTicks: ticks(6),
  },
});
