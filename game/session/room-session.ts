import { signal } from '@preact/signals';
import { registerSlots, setupOf } from '../../shared/modes/registry.ts';
import { EMPTY_START, type MigrationState } from '../../shared/netcode/migration/migration-state.ts';
import type { Input } from '../../shared/protocol/commands.ts';
import { readRoomCode } from '../../shared/protocol/room-code.ts';
import type { Admission, JoinReply, LobbyError } from '../../shared/protocol/room-events.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import { isStarted, type RoomState } from '../../shared/protocol/room-state.ts';
import { restoreState, storeState } from '../../shared/records/stored-state.ts';
import { isSpectator, REGISTER_SLOTS, TICK_MS } from '../../shared/rules/scale.ts';
import { ownAddress, randomWord, type Address, type Intent } from '../address.ts';
import { changeSettings, settings } from '../settings.ts';
import type { SessionErrorName } from './errors.ts';
import { ServerSocket } from './links/server-socket.ts';
import { now, onTimer } from './links/timer.ts';
import { Match, type MatchEnvironment } from './match.ts';
import { forgetSeat, forgetTicket, seatsIn, storedMatchOf, storeMatch } from './stored-seats.ts';

/** For each 256 units: a larger match takes longer to store. */
const STORE_EVERY_MS = 5000;
const CHAT_LINES_KEPT = 50;
/** So many dials fail before a newcomer is told. */
const PATIENCE = 3;

/** What this tab holds of a match that it is just entering. */
function migrationStateFor(room: RoomState, sawItBegin: boolean): MigrationState<Input> | null {
  if (sawItBegin && room.epoch === room.began) return EMPTY_START;
  const stored = storedMatchOf(room.code);
  // A large battle's checkpoint takes a while to come. Until then, a new battle is better than none.
  return (
    (stored?.began === room.began &&
      stored.state &&
      restoreState(setupOf(room.settings).declaration, stored.state)) ||
    (registerSlots(room.settings) > REGISTER_SLOTS ? EMPTY_START : null)
  );
}

/** This page's stay in one room: getting in, staying in through any loss of the server, and leaving. */
export class RoomSession {
  readonly intent = signal<Intent | null>(null);
  readonly admission = signal<Admission | null>(null);
  readonly room = signal<RoomState | null>(null);
  readonly match = signal<Match | null>(null);
  readonly error = signal<SessionErrorName | null>(null);
  /** Why the server is of no use just now. A match on WebRTC goes on all the same. */
  readonly outage = signal<SessionErrorName | null>(null);
  /** The server has said that it is about to restart. */
  readonly isWarned = signal(false);
  /** Why this player's last request changed nothing. The next request clears it. */
  readonly lobbyError = signal<LobbyError | null>(null);
  /** The lobby's chat. */
  readonly said = signal<{ name: string; text: string }[]>([]);

  private readonly page = randomWord();
  private socket: ServerSocket | null = null;
  private stopTimer: (() => void) | null = null;
  private insists = false;
  private storeAt = 0;
  private toldRoute: Requests['route']['route'] = 'lobby';

  constructor(readonly address: Address) {
    addEventListener('pagehide', () => {
      this.store(true);
      this.disconnect();
    });
    addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
    if (address.intent && !address.linkError) this.begin(address.intent);
  }

  begin(intent: Intent, insist = false): void {
    this.disconnect();
    this.intent.value = intent;
    this.insists = insist;
    this.said.value = [];
    if (intent.type === 'join' && readRoomCode(intent.code) === null) return this.disconnect('unknown');
    this.socket = new ServerSocket({
      connected: () => this.enter(),
      disconnected: () => {
        this.outage.value = this.isWarned.value ? 'restarting' : 'unreachable';
        this.isWarned.value = false;
      },
      connectionError: (reason) =>
        reason === 'restarting' ? (this.isWarned.value = true) : this.disconnect(reason),
      recovered: () => this.outage.value === 'unreachable' && (this.outage.value = null),
      failed: (reason, failures) => {
        const isPassing = reason === 'unreachable' || reason === 'restarting';
        // A server that said that it would restart is still restarting while it cannot be reached.
        if (isPassing && this.outage.value === 'restarting') return;
        if (this.match.value?.shown.value) this.outage.value = reason;
        else if (!isPassing) this.disconnect(reason);
        else if (failures >= PATIENCE && !this.room.value) this.error.value = reason;
      },
      room: (room, seat) => this.follow(room, seat),
      signal: (signal) => this.match.value?.role.routes.get(signal.seat)?.receiveSignal(signal),
      datagram: (frame) => this.match.value?.role.routes.get(frame[0])?.receiveRelayed(frame.subarray(1)),
      replaced: () => this.disconnect('replaced'),
      kicked: () => {
        this.disconnect('kicked');
        forgetTicket();
      },
      closed: () => this.disconnect('closed'),
      lobbyError: (reason) => (this.lobbyError.value = reason),
      said: (socket) => (this.said.value = [...this.said.value, socket].slice(-CHAT_LINES_KEPT)),
    });
    this.stopTimer = onTimer(TICK_MS, () => {
      this.socket?.poll();
      this.match.value?.poll();
      this.reportRoute();
      if (now() > this.storeAt) this.store(false);
    });
  }

  send<Name extends keyof Requests>(name: Name, request: Requests[Name]): void {
    this.lobbyError.value = null;
    if (!this.outage.value) this.socket?.send(name, request);
  }

  rename(name: string): void {
    changeSettings({ name });
    this.send('rename', { name });
  }

  /** Gives the seat up, and goes back to the title. */
  leave(): void {
    const token = this.admission.value?.token;
    if (token) {
      this.send('leave', {});
      forgetSeat(token);
    }
    this.admission.value = null;
    this.disconnect();
    this.intent.value = null;
    history.replaceState(null, '', ownAddress(null, this.address));
  }

  /** Stops playing here, and keeps the seat. */
  private disconnect(error: SessionErrorName | null = null): void {
    if (this.admission.value && error !== 'kicked' && error !== 'closed') this.send('unload', {});
    this.stopTimer?.();
    this.socket?.close();
    this.match.value?.close();
    this.socket = this.stopTimer = null;
    this.match.value = this.room.value = this.admission.value = this.outage.value = null;
    this.isWarned.value = false;
    this.error.value = error;
  }

  private enter(): void {
    const { page, socket } = this;
    const intent = this.intent.value;
    const name = this.address.name || settings.value.name;
    const answer = (entry: JoinReply): void =>
      'error' in entry ? this.onJoinError(entry.error) : this.onAdmitted(entry);
    if (intent?.type === 'host') {
      const { settings, isDedicated } = intent;
      socket?.enter('host', { name, page, settings, isDedicated }, answer);
    }
    if (intent?.type !== 'join') return;

    const code = readRoomCode(intent.code) ?? '';
    const token = this.admission.value?.token;
    const seats = token ? [{ token, insist: false }] : seatsIn(code, this.insists);
    const ticket = this.room.value?.ticket ?? storedMatchOf(code)?.ticket ?? null;
    const { password = '', watch } = intent;
    socket?.enter('join', { name, page, code, seats, ticket, password, watch }, answer);
  }

  private onJoinError(denial: SessionErrorName): void {
    const isPlaying = !!this.match.value?.shown.value;
    const mayGoOn = isPlaying && !this.room.value?.isDedicated;
    if (mayGoOn && (denial === 'unknown' || denial === 'closed' || denial === 'busy'))
      this.outage.value = denial;
    else this.disconnect(isPlaying && denial === 'seatInUse' ? 'replaced' : denial);
  }

  private onAdmitted(admission: Admission): void {
    const { room, seat } = admission;
    this.admission.value = admission;
    this.intent.value = { type: 'join', code: room.code, watch: isSpectator(seat) };
    this.error.value = this.outage.value = null;
    this.isWarned.value = false;
    this.toldRoute = 'lobby';
    history.replaceState(null, '', ownAddress(room.code, this.address, isSpectator(seat)));
    this.follow(room, seat);
  }

  private follow(room: RoomState, seat: number): void {
    const [before, admission] = [this.room.value, this.admission.value];
    if (!admission || (before && room.epoch < before.epoch)) return;
    if (seat !== admission.seat) this.admission.value = { ...admission, seat };
    this.room.value = room;
    if (this.match.value?.room.began === room.began && this.match.value.seat === seat) {
      this.match.value.update(room);
    } else {
      this.match.value?.close();
      this.match.value = isStarted(room)
        ? new Match(this.environment(), room, seat, migrationStateFor(room, before !== null))
        : null;
    }
    this.store(false);
  }

  private reportRoute(): void {
    const route = this.match.value?.route ?? 'lobby';
    if (route === this.toldRoute || this.outage.value) return;
    this.toldRoute = route;
    this.socket?.send('route', { route });
  }

  private store(released: boolean): void {
    const room = this.room.value;
    const token = this.admission.value?.token;
    if (!room || !token) return;
    this.storeAt = now() + (STORE_EVERY_MS * registerSlots(room.settings)) / REGISTER_SLOTS;
    const state = this.match.value?.migrationState ?? null;
    storeMatch({
      seat: { code: room.code, token, released },

      ticket: room.ticket,
      began: room.began,
      state: state && storeState(setupOf(room.settings).declaration, state),
    });
  }

  private environment(): MatchEnvironment {
    const { admission, outage } = this;
    const isInDoubt = (): boolean => this.socket?.isInDoubt ?? true;
    return {
      page: this.page,
      onlyRoute: this.address.route,
      get isOpen() {
        return !outage.value && !isInDoubt();
      },
      get iceServers() {
        return admission.value?.iceServers ?? [];
      },
      relay: (seat, datagram) => outage.value ?? this.socket?.relay(seat, datagram),
      signal: (signal) => this.send('signal', signal),
      claim: (epoch) => this.send('claim', { epoch }),
      checkSocket: () => this.socket?.check(),
      masterFailed: () => this.disconnect('masterFailed'),
    };
  }
}
