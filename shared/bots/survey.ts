import { hasSeat, presentMask } from '../rules/match.ts';
import type { Ruleset } from '../rules/ruleset.ts';
import { length, MAP_MIDDLE, Team, ticks, toMetres } from '../rules/scale.ts';
import { Activity } from '../rules/units.ts';
import { boonsIn } from '../state/defence.ts';
import type { Snapshot } from '../state/snapshot.ts';
import type { Point, Terrain } from '../terrain/mesh.ts';
import type { BotContext } from './bot.ts';

export interface SeenEntity extends Point {
  slot: number;
  kind: number;
  seat: number;
}

export const MIDDLE: Point = { x: MAP_MIDDLE, z: MAP_MIDDLE };

export const distance = (a: Point, b: Point): number => length(a.x - b.x, a.z - b.z);
export const nearestFirst = <Item extends Point>(items: readonly Item[], to: Point): Item[] =>
  [...items].sort((a, b) => distance(a, to) - distance(b, to));
export const slotsOf = (units: readonly SeenEntity[]): number[] => units.map(({ slot }) => slot);

function entitiesIn(
  list: Snapshot['units' | 'buildings'],
  metres: (value: number) => number,
  isWanted: (slot: number) => boolean,
): SeenEntity[] {
  const entities: SeenEntity[] = [];
  for (let slot = 0; slot < list.alive.length; slot++) {
    if (list.alive[slot] === 0 || !isWanted(slot)) continue;
    entities.push({
      slot,
      kind: list.kind[slot],
      seat: list.seat[slot],
      x: metres(list.x[slot]),
      z: metres(list.z[slot]),
    });
  }
  return entities;
}

/** A snapshot's units and buildings, grouped for a bot's queries. */
export class Survey {
  readonly clans: SeenEntity[];
  readonly buildings: SeenEntity[];
  readonly towers: SeenEntity[];
  /** This seat's units that are not in a tower, and have not been given an order in this call of `think`. */
  free: SeenEntity[];
  readonly terrain: Terrain;
  readonly rules: Ruleset;
  private seenHorde?: SeenEntity[];

  constructor(
    readonly context: BotContext,
    readonly snapshot: Snapshot,
    readonly seat: number,
  ) {
    const { units, buildings } = snapshot;
    this.terrain = context.terrain;
    this.rules = context.rulesWith(boonsIn(snapshot));
    this.clans = entitiesIn(units, toMetres, (slot) => units.team[slot] === Team.clans);
    this.buildings = entitiesIn(buildings, Number, () => true);
    this.towers = this.buildings.filter(({ kind }) => context.rules.buildings[kind].weapon);
    const isFree = (slot: number): boolean =>
      units.seat[slot] === seat && units.activity[slot] !== Activity.manning;
    this.free = entitiesIn(units, toMetres, isFree);
  }

  /** It is listed only when asked for, since there may be thousands. */
  get horde(): SeenEntity[] {
    const { units } = this.snapshot;
    return (this.seenHorde ??= entitiesIn(units, toMetres, (slot) => units.team[slot] === Team.horde));
  }

  /** How many seats on this one's team are in the match now, its own included. */
  get teamSize(): number {
    const { mode, seats } = this.context;
    const { match } = this.snapshot;
    const isTeammate = (seat: number): boolean =>
      hasSeat(presentMask(match), seat) && mode.teamOf(seat, match) === mode.teamOf(this.seat, match);
    return [...Array(seats).keys()].filter((seat) => seat === this.seat || isTeammate(seat)).length;
  }

  /** Bots that share a purse take turns, so that each sees what the others have bought. */
  get isTurnToSpend(): boolean {
    const { tick, match } = this.snapshot;
    const seats = Math.max(2, 32 - Math.clz32(presentMask(match)));
    return Math.floor(tick / ticks(0.5)) % seats === this.seat;
  }

  is({ slot }: SeenEntity, activity: number): boolean {
    return this.snapshot.units.activity[slot] === activity;
  }

  hordeNear(place: Point, metres: number): SeenEntity[] {
    return this.horde.filter((each) => distance(each, place) < metres);
  }

  /** Up to `count` workers for a job at `place`. Idle ones are taken before harvesters, and the nearest first. */
  spareWorkers(place: Point, count: number): SeenEntity[] {
    const workersDoing = (activity: number): SeenEntity[] =>
      nearestFirst(
        this.free.filter((unit) => this.rules.units[unit.kind].isWorker && this.is(unit, activity)),
        place,
      );
    return [...workersDoing(Activity.none), ...workersDoing(Activity.harvesting)].slice(0, count);
  }

  /** Marks some units as ordered, and returns their slots. */
  take(units: readonly SeenEntity[]): number[] {
    this.free = this.free.filter((unit) => !units.includes(unit));
    return slotsOf(units);
  }
}
