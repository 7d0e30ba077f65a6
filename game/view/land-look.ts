import type { UnitName } from '../../shared/rules/units.ts';
import type { Model } from './models/kit.ts';
import type { Prop } from './models/props.ts';
import type { Hour, Palette } from './scene/lighting.ts';
import type { Cover, GroundLook } from './terrain/ground-cover.ts';
import type { Weather } from './terrain/weather.ts';

/** How one land is drawn. */
export interface LandLook extends GroundLook {
  /** GLSL statements that may change `colour` on the ground, from `place`, `rounded`, `growth` and `bare`. Not run at low detail. */
  groundShader?: string;
  /** The same for the sky, from `direction`. */
  skyShader?: string;
  /** From the shallows to the deeps. */
  water: readonly [number, number, number];
  light: Record<Hour, Palette>;
  weather?: Weather;

  /** Its own props, and any of the glen's that it replaces. `ruin` stands on a hill in the north. */
  props: Record<string, Prop>;
  /** The prop for a place, given a random `roll` from 0 to 1. Nothing taller than a tuft stands on walkable ground. */
  wildAt(site: Site, roll: number): [prop: string, size: number] | null;
  house: () => Model;
  /** One that grazes in flocks, and one in pairs. */
  animals: readonly [() => Model, () => Model];
  /** The models of the creatures that live only there. */
  creatures: Partial<Record<UnitName, () => Model>>;
}

/** A place where something might grow. */
export interface Site {
  x: number;
  y: number;
  z: number;
  metresFromOpen: number;
  /** A tree there would be dry, and would hide no unit. */
  takesTree: boolean;
  /** Null beyond the map, and under water. It is worked out only when it is asked for. */
  cover(): Cover | null;
}
