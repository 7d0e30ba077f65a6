import { tableIn } from '../netcode/codec/columns.ts';
import { ABILITY_NAMES } from '../rules/abilities.ts';
import { boonsOffered } from '../rules/choices/boon-offers.ts';
import type { RulesPatch } from '../rules/patch.ts';
import type { Ruleset } from '../rules/ruleset.ts';
import type { MatchSettings, ModeOption, SettingsChange } from '../rules/settings.ts';
import { boonsIn } from '../state/defence.ts';
import type { Snapshot, SnapshotSchema } from '../state/snapshot.ts';
import type { ModeState, WorldDeclaration, WorldState } from '../state/world-state.ts';
import type { Layout } from '../terrain/maps/layouts.ts';

/**
 * What master, replica, page and server all know of a mode. Code outside a mode's folder asks this, and never which
 * mode it is. What only a master runs is the mode's ModeSimulation.
 */
export interface Mode {
  title: string;
  /** What tells one of its matches from another in a list, if its title does not. */
  matchTitle?(settings: MatchSettings): string;
  summary: string;
  options: readonly ModeOption[];
  state: ModeState;
  /** The mode's own rules, which become `rules.mode`. `patch` changes the default rules. */
  rules?: object;
  patch?(settings: MatchSettings): RulesPatch | RulesPatch[];

  /** The settings that the mode decides itself, in place of the host's: its land, its seed or its mutators. */
  fixedSettings?(settings: MatchSettings): SettingsChange;

  seats(settings: MatchSettings): number;
  /** The team that a seat commands. `match` is empty in the lobby. */
  teamOf(seat: number, match: Partial<Record<string, number>>): number;
  /** Seats form two sides, by `sideOf`. Players choose theirs, chat and pings stay within it, and a side wins. */
  hasSides: boolean;
  /**
   * - `optional`: the host may seat a bot, and a person who joins takes its place. A bot minds an absent player's men.
   * - `opponent`: bots take the seats that are free at the start, and keep them.
   * - `standIn`: a bot plays any seat for as long as no person is in it.
   */
  bots: 'never' | 'optional' | 'opponent' | 'standIn';

  /** Each player's pauses are limited in a private room too. */
  limitsPauses?: boolean;
  /** An absent player loses, so nobody may play on through an outage that has cut one off. */
  forfeitsAbsence?: boolean;

  /** By seat, for a mode that may have several bots. */
  botNames?: readonly string[];

  /** For a mode in which each seat has a Chieftain, and so has `CHIEFTAIN_COLUMNS`: his slot, or -1 while there is none. */
  chieftainSlot?(state: Snapshot | WorldState, seat: number): number;

  /** For a mode that has `DEFENCE_STATE`: how many boons each seat may have taken by now. */
  boonsDue?(state: Snapshot | WorldState, settings: MatchSettings): number;
  /** Its players may ask for it to run faster. */
  hasSpeeds?: boolean;

  /** For a mode that is played in waves, nights or turns: what one is called, and how many have begun. */
  waves?: { title: string; of(snapshot: Snapshot): number };

  layout(settings: MatchSettings): Layout;
  hasBuildings: boolean;
  /** The size of the building list, if that is not the usual 256. */
  buildingSlots?: number;
  /** It gives units `Order.swarm`. */
  hasSwarm?: boolean;
  /** The size of the register, if that is not the usual 256. */
  registerSlots?(settings: MatchSettings): number;
  /** Guests are sent whole, exact snapshots. Otherwise they are sent slices, in which a moving unit has a tolerance. */
  exact: boolean;
  defaultRate: MatchSettings['rate'];
}

/** A seat's Chieftain: his slot or -1, when he returns, and when each ability is next ready, by `AbilityKind`. */
export function chieftainIn(
  mode: Mode,
  snapshot: Snapshot,
  seat: number,
): { chieftain: number; returnTick: number; readyTicks: number[] } {
  const tickOf = (name: string): number =>
    mode.chieftainSlot ? (tableIn(snapshot, 'bands')[`${name}Tick`][seat] ?? 0) : 0;
  return {
    chieftain: mode.chieftainSlot?.(snapshot, seat) ?? -1,
    returnTick: tickOf('return'),
    readyTicks: ABILITY_NAMES.map(tickOf),
  };
}

/** The boons that a seat may pick from now. */
export const offersFor = (
  { mode, rules, settings }: MatchSetup,
  state: Snapshot | WorldState,
  seat: number,
): number[] =>
  boonsOffered(rules, settings.seed, boonsIn(state), seat, mode.boonsDue?.(state, settings) ?? 0);

/** Whether bots take every free seat as the match starts. */
export const fillsWithBots = ({ bots }: Mode): boolean => bots === 'opponent' || bots === 'standIn';

/** Everything derived from a match's settings. It is identical on the master and on every replica. */
export interface MatchSetup {
  readonly settings: MatchSettings;
  readonly mode: Mode;
  /** As the match begins. A World and an InterpolatedState have them as they are now, with the boons that are taken. */
  rules: Ruleset;
  readonly rulesWith: (takenBy: ArrayLike<number>) => Ruleset;
  readonly seats: number;
  readonly declaration: WorldDeclaration;
  readonly schema: SnapshotSchema;
}

/** Copies only the MatchSetup fields from a larger object, such as a World. */
export const setupIn = ({
  settings,
  mode,
  rulesWith,
  seats,
  declaration,
  schema,
}: MatchSetup): MatchSetup => ({
  settings,
  mode,
  rules: rulesWith([]),
  rulesWith,
  seats,
  declaration,
  schema,
});
