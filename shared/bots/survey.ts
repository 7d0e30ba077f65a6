import { living } from '../netcode/replication/snapshot.ts';
import { hasSeat, presentMask } from '../rules/match.ts';
import type { Ruleset } from '../rules/ruleset.ts';
import { length, MAP_MIDDLE, Team, toMetres } from '../rules/scale.ts';
import { Activity } from '../rules/units.ts';
import type { Snapshot } from '../state/snapshot.ts';
import type { Point, Terrain } from '../terrain/mesh.ts';
import type { BotContext } from './bot.ts';

export interface Seen extends Point {
  slot: number;
  kind: number;
  seat: number;
}

export const MIDDLE: Point = { x: MAP_MIDDLE, z: MAP_MIDDLE };

export const apart = (a: Point, b: Point): number => length(a.x - b.x, a.z - b.z);
export const nearestFirst = <Item extends Point>(items: readonly Item[], to: Point): Item[] =>
  [...items].sort((a, b) => apart(a, to) - apart(b, to));
export const slotsOf = (units: readonly Seen[]): number[] => units.map(({ slot }) => slot);

/** One snapshot, sorted into what a bot asks about. */
export class Survey {
  readonly clans: Seen[];
  readonly horde: Seen[];
  readonly buildings: Seen[];
  readonly towers: Seen[];
  /** This seat's units that have had no order in this thought, and are not in a tower. */
  free: Seen[];
  readonly terrain: Terrain;
  readonly rules: Ruleset;

  constructor(
    readonly context: BotContext,
    readonly snapshot: Snapshot,
    readonly seat: number,
  ) {
    const { units, buildings } = snapshot;
    this.terrain = context.terrain;
    this.rules = context.rules;
    const see = (list: typeof units | typeof buildings, metres: (value: number) => number): Seen[] =>
      living(list).map((slot) => ({
        slot,
        kind: list.kind[slot],
        seat: list.seat[slot],
        x: metres(list.x[slot]),
        z: metres(list.z[slot]),
      }));
    const all = see(units, toMetres);
    this.clans = all.filter(({ slot }) => units.team[slot] === Team.clans);
    this.horde = all.filter(({ slot }) => units.team[slot] === Team.horde);
    this.buildings = see(buildings, Number);
    this.towers = this.buildings.filter(({ kind }) => context.rules.buildings[kind].weapon);
    this.free = all.filter((unit) => unit.seat === seat && !this.is(unit, Activity.manning));
  }

  /** How many seats on this one's team are in the match just now, its own included. */
  get teamSize(): number {
    const { mode, seats } = this.context;
    const { match } = this.snapshot;
    const isMate = (seat: number): boolean =>
      hasSeat(presentMask(match), seat) && mode.teamOf(seat, match) === mode.teamOf(this.seat, match);
    return [...Array(seats).keys()].filter((seat) => seat === this.seat || isMate(seat)).length;
  }

  is({ slot }: Seen, activity: number): boolean {
    return this.snapshot.units.activity[slot] === activity;
  }

  hordeNear(place: Point, metres: number): Seen[] {
    return this.horde.filter((each) => apart(each, place) < metres);
  }

  /** Up to `count` Scotsmen who can be spared for a job at a place, the idle before the harvesters. */
  spareHands(place: Point, count: number): Seen[] {
    const hands = (activity: number): Seen[] =>
      nearestFirst(
        this.free.filter((unit) => this.rules.units[unit.kind].handy && this.is(unit, activity)),
        place,
      );
    return [...hands(Activity.none), ...hands(Activity.harvesting)].slice(0, count);
  }

  /** Marks some units as ordered, and returns their slots. */
  take(units: readonly Seen[]): number[] {
    this.free = this.free.filter((unit) => !units.includes(unit));
    return slotsOf(units);
  }
}
