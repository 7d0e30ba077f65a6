import { setupIn, type MatchSetup } from '../modes/mode.ts';
import { terrainOf } from '../modes/registry.ts';
import { createState, type StateOf } from '../netcode/codec/columns.ts';
import { randomAt } from '../netcode/random.ts';
import type { Command } from '../protocol/commands.ts';
import type { CommandError } from '../rules/command-errors.ts';
import type { RulesPatch } from '../rules/patch.ts';
import type { MatchSettings } from '../rules/settings.ts';
import { boonsIn } from '../state/defence.ts';
import { playTick } from '../state/snapshot.ts';
import type { ModeState, WorldState } from '../state/world-state.ts';
import type { Launch } from '../terrain/launch.ts';
import { NavigationCache } from './navigation-cache.ts';

/** The state of a match, with what `step` needs beside it. Only the state changes, and only the state is in a checkpoint. */
export type World = WorldState &
  MatchSetup & {
    readonly simulation: ModeSimulation;
    /** Built from the state when it is first needed: see `navigationOf`. */
    navigation: NavigationCache | null;
  };

/** A World as its own mode sees it. */
export type ModeWorld<State extends ModeState> = World & StateOf<State>;

/** The World at tick 0 is empty: its mode fills it in the first step. */
export function assembleWorld(
  setup: MatchSetup,
  simulation: ModeSimulation,
  state = createState(setup.declaration),
): World {
  return {
    ...state,
    ...setupIn(setup),
    rules: setup.rulesWith(boonsIn(state)),
    simulation,
    navigation: null,
  };
}

export const navigationOf = (world: World): NavigationCache =>
  (world.navigation ??= new NavigationCache(world, world.rules, terrainOf(world.settings)));

export const now = ({ match }: World): number => playTick({ tick: match.tick, match });

/** In [0, 1). */
export function random({ match, settings }: World): number {
  match.randomsDrawn = (match.randomsDrawn + 1) >>> 0;
  return randomAt(settings.seed, match.randomsDrawn);
}

/** In [-reach, reach). */
export const spread = (world: World, reach: number): number => (random(world) * 2 - 1) * reach;

/** A command that is about no unit or building, and that `execute` does not know, goes to the mode. */
export type ModeCommand = Exclude<
  Command,
  { units: number[] } | { building: number } | { buildings: number[] } | { type: 'pause' | 'dismiss' }
>;

/** What a mode adds to `step`. Only a master runs it. */
export interface ModeSimulation<Own extends World = World> {
  /** Takes its rules back to their first edition, for replaying a log that was stored under that. */
  firstEdition?(settings: MatchSettings): RulesPatch;
  /** Fills the empty World. */
  begin(world: Own): void;
  /** Called when a seat is first occupied, at the start or later. */
  seat?(world: Own, seat: number): void;
  /** Called when a seat asks to pause or resume. Returning an error refuses the request. */
  pause?(world: Own, seat: number, paused: boolean): CommandError | null;
  /** The team of a new unit, in place of its kind's default team. */
  teamOfUnit?(seat: number): number;
  /** Divides the damage that the horde takes. */
  toughness?(world: Own): number;
  /** What a raider goes for, in place of the factory. `NO_TARGET` leaves it to that. */
  raidTarget?(world: Own, slot: number): number;
  /** Runs in every tick until the match is over, even while it is paused. */
  everyTick?(world: Own): void;
  step(world: Own, launches: Launch[]): void;
  /** Runs at the end of each unpaused tick, after combat. */
  afterCombat?(world: Own): void;
  /** Fills in the mode's `derived` numbers. */
  capture?(world: Own, match: Record<string, number>): void;
  /** Its commands that are taken even in a pause or an interval, and those that are taken even after the result. */
  takenInPause?: readonly ModeCommand['type'][];
  takenAfterResult?: readonly ModeCommand['type'][];
  command(world: Own, seat: number, command: ModeCommand, seenTick: number): CommandError | null;
}
