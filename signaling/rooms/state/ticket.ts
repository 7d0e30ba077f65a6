import * as v from 'valibot';
import { SAVED_MATCH } from '../../../shared/protocol/lineup.ts';
import { SETTINGS } from '../../../shared/protocol/room-requests.ts';

const OCCUPANT = v.object({
  seat: v.number(),
  holder: v.string(),
  name: v.string(),
  kilt: v.number(),
  page: v.number(),
  ready: v.optional(v.boolean(), false),
  rematchWith: v.optional(v.array(v.number())),
});

/**
 * A ticket as it is signed. Players store it and may present one from before an upgrade, so keys are never renamed,
 * and a new field needs a default.
 */
export const STORED_TICKET = v.object({
  /** Distinguishes this room from a later one with the same code. */
  id: v.string(),
  code: v.string(),
  settings: SETTINGS,
  /** Until the host chooses a snapshot rate, it is the mode's default. */
  isRateChosen: v.optional(v.boolean(), false),
  isDedicated: v.optional(v.boolean(), false),
  epoch: v.number(),
  began: v.number(),
  bots: v.array(v.number()),
  isPublic: v.boolean(),
  /** It has been unlisted since it left the lobby, so strangers may still be in it. */
  wasPublic: v.optional(v.boolean(), false),
  /** Whether others may sell what they did not build. Null until the owner chooses. */
  sellingChoice: v.optional(v.nullable(v.boolean()), null),
  /** An HMAC of the password, so only the server can check a guess. Empty if there is no password. */
  lock: v.string(),
  /** The holders of the most recently kicked seats. */
  kicked: v.array(v.string()),
  master: v.object({ seat: v.number(), page: v.number() }),
  /** The owner's holder. Without it, the master is the owner. */
  ownerHolder: v.optional(v.string(), ''),
  /** The holders who most recently lost their seats by being away. Each may return once without the password, until it changes. */
  lapsed: v.optional(v.array(v.string()), []),
  saved: v.optional(v.nullable(SAVED_MATCH), null),
  members: v.array(OCCUPANT),
  watchers: v.optional(v.array(OCCUPANT), []),
  issuedAt: v.number(),
});
export type StoredTicket = v.InferOutput<typeof STORED_TICKET>;
export type TicketOccupant = v.InferOutput<typeof OCCUPANT>;

/** All that the server needs to restore a room after a restart, or on another node. */
export interface Ticket extends Omit<StoredTicket, 'lock' | 'watchers'> {
  passwordHash: string;
  spectators: TicketOccupant[];
}

export const fromStored = ({ lock, watchers, ...rest }: StoredTicket): Ticket => ({
  ...rest,
  passwordHash: lock,
  spectators: watchers,
});

export const toStored = ({ passwordHash, spectators, ...rest }: Ticket): StoredTicket => ({
  ...rest,
  lock: passwordHash,
  watchers: spectators,
});

/** The part of a ticket that describes the room itself, without its occupants. */
export type RoomData = Omit<Ticket, 'members' | 'spectators' | 'issuedAt'>;

export function pickRoomData(from: RoomData): RoomData {
  const { id, code, settings, isRateChosen, isDedicated, epoch, began, master, saved } = from;
  const { bots, isPublic, wasPublic, passwordHash, kicked, ownerHolder, lapsed, sellingChoice } = from;
  return {
    id,
    code,
    settings,
    isRateChosen,
    isDedicated,
    epoch,
    began,
    master,
    bots,
    isPublic,
    wasPublic,
    passwordHash,
    kicked,
    ownerHolder,
    lapsed,
    sellingChoice,
    saved,
  };
}
