/** Rules that do nothing until a boon, a mutator or a mission changes them. Most are applied in sim/boons.ts. */
export const DEFAULT_EFFECTS = {
  /** The share of a blow on a building that hurts whoever struck it. */
  thornShare: 0,
  /** The share of a direct shot that gets through a shield. */
  shieldedShare: 0,
  /** These multiply the damage that a slowed creature of the horde takes, and a heavy one. */
  slowedDamageShare: 1,
  heavyDamageShare: 1,
  /** A creature of the horde falls if a hit leaves it less than this share of its health. */
  finishShare: 0,
  bountyShare: 1,
  towerRangeShare: 1,
  /** Health a second: for men and buildings that hear a piper, and for every finished building. */
  musicHeal: 0,
  selfRepair: 0,
  /** Each second the factory scalds and slows whatever is this near its middle. */
  steam: { damage: 0, metres: 20 },
  /** As each wave or night begins: the share by which the purse grows, up to a limit, and the men who join. */
  interest: { share: 0, limit: 250 },
  volunteers: 0,
  allowsWalls: true,
  /** The names of the buildings, forks and recruits that cannot be had, and `upgrade` if that cannot. */
  locked: [] as readonly string[],
  /** Everything is drawn as hazy as if it were this much farther off. */
  fogMetres: 0,
};
