import { length, Team } from '../../rules/scale.ts';
import { Order } from '../../state/orders.ts';
import { cellAt, type Point } from '../../terrain/mesh.ts';
import type { NavigationCache } from '../navigation-cache.ts';
import { giveOrder } from '../orders.ts';
import { navigationOf, type World } from '../world.ts';

const GAP_METRES = 0.5;
/** How many ranks beyond its block a group looks for room, where the block meets a wall or a cliff. */
const SPARE_RANKS = 12;

type Lattice = readonly { rank: number; file: number }[];

function latticeOf({ lattices }: NavigationCache, width: number): Lattice {
  const kept = lattices.get(width);
  if (kept) return kept;
  const middle = (width - 1) / 2;
  const lattice: { rank: number; file: number; ring: number }[] = [];
  for (let rank = -SPARE_RANKS; rank < width + SPARE_RANKS; rank++) {
    for (let file = -SPARE_RANKS; file < width + SPARE_RANKS; file++) {
      const ring = Math.max(Math.abs(rank - middle), Math.abs(file - middle));
      lattice.push({ rank, file, ring: ring * 1000 + rank * 10 + Math.abs(file - middle) / 10 });
    }
  }
  lattice.sort((a, b) => a.ring - b.ring || a.file - b.file);
  lattices.set(width, lattice);
  return lattice;
}

/** Sends a group to stand in a block around a point, facing the way it came, without crossing paths. */
export function marchTo(
  world: World,
  slots: readonly number[],
  wanted: Point,
  order: number,
  queue = false,
): void {
  const { units, rules } = world;
  const navigation = navigationOf(world);
  const team = units.team[slots[0]];
  // A horde on attack-move breaks through walls. Any other group goes to the nearest reachable point.
  const breaksIn = team === Team.horde && order === Order.attackMove;
  const from = breaksIn ? undefined : { x: units.x[slots[0]], z: units.z[slots[0]] };
  const goal = navigation.walking[team].nearestFree(wanted.x, wanted.z, from);

  const mean = (of: (slot: number) => number): number =>
    slots.reduce((sum, slot) => sum + of(slot), 0) / slots.length;
  const dx = goal.x - mean((slot) => units.x[slot]);
  const dz = goal.z - mean((slot) => units.z[slot]);
  const metres = length(dx, dz);
  const [aheadX, aheadZ] = metres > 0 ? [dx / metres, dz / metres] : [0, 1];
  const spacing = 2 * mean((slot) => rules.units[units.kind[slot]].radiusMetres) + GAP_METRES;

  // Positions on a square lattice, from the middle outwards, but only those in sight of the goal.
  const width = Math.ceil(Math.sqrt(slots.length));
  const middle = (width - 1) / 2;
  const places: (Point & { rank: number; file: number })[] = [];
  for (const { rank, file } of latticeOf(navigation, width)) {
    if (places.length === slots.length) break;
    const [forward, sideways] = [(middle - rank) * spacing, (file - middle) * spacing];
    const x = goal.x + aheadX * forward + aheadZ * sideways;
    const z = goal.z + aheadZ * forward - aheadX * sideways;
    if (navigation.isClearWalk(team, goal.x, goal.z, x, z)) places.push({ x, z, rank, file });
  }
  places.sort((a, b) => a.rank - b.rank || a.file - b.file);

  const frontFirst = slots
    .map((slot) => ({
      slot,
      ahead: units.x[slot] * aheadX + units.z[slot] * aheadZ,
      across: units.x[slot] * aheadZ - units.z[slot] * aheadX,
    }))
    .sort((a, b) => Math.sign(b.ahead - a.ahead) || a.slot - b.slot);
  for (let first = 0, end = 1; first < slots.length; first = end++) {
    while (end < slots.length && places.at(end)?.rank === places.at(first)?.rank) end++;
    const rank = frontFirst
      .slice(first, end)
      .sort((a, b) => Math.sign(a.across - b.across) || a.slot - b.slot);
    rank.forEach(({ slot }, file) => {
      const { x, z } = places.at(first + file) ?? goal;
      giveOrder(world, slot, { order, x, z, cell: cellAt(goal.x, goal.z) }, queue);
    });
  }
}
