import {
  mapValues,
  tableIn,
  type Columns,
  type StateDeclaration,
  type StateOf,
  type TableDeclaration,
} from '../netcode/codec/columns.ts';
import { QUEUED_ORDERS, RECRUIT_SLOTS } from '../rules/economy.ts';
import { TALLIES } from '../rules/match.ts';
import { MAX_SEATS } from '../rules/scale.ts';
import { projectileSlots } from '../terrain/flight.ts';
import { CELLS } from '../terrain/mesh.ts';
import {
  BUILDING_COLUMNS,
  FLOW_COLUMNS,
  MATCH_COLUMNS,
  ORDER_COLUMNS,
  PROJECTILE_COLUMNS,
  RECRUIT_COLUMNS,
  RUIN_COLUMNS,
  SEAT_COLUMNS,
  TALLY_COLUMNS,
  UNIT_COLUMNS,
} from './columns.ts';

/** What a mode adds to the World. Its names must differ from those that every mode has. */
export interface ModeState extends StateDeclaration {
  /** Numbers that a snapshot's `match` has and the World's does not. The mode's `capture` works them out. */
  derived?: Columns;
}

export const NO_STATE: ModeState = { match: {}, tables: {} };

export interface Slots {
  units: number;
  buildings: number;
  hasSwarm?: boolean;
}

export type WorldDeclaration = {
  match: typeof MATCH_COLUMNS;
  tables: {
    units: TableDeclaration<typeof UNIT_COLUMNS>;
    /** Each unit's queued orders. */
    plans: TableDeclaration<typeof ORDER_COLUMNS>;
    buildings: TableDeclaration<typeof BUILDING_COLUMNS>;
    ruins: TableDeclaration<typeof RUIN_COLUMNS>;
    flow: TableDeclaration<typeof FLOW_COLUMNS>;
    projectiles: TableDeclaration<typeof PROJECTILE_COLUMNS>;
    recruits: TableDeclaration<typeof RECRUIT_COLUMNS>;
    tallies: TableDeclaration<typeof TALLY_COLUMNS>;
    bySeat: TableDeclaration<typeof SEAT_COLUMNS>;
  };
};

/** All that changes in a match, as plain data. */
export type WorldState = StateOf<WorldDeclaration>;

export const declareWorld = (slots: Slots, mode: ModeState): WorldDeclaration => ({
  match: { ...MATCH_COLUMNS, ...mode.match },
  tables: {
    units: { columns: UNIT_COLUMNS, rows: slots.units },
    plans: {
      columns: ORDER_COLUMNS,
      rows: slots.units * QUEUED_ORDERS,
      group: Array.from({ length: QUEUED_ORDERS }, (_, place) => String(place)),
    },
    buildings: { columns: BUILDING_COLUMNS, rows: slots.buildings },
    ruins: { columns: RUIN_COLUMNS, rows: slots.buildings > 0 ? CELLS * CELLS : 0 },
    flow: { columns: FLOW_COLUMNS, rows: slots.hasSwarm ? CELLS * CELLS : 0 },
    projectiles: { columns: PROJECTILE_COLUMNS, rows: projectileSlots(slots.units) },
    recruits: { columns: RECRUIT_COLUMNS, rows: RECRUIT_SLOTS },
    tallies: { columns: TALLY_COLUMNS, rows: MAX_SEATS * TALLIES.length, group: TALLIES },
    bySeat: { columns: SEAT_COLUMNS, rows: MAX_SEATS },
    ...mode.tables,
  },
});

/** A World's state alone, without its setup or its cache. The arrays are the World's own. */
export const stateOf = (world: WorldState & { declaration: WorldDeclaration }): WorldState =>
  ({
    match: world.match,
    ...mapValues(world.declaration.tables, (_, name) => tableIn(world, name)),
  }) as WorldState;
