/** What a creature does to all within `metres` of it, each `everyTicks`. */
export type Aura = { metres: number; everyTicks: number } & (
  | /** The small of its own team regain this share of their health. */ { type: 'heal'; share: number }
  | /** Towers hold their fire. */ { type: 'curse' }
  | /** Crews are thrown from their towers, and stunned. */ { type: 'stamp'; stunTicks: number }
);

/** What makes a creature need an answer of its own. sim/combat/traits.ts carries these out. */
export interface Traits {
  /** When it is first felled, unless it is burning, it lies for `ticks` and then has `healthShare` of its health. */
  rises: { ticks: number; healthShare: number } | null;
  /** It takes only `share` of any damage, except for `exposedTicks` after porridge or a knock-back. */
  armour: { share: number; opensTo: 'porridge' | 'knockBack'; exposedTicks: number } | null;
  /** Multiplies the damage that towers do to it. */
  towerShare: number;
  /** It goes straight over cliffs, water and walls. Nothing that splashes or slides can hit it. */
  flies: boolean;
  /** It travels underground, where nothing can hit it, and comes up beside the first building that is not a wall. */
  burrows: boolean;
  aura: Aura | null;
}

export const NO_TRAITS: Traits = {
  rises: null,
  armour: null,
  towerShare: 1,
  flies: false,
  burrows: false,
  aura: null,
};
