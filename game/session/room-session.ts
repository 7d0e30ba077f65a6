import { batch, computed, signal } from '@preact/signals';
import { readRoomCode } from '../../shared/protocol/room-code.ts';
import type { JoinReply, LobbyError } from '../../shared/protocol/room-events.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import { isStarted, type RoomState } from '../../shared/protocol/room-state.ts';
import { isSpectator, TICK_MS } from '../../shared/rules/scale.ts';
import type { SettingsChange } from '../../shared/rules/settings.ts';
import { randomWord, type Address, type Intent } from '../address.ts';
import { findAutosave, type Autosave } from '../records/autosaves.ts';
import { Library } from '../records/library.ts';
import { changeSettings, settings } from '../settings.ts';
import { Capacity } from './capacity.ts';
import { Departure } from './departure.ts';
import type { SessionErrorName } from './errors.ts';
import type { Transport } from './links/dial.ts';
import type { Route } from './links/route.ts';
import { ServerSocket } from './links/server-socket.ts';
import { StatusReporter } from './links/status-reporter.ts';
import { now, onTimer } from './links/timer.ts';
import { MatchStore } from './match-store.ts';
import { Match, type MatchEnvironment } from './match.ts';
import { isOffline, isSolo, offlineAdmission } from './offline-room.ts';
import { Outbox, type Pending, type PlayerRequest } from './outbox.ts';
import { PageLifecycle } from './page-lifecycle.ts';
import { roomNews } from './room-news.ts';
import {
  intentOf,
  isInRoom,
  isSameMatch,
  transition,
  type InRoom,
  type SessionEvent,
  type SessionState,
} from './session-state.ts';
import { forgetTicket, seatsIn, storedMatchOf } from './stored-seats.ts';
import { TerrainCache } from './terrain-cache.ts';

const CHAT_LINES_KEPT = 50;
const IDLE_PING_MS = 1500;
/** How long a match that skips the lobby waits for the server. */
const START_OFFLINE_MS = 1500;

/**
 * Joins a room, reconnects after a lost socket, and leaves. `transition` decides what each event leads to. This class
 * owns what the states need: the socket, the timer and the Match.
 */
export class RoomSession {
  readonly state = signal<SessionState>({ phase: 'idle' });
  /** In the phases `loading` and `playing`. */
  readonly match = signal<Match | null>(null);
  /** Why this player's last request changed nothing. The next request clears it. */
  readonly lobbyError = signal<LobbyError | 'tooFast' | null>(null);
  /** For the owner. Null if the server cannot tell. */
  readonly password = signal<string | null>('');
  /** The lobby's chat. A line with no name is news of the room. */
  readonly said = signal<{ name: string | null; text: string }[]>([]);
  readonly outbox = new Outbox(({ name, request }, onAnswer) =>
    this.usableSocket?.send(name, request, (reply) => {
      if (reply?.error === 'rateLimited') this.lobbyError.value = 'tooFast';
      // A request that waited behind a refused join has not reached the room.
      if (!reply?.error || this.usableSocket) onAnswer();
    }),
  );
  onNews: ((text: string) => void) | null = null;

  // Parts of the state, for components that need no more.
  readonly intent = computed(() => intentOf(this.state.value));
  readonly room = computed(() => this.inRoom?.room ?? null);
  readonly admission = computed(() => this.inRoom?.admission ?? null);
  readonly outage = computed(() => this.inRoom?.server.outage ?? null);
  readonly isWarned = computed(() => this.inRoom?.server.isWarned ?? false);

  /** Shared with the lobby's map, so that a match starts on the terrain that its lobby has already made. */
  readonly terrains = new TerrainCache();
  readonly capacity = new Capacity();
  readonly library = new Library();

  private page = randomWord();
  private formerPage?: number;
  private readonly lifecycle = new PageLifecycle(() => this.followLifecycle());
  private connection: { socket: ServerSocket; stopTimer: () => void } | null = null;
  private readonly matchStore = new MatchStore(this.library);
  private departures: Departure[] = [];
  private startOfflineAt = Infinity;
  private readonly reporter = new StatusReporter();

  constructor(readonly address: Address) {
    addEventListener('pagehide', () => {
      this.store(true);
      this.dispatch({ type: 'unload' });
    });
    addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
    if (address.intent && !address.linkError) this.begin(address.intent);
  }

  begin(intent: Intent, insists = false): void {
    const code = intent.type === 'join' && readRoomCode(intent.code);
    for (const departure of this.departures) if (departure.rejoin.code === code) departure.cancel();
    this.departures = this.departures.filter(({ isOver }) => !isOver);
    this.outbox.clear();
    this.said.value = [];
    this.startOfflineAt = now() + START_OFFLINE_MS;
    this.dispatch({ type: 'begin', intent, insists });
  }

  /** Opens the lobby of a save. */
  resume({ save, isFallback }: Pick<Autosave, 'save' | 'isFallback'>): void {
    if (this.inRoom) this.leave();
    this.begin(this.matchStore.open(save));
    if (isFallback) this.tell('The newest autosave could not be read, so this is the one before it.');
  }

  /** Whether this tab has what it takes to start a room's match. */
  canStart(room: RoomState): boolean {
    return !room.saved || this.matchStore.openedFor(room) !== null;
  }

  /** Gives the seat up, and goes back to the title. */
  leave(): void {
    const { inRoom, connection } = this;
    if (inRoom && connection && !isOffline(inRoom.room)) {
      this.store(true);
      forgetTicket();
      connection.stopTimer();
      this.connection = null;
      this.departures.push(
        new Departure(
          connection.socket,
          this.joinRequest({
            type: 'join',
            code: inRoom.room.code,
            watch: isSpectator(inRoom.admission.seat),
          }),
          inRoom.server.isSeated,
        ),
      );
    }
    this.dispatch({ type: 'leave' });
  }

  /** Asks the server for a change. It is pending in the outbox until the server has answered. */
  send<Name extends PlayerRequest>(name: Name, request: Requests[Name]): void {
    this.lobbyError.value = null;
    this.outbox.add({ name, request, madeAt: now() } as Pending);
  }

  /** With the people in `seats`. A lone player needs no server: the new match gets a new room when that is back. */
  rematch(seats: number[]): void {
    const room = this.room.peek();
    if (this.usableSocket || !room || !isSolo(room)) this.send('rematch', { seats });
    else this.begin({ type: 'host', settings: room.settings, start: { bots: room.bots } });
  }

  backToLobby(): void {
    const room = this.room.peek();
    if (this.usableSocket || !room || !isSolo(room)) this.send('endMatch', {});
    else this.begin({ type: 'host', settings: room.settings });
  }

  /** Goes to the lobby with other settings. A lone player who has no server starts at once. */
  playNext(change: SettingsChange): void {
    const room = this.room.peek();
    if (room && isSolo(room) && !this.usableSocket) {
      const settings = { ...room.settings, ...change };
      // A saved match may have brought its own map.
      delete settings.layout;
      return this.begin({ type: 'host', settings, start: { bots: room.bots } });
    }
    this.send('endMatch', {});
    this.send('configure', { settings: change });
  }

  rename(name: string): void {
    changeSettings({ name });
    this.send('rename', { name });
  }

  /** How the socket reaches the server. Null while it does not. */
  get transport(): Transport | null {
    return this.usableSocket?.transport ?? null;
  }

  private get name(): string {
    return this.address.name || settings.value.name;
  }

  private get inRoom(): InRoom | null {
    const state = this.state.value;
    return isInRoom(state) ? state : null;
  }

  private get usableSocket(): ServerSocket | undefined {
    const state = this.state.peek();
    return 'server' in state && state.server.isSeated && !state.server.outage
      ? this.connection?.socket
      : undefined;
  }

  private dispatch(event: SessionEvent): void {
    const before = this.state.peek();
    const state = transition(before, event);
    if (state === before) return;
    batch(() => {
      if (event.type === 'begin' || !('server' in state)) this.disconnect(event);
      this.state.value = state;
      if (state.phase === 'connecting') this.connection ??= this.connect();
      if (!isInRoom(state)) return;
      if (event.type === 'admitted' || event.type === 'room' || event.type === 'startedOffline')
        this.followRoom(state, before);
      if (event.type === 'admitted') this.reporter.reset();
      if (event.type === 'admitted' || event.type === 'recovered')
        for (const subject of this.outbox.resend())
          this.tell(
            `The connection dropped before ${subject} was confirmed. Ask again if it has not happened.`,
          );
    });
  }

  private connect(): RoomSession['connection'] {
    const fatal = (error: SessionErrorName): void => this.dispatch({ type: 'fatal', error });
    const routeTo = (seat: number): Route | undefined => this.match.peek()?.role.routes.get(seat);
    const socket = new ServerSocket({
      needsSeat: () => this.enter(),
      disconnected: () => this.dispatch({ type: 'disconnected' }),
      recovered: () => this.dispatch({ type: 'recovered' }),
      failed: (reason, failures) => {
        this.startOffline(true);
        this.dispatch({ type: 'dialFailed', reason, failures });
      },
      connectionError: (reason) =>
        reason === 'restarting' ? this.dispatch({ type: 'restartWarning' }) : fatal(reason),
      room: (room, seat) => this.dispatch({ type: 'room', room, seat }),
      signal: (signal) => routeTo(signal.seat)?.receiveSignal(signal),
      datagram: (frame) => routeTo(frame[0])?.receiveRelayed(frame.subarray(1)),
      replaced: () => fatal('replaced'),
      closed: () => fatal('closed'),
      kicked: () => {
        fatal('kicked');
        forgetTicket();
      },
      lobbyError: (reason) => (this.lobbyError.value = reason),
      claimDeferred: () => this.match.peek()?.onClaimDeferred(),
      ping: (answer) => answer({ hearsMaster: this.match.peek()?.hearsMaster ?? false }),
      password: (text) => (this.password.value = text),
      said: (line) => this.addLine(line),
    });
    const stopTimer = onTimer(TICK_MS, () => {
      socket.poll();
      this.match.peek()?.poll();
      this.outbox.poll(now());
      // A running match notices silence by itself.
      if (this.match.peek()?.isOver !== false) socket.check(IDLE_PING_MS);
      if (this.usableSocket) this.reporter.report(this.usableSocket, this.match.peek());
      this.followLifecycle();
      if (now() > this.startOfflineAt) this.startOffline();
      if (this.matchStore.isDue) this.store(false);
    });
    return { socket, stopTimer };
  }

  /** Stops playing here. The server is told to keep the seat, unless that has gone. */
  private disconnect(event: SessionEvent): void {
    const hasLostSeat =
      event.type === 'leave' || ('error' in event && (event.error === 'kicked' || event.error === 'closed'));
    if (this.inRoom && !hasLostSeat) this.usableSocket?.send('unload', {});
    this.closeSocket();
    this.match.peek()?.close(hasLostSeat);
    this.match.value = null;
  }

  private closeSocket(): void {
    this.connection?.stopTimer();
    this.connection?.socket.close();
    this.connection = null;
  }

  /**
   * A master whose page is about to be stopped hands the match over as if it had reloaded: it says that it has gone,
   * and rejoins as a new page when it wakes.
   */
  private followLifecycle(): void {
    const match = this.match.peek();
    if (!match) return;
    if (!this.lifecycle.isStopping) {
      this.connection ??= this.connect();
    } else if (this.usableSocket && match.canHandOver) {
      this.store(true);
      this.usableSocket.send('unload', {});
      this.closeSocket();
      this.dispatch({ type: 'disconnected' });
      [this.formerPage, this.page] = [this.page, randomWord()];
      match.update(match.room);
    }
  }

  /** Asks for a seat, on each new socket. */
  private enter(): void {
    const { page, name } = this;
    const [intent, socket] = [this.intent.peek(), this.connection?.socket];
    const answer = (reply: JoinReply): void => {
      if (!('error' in reply)) return this.dispatch({ type: 'admitted', admission: reply });
      const refuse = (): void => this.dispatch({ type: 'joinError', error: reply.error });
      this.startOffline();
      const isGone = reply.error === 'closed' || reply.error === 'unknown';
      if (isGone && !this.inRoom && intent?.type === 'join' && !intent.watch)
        void this.reopen(intent, refuse);
      else refuse();
    };
    if (intent?.type === 'host') {
      const { settings, isDedicated, start, resume } = intent;
      socket?.enter('host', { name, page, settings, isDedicated, start, resume }, answer);
    }
    if (intent?.type === 'join') socket?.enter('join', this.joinRequest(intent), answer);
  }

  /**
   * For the link of a room that has gone, and whose match this browser has an autosave of. Its ticket brings the room
   * back under the same code, so that friends find their seats too. Failing that, the autosave gets a new lobby.
   */
  private async reopen(intent: Extract<Intent, { type: 'join' }>, refuse: () => void): Promise<void> {
    const autosave = await findAutosave(this.library, ({ room }) => room?.code === readRoomCode(intent.code));
    const ticket = autosave?.entry.room?.ticket;
    if (this.intent.peek() !== intent) return;
    if (!autosave) refuse();
    else if (ticket && !intent.ticket) this.begin({ ...intent, ticket });
    else {
      this.resume(autosave);
      this.tell('That room has closed. This is a new one, with your autosave, so friends need its link.');
    }
  }

  private joinRequest({
    code: typed,
    password = '',
    watch,
    isAnother,
    ticket: autosaved,
  }: Extract<Intent, { type: 'join' }>): Requests['join'] {
    const { page, formerPage, name, inRoom } = this;
    const [state, code] = [this.state.peek(), readRoomCode(typed) ?? ''];
    const seats = inRoom
      ? [{ token: inRoom.admission.token, insist: false }]
      : seatsIn(code, state.phase === 'connecting' && state.insists);
    const ticket = inRoom?.room.ticket ?? autosaved ?? storedMatchOf(code)?.ticket ?? null;
    return { name, page, formerPage, code, seats, ticket, password, watch, isAnother };
  }

  /** Stops waiting for the server, if the player asked for a match that needs none. */
  private startOffline(isUnreachable = false): void {
    const state = this.state.peek();
    if (state.phase !== 'connecting' || state.intent.type !== 'host') return;
    const admission = offlineAdmission(state.intent, isUnreachable, { name: this.name, page: this.page });
    if (admission) this.dispatch({ type: 'startedOffline', admission });
  }

  /** Starts, updates or ends the Match, as the room now stands. */
  private followRoom(state: InRoom, before: SessionState): void {
    const { room, admission } = state;
    const match = this.match.peek();
    if (isInRoom(before) && before.room.began !== room.began) this.outbox.onNewMatch();
    for (const text of isInRoom(before) ? roomNews(before.room, room, admission.seat) : []) this.tell(text);
    if (match && isInRoom(before) && isSameMatch(before, state)) {
      match.update(room);
    } else {
      const sawItBegin = isInRoom(before) || intentOf(before)?.type === 'host';
      match?.close();
      this.match.value = isStarted(room)
        ? new Match(this.environment(), room, admission.seat, this.matchStore.load(room, sawItBegin))
        : null;
    }
    this.store(false);
  }

  private tell(text: string): void {
    this.addLine({ name: null, text });
    this.onNews?.(text);
  }

  private addLine(line: RoomSession['said']['value'][number]): void {
    this.said.value = [...this.said.value, line].slice(-CHAT_LINES_KEPT);
  }

  private store(released: boolean): void {
    if (this.inRoom) this.matchStore.save(this.inRoom, this.match.peek(), released);
  }

  private environment(): MatchEnvironment {
    const { admission } = this;
    const isOpen = (): boolean => this.usableSocket?.isInDoubt === false;
    const isDegraded = (): boolean => this.usableSocket?.isDegraded === true;
    const page = (): number => this.page;
    return {
      get page() {
        return page();
      },
      onlyRoute: this.address.route,
      terrains: this.terrains,
      capacity: this.capacity,
      library: this.library,
      get isOpen() {
        return isOpen();
      },
      get isDegraded() {
        return isDegraded();
      },
      get iceServers() {
        return admission.peek()?.iceServers ?? [];
      },
      relay: (seat, datagram) => this.usableSocket?.relay(seat, datagram),
      signal: (signal) => this.usableSocket?.send('signal', signal),
      claim: (request) => this.lifecycle.isStopping || this.usableSocket?.send('claim', request),
      checkSocket: () => this.connection?.socket.check(),
      firstSnapshot: () => this.dispatch({ type: 'firstSnapshot' }),
      masterFailed: () => this.dispatch({ type: 'fatal', error: 'masterFailed' }),
    };
  }
}
