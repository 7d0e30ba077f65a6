import { hasLargeRegister, registerSlots, setupOf } from '../../shared/modes/registry.ts';
import { EMPTY_START, type MigrationState } from '../../shared/netcode/migration/migration-state.ts';
import type { Input } from '../../shared/protocol/commands.ts';
import type { SavedMatch } from '../../shared/protocol/lineup.ts';
import type { RoomState } from '../../shared/protocol/room-state.ts';
import type { Save } from '../../shared/records/save.ts';
import { restoreState, storeState } from '../../shared/records/stored-state.ts';
import { REGISTER_SLOTS } from '../../shared/rules/scale.ts';
import type { Intent } from '../address.ts';
import { findAutosave, migrationStateOf } from '../records/autosaves.ts';
import type { Library } from '../records/library.ts';
import { now } from './links/timer.ts';
import type { Kept, Match } from './match.ts';
import { isOffline } from './offline-room.ts';
import type { InRoom } from './session-state.ts';
import { storedMatchOf, storeMatch } from './stored-seats.ts';

/** For each 256 units: a larger match takes longer to store. */
const STORE_EVERY_MS = 5000;

/** Keeps this tab's seat and match in storage, for a reload, and finds what it has of a match that it enters. */
export class MatchStore {
  private dueAt = 0;
  /** The save that this tab has opened a lobby for. */
  private opened: { saved: SavedMatch; state: MigrationState<Input> } | null = null;

  constructor(private readonly library: Library) {}

  get isDue(): boolean {
    return now() > this.dueAt;
  }

  /** Returns what to ask the server for. */
  open(save: Save): Intent {
    const { settings, state, matchId, players, bots, savedBy } = save;
    const saved = { matchId, players, bots, playTick: state.match.tick - state.match.pausedTicks };
    this.opened = { saved, state: migrationStateOf(save) };
    return { type: 'host', settings, resume: { saved, seat: savedBy ?? 0 } };
  }

  /** The World that a room's save holds. Only the tab that opened it has that, through a reload too. */
  openedFor({ saved, code, settings }: RoomState): MigrationState<Input> | null {
    if (!saved) return null;
    const stored = this.opened ? null : storedMatchOf(code);
    const state =
      stored?.began === 0 && stored.state && restoreState(setupOf(settings).declaration, stored.state);
    if (state) this.opened = { saved, state };
    const { opened } = this;
    return opened?.saved.matchId === saved.matchId && opened.saved.playTick === saved.playTick
      ? opened.state
      : null;
  }

  /** `released` says that this page no longer holds the seat, which the server may not have heard yet. */
  save({ room, admission }: InRoom, match: Match | null, released: boolean): void {
    if (isOffline(room)) return;
    const state = match ? match.migrationState : this.openedFor(room);
    this.dueAt = now() + (STORE_EVERY_MS * registerSlots(room.settings)) / REGISTER_SLOTS;
    storeMatch({
      seat: { code: room.code, token: admission.token, released },
      ticket: room.ticket,
      began: room.began,
      state: state && storeState((match?.setup ?? setupOf(room.settings)).declaration, state),
    });
  }

  /** What this tab holds of a match that it is just entering. */
  load(room: RoomState, sawItBegin: boolean): Kept {
    if (sawItBegin && room.epoch === room.began)
      return { state: room.saved ? this.openedFor(room) : EMPTY_START };
    const stored = storedMatchOf(room.code);
    const state =
      stored?.began === room.began &&
      stored.state &&
      restoreState(setupOf(room.settings).declaration, stored.state);
    return { state: state || null, autosave: this.loadAutosave(room) };
  }

  private async loadAutosave(room: RoomState): Promise<MigrationState<Input> | null> {
    const autosave = await findAutosave(this.library, ({ matchId }) => matchId === room.matchId);
    if (autosave) return migrationStateOf(autosave.save);
    // A large match's checkpoint takes a while to come. Until then, a new match is better than none.
    return room.saved ? this.openedFor(room) : hasLargeRegister(room.settings) ? EMPTY_START : null;
  }
}
