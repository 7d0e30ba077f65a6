import { u16, u32, u8 } from '../../netcode/codec/columns.ts';
import { sent } from '../../netcode/replication/schema.ts';
import { ABILITY_NAMES } from '../../rules/abilities.ts';
import { hasSeat, presentMask, sideOf } from '../../rules/match.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
import { MAX_SEATS } from '../../rules/scale.ts';
import { CHIEFTAIN_COLUMNS } from '../../state/columns.ts';
import type { ModeSnapshot, Snapshot } from '../../state/snapshot.ts';
import type { ModeState, WorldState } from '../../state/world-state.ts';
import { CAMP_COUNT, chieftainSlot, MAX_FOLLOWERS, skirmishRules } from './rules.ts';

/** Each seat's band. Its ticks are ticks of play. */
const BAND_COLUMNS = {
  ...CHIEFTAIN_COLUMNS,
  /** How many followers he has earned, alive or not. */
  strength: u8(MAX_FOLLOWERS),
  /** How long he has held the ring since it last scored for him. */
  heldTicks: u16(),
  points: sent(u16()),
  felled: sent(u16()),
  fell: sent(u16()),
  cleared: sent(u16()),
};

export const SKIRMISH_STATE = {
  match: {},
  tables: {
    bands: { columns: BAND_COLUMNS, rows: MAX_SEATS },
    /** Zero while a camp has monsters. */
    camps: { columns: { returnTick: sent(u32()) }, rows: CAMP_COUNT },
  },
} satisfies ModeState;

type SkirmishSnapshot = ModeSnapshot<typeof SKIRMISH_STATE>;

/** A seat's status and statistics. Its ticks are ticks of play. */
export interface Standing {
  /** The Chieftain's slot, or -1 while he is dead, until `returnTick`. */
  chieftain: number;
  returnTick: number;
  /** By `AbilityKind`: when each can next be used. */
  readyTicks: number[];
  cryUntilTick: number;
  /** Chieftains that this band has killed, times that its own has died, and camps that it has cleared. */
  felled: number;
  fell: number;
  cleared: number;
  /** No person is in the seat now. */
  isBot: boolean;
}

/** The slot of a seat's Chieftain, or -1 while he is dead. */
export const chieftainOf = ({ units }: Pick<Snapshot | WorldState, 'units'>, seat: number): number =>
  seat < MAX_SEATS && units.alive[chieftainSlot(seat)] ? chieftainSlot(seat) : -1;

export function standingOf(snapshot: Snapshot, seat: number): Standing {
  const { match, bands } = snapshot as SkirmishSnapshot;
  const field = (name: keyof typeof bands): number => bands[name][seat] ?? 0;
  return {
    chieftain: chieftainOf(snapshot, seat),
    returnTick: field('returnTick'),
    readyTicks: ABILITY_NAMES.map((name) => field(`${name}Tick`)),
    cryUntilTick: field('cryUntilTick'),
    felled: field('felled'),
    fell: field('fell'),
    cleared: field('cleared'),
    isBot: !hasSeat(presentMask(match), seat),
  };
}

export function scoreOf(snapshot: Snapshot, side: number): number {
  let score = 0;
  for (let seat = 0; seat < MAX_SEATS; seat++)
    if (sideOf(seat) === side) score += (snapshot as SkirmishSnapshot).bands.points[seat];
  return score;
}

/**
 * For an index into `terrain.camps`: whether the camp has monsters and, if not, the tick of play at which they respawn.
 */
export function campOf(snapshot: Snapshot, camp: number): { isOccupied: boolean; returnTick: number } {
  const returnTick = (snapshot as SkirmishSnapshot).camps.returnTick[camp];
  return { isOccupied: returnTick === 0, returnTick };
}

/** The first seat of the side that holds the ring now, or -1. `metresTo` gives a unit's distance from the ring. */
export function ringHolder(
  state: Pick<Snapshot | WorldState, 'units'>,
  rules: Ruleset,
  metresTo: (slot: number) => number,
): number {
  const near = [...Array(MAX_SEATS).keys()].filter(
    (seat) =>
      chieftainOf(state, seat) >= 0 && metresTo(chieftainSlot(seat)) < skirmishRules(rules).hold.metres,
  );
  return near.length > 0 && near.every((seat) => sideOf(seat) === sideOf(near[0])) ? near[0] : -1;
}
