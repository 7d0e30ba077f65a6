import { hasLargeRegister, registerSlots, setupOf } from '../../shared/modes/registry.ts';
import { EMPTY_START, type MigrationState } from '../../shared/netcode/migration/migration-state.ts';
import type { Input } from '../../shared/protocol/commands.ts';
import type { RoomState } from '../../shared/protocol/room-state.ts';
import { restoreState, storeState } from '../../shared/records/stored-state.ts';
import { REGISTER_SLOTS } from '../../shared/rules/scale.ts';
import { now } from './links/timer.ts';
import type { Match } from './match.ts';
import { isOffline } from './offline-room.ts';
import type { InRoom } from './session-state.ts';
import { storedMatchOf, storeMatch } from './stored-seats.ts';

/** For each 256 units: a larger match takes longer to store. */
const STORE_EVERY_MS = 5000;

/** Keeps this tab's seat and match in storage, for a reload. */
export class MatchStore {
  private dueAt = 0;

  get isDue(): boolean {
    return now() > this.dueAt;
  }

  /** `released` says that this page no longer holds the seat, which the server may not have heard yet. */
  save({ room, admission }: InRoom, match: Match | null, released: boolean): void {
    if (isOffline(room)) return;
    const state = match?.migrationState;
    this.dueAt = now() + (STORE_EVERY_MS * registerSlots(room.settings)) / REGISTER_SLOTS;
    storeMatch({
      seat: { code: room.code, token: admission.token, released },
      ticket: room.ticket,
      began: room.began,
      state: match && state ? storeState(match.setup.declaration, state) : null,
    });
  }

  /** What this tab holds of a match that it is just entering. */
  load(room: RoomState, sawItBegin: boolean): MigrationState<Input> | null {
    if (sawItBegin && room.epoch === room.began) return EMPTY_START;
    const stored = storedMatchOf(room.code);
    // A large match's checkpoint takes a while to come. Until then, a new match is better than none.
    return (
      (stored?.began === room.began &&
        stored.state &&
        restoreState(setupOf(room.settings).declaration, stored.state)) ||
      (hasLargeRegister(room.settings) ? EMPTY_START : null)
    );
  }
}
