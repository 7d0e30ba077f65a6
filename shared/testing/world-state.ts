import { tableIn } from '../netcode/codec/columns.ts';
import type { World } from '../sim/world.ts';

/** A World's state alone, without its setup or its cache, for comparing two Worlds. */
export const stateOf = (world: World): object =>
  Object.fromEntries(
    ['match', ...Object.keys(world.declaration.tables)].map((name) => [name, tableIn(world, name)]),
  );
