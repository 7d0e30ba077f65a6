import * as v from 'valibot';
import { SETTINGS } from '../../shared/protocol/room-requests.ts';

const SEATED = v.object({
  seat: v.number(),
  holder: v.string(),
  name: v.string(),
  kilt: v.number(),
  page: v.number(),
});

/**
 * What the server must know of a room to register it again. Players carry it, sealed, and may bring one from before
 * an upgrade, so a field that is added has a default.
 */
export const TICKET = v.object({
  /** Tells this room from a later one with the same code. */
  id: v.string(),
  code: v.string(),
  settings: SETTINGS,
  /** Until it is, the rate follows the mode. */
  isRateChosen: v.optional(v.boolean(), false),
  isDedicated: v.optional(v.boolean(), false),
  epoch: v.number(),
  began: v.number(),
  bots: v.array(v.number()),
  isPublic: v.boolean(),
  /** The password's signature, which only the server can check a guess against. Empty if there is none. */
  lock: v.string(),
  /** The holders of the last few seats that the host took away. */
  kicked: v.array(v.string()),
  master: v.object({ seat: v.number(), page: v.number() }),
  members: v.array(SEATED),
  watchers: v.optional(v.array(SEATED), []),
  issuedAt: v.number(),
});
export type Ticket = v.InferOutput<typeof TICKET>;

/** What a ticket says of the room itself. */
export type Terms = Omit<Ticket, 'members' | 'watchers' | 'issuedAt'>;

export function termsOf(from: Terms): Terms {
  const {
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
    lock,
    kicked,
  } = from;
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
    lock,
    kicked,
  };
}
