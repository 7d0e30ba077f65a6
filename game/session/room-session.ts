import { signal } from '@preact/signals';
import { EMPTY_START, type MigrationState } from '../../shared/netcode/migration/migration-state.ts';
import { readRoomCode } from '../../shared/protocol/room-code.ts';
import {
  isStarted,
  type Admission,
  type LobbyError,
  type Entry,
  type Requests,
  type RoomState,
} from '../../shared/protocol/room.ts';
import { registerSlots } from '../../shared/rules/match.ts';
import { isSpectator, REGISTER_SLOTS, TICK_MS } from '../../shared/rules/scale.ts';
import { ownAddress, randomWord, type Address, type Errand } from '../address.ts';
import { now, onPulse } from './links/timer.ts';
import { ServerLine, wireVersion } from './links/server-socket.ts';
import { changeSettings, settings } from '../settings.ts';
import { Match, type Venue } from './match.ts';
import { forgetSeat, forgetTicket, keepSeat, keptOf, seatsIn } from './stored-seats.ts';
import type { TroubleName } from './errors.ts';

/** For each 256 units: a larger match takes longer to store. */
const KEEP_EVERY_MS = 5000;
const CHAT_LINES_KEPT = 50;
/** So many dials fail before a newcomer is told. */
const PATIENCE = 3;

/** What this tab holds of a match that it is just entering. */
function migrationStateFor(room: RoomState, sawItBegin: boolean): MigrationState | null {
  if (sawItBegin && room.epoch === room.began) return EMPTY_START;
  const kept = keptOf(room.code, wireVersion);
  // A large battle's checkpoint takes a while to come. Until then, a new battle is better than none.
  return (
    (kept?.began === room.began && kept.legacy) ||
    (registerSlots(room.settings) > REGISTER_SLOTS ? EMPTY_START : null)
  );
}

/** This page's stay in one room: getting in, staying in through any loss of the server, and leaving. */
export class Visit {
  readonly errand = signal<Errand | null>(null);
  readonly admission = signal<Admission | null>(null);
  readonly room = signal<RoomState | null>(null);
  readonly match = signal<Match | null>(null);
  readonly trouble = signal<TroubleName | null>(null);
  /** Why the server is of no use just now. A match on WebRTC goes on all the same. */
  readonly outage = signal<TroubleName | null>(null);
  /** The server has said that it is about to restart. */
  readonly isWarned = signal(false);
  /** Why this player's last request changed nothing. The next request clears it. */
  readonly lobbyError = signal<LobbyError | null>(null);
  /** The lobby's chat. */
  readonly said = signal<{ name: string; text: string }[]>([]);

  private readonly page = randomWord();
  private line: ServerLine | null = null;
  private stopPulse: (() => void) | null = null;
  private insists = false;
  private keepAt = 0;
  private toldRoute: Requests['route']['route'] = 'lobby';

  constructor(readonly address: Address) {
    addEventListener('pagehide', () => {
      this.keep(true);
      this.stepOut();
    });
    addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
    if (address.errand && !address.mistake) this.begin(address.errand);
  }

  begin(errand: Errand, insist = false): void {
    this.stepOut();
    this.errand.value = errand;
    this.insists = insist;
    this.said.value = [];
    if (errand.type === 'join' && readRoomCode(errand.code) === null) return this.stepOut('unknown');
    this.line = new ServerLine({
      connected: () => this.enter(),
      disconnected: () => {
        this.outage.value = this.isWarned.value ? 'restarting' : 'unreachable';
        this.isWarned.value = false;
      },
      connectionError: (reason) =>
        reason === 'restarting' ? (this.isWarned.value = true) : this.stepOut(reason),
      recovered: () => this.outage.value === 'unreachable' && (this.outage.value = null),
      failed: (reason, failures) => {
        const isPassing = reason === 'unreachable' || reason === 'restarting';
        // A server that said that it would restart is still restarting while it cannot be reached.
        if (isPassing && this.outage.value === 'restarting') return;
        if (this.match.value?.shown.value) this.outage.value = reason;
        else if (!isPassing) this.stepOut(reason);
        else if (failures >= PATIENCE && !this.room.value) this.trouble.value = reason;
      },
      room: (room, seat) => this.follow(room, seat),
      signal: (signal) => this.match.value?.role.routes.get(signal.seat)?.receiveSignal(signal),
      datagram: (frame) => this.match.value?.role.routes.get(frame[0])?.receiveRelayed(frame.subarray(1)),
      replaced: () => this.stepOut('replaced'),
      kicked: () => {
        this.stepOut('kicked');
        forgetTicket();
      },
      closed: () => this.stepOut('closed'),
      lobbyError: (reason) => (this.lobbyError.value = reason),
      said: (line) => (this.said.value = [...this.said.value, line].slice(-CHAT_LINES_KEPT)),
    });
    this.stopPulse = onPulse(TICK_MS, () => {
      this.line?.pulse();
      this.match.value?.pulse();
      this.reportRoute();
      if (now() > this.keepAt) this.keep(false);
    });
  }

  tell<Name extends keyof Requests>(name: Name, request: Requests[Name]): void {
    this.lobbyError.value = null;
    if (!this.outage.value) this.line?.tell(name, request);
  }

  rename(name: string): void {
    changeSettings({ name });
    this.tell('rename', { name });
  }

  /** Gives the seat up, and goes back to the title. */
  leave(): void {
    const token = this.admission.value?.token;
    if (token) {
      this.tell('leave', {});
      forgetSeat(token);
    }
    this.admission.value = null;
    this.stepOut();
    this.errand.value = null;
    history.replaceState(null, '', ownAddress(null, this.address));
  }

  /** Stops playing here, and keeps the seat. */
  private stepOut(trouble: TroubleName | null = null): void {
    if (this.admission.value && trouble !== 'kicked' && trouble !== 'closed') this.tell('unload', {});
    this.stopPulse?.();
    this.line?.close();
    this.match.value?.close();
    this.line = this.stopPulse = null;
    this.match.value = this.room.value = this.admission.value = this.outage.value = null;
    this.isWarned.value = false;
    this.trouble.value = trouble;
  }

  private enter(): void {
    const { page, line } = this;
    const errand = this.errand.value;
    const name = this.address.name || settings.value.name;
    const answer = (entry: Entry): void =>
      'denied' in entry ? this.beDenied(entry.denied) : this.beAdmitted(entry);
    if (errand?.type === 'host') {
      const { settings, isDedicated } = errand;
      line?.enter('host', { name, page, settings, isDedicated }, answer);
    }
    if (errand?.type !== 'join') return;

    const code = readRoomCode(errand.code) ?? '';
    const token = this.admission.value?.token;
    const seats = token ? [{ token, insist: false }] : seatsIn(code, this.insists);
    const ticket = this.room.value?.ticket ?? keptOf(code, wireVersion)?.ticket ?? null;
    const { password = '', watch } = errand;
    line?.enter('join', { name, page, code, seats, ticket, password, watch }, answer);
  }

  private beDenied(denial: TroubleName): void {
    const isPlaying = !!this.match.value?.shown.value;
    const mayGoOn = isPlaying && !this.room.value?.isDedicated;
    if (mayGoOn && (denial === 'unknown' || denial === 'closed' || denial === 'busy'))
      this.outage.value = denial;
    else this.stepOut(isPlaying && denial === 'seatInUse' ? 'replaced' : denial);
  }

  private beAdmitted(admission: Admission): void {
    const { room, seat } = admission;
    this.admission.value = admission;
    this.errand.value = { type: 'join', code: room.code, watch: isSpectator(seat) };
    this.trouble.value = this.outage.value = null;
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
        ? new Match(this.venue(), room, seat, migrationStateFor(room, before !== null))
        : null;
    }
    this.keep(false);
  }

  private reportRoute(): void {
    const route = this.match.value?.route ?? 'lobby';
    if (route === this.toldRoute || this.outage.value) return;
    this.toldRoute = route;
    this.line?.tell('route', { route });
  }

  private keep(released: boolean): void {
    const room = this.room.value;
    const token = this.admission.value?.token;
    if (!room || !token) return;
    this.keepAt = now() + (KEEP_EVERY_MS * registerSlots(room.settings)) / REGISTER_SLOTS;
    const legacy = this.match.value?.migrationState ?? null;
    keepSeat({
      seat: { code: room.code, token, released },
      wire: wireVersion,
      ticket: room.ticket,
      began: room.began,
      legacy,
    });
  }

  private venue(): Venue {
    const { admission, outage } = this;
    const isInDoubt = (): boolean => this.line?.isInDoubt ?? true;
    return {
      page: this.page,
      onlyRoute: this.address.route,
      get isOpen() {
        return !outage.value && !isInDoubt();
      },
      get iceServers() {
        return admission.value?.iceServers ?? [];
      },
      relay: (seat, datagram) => outage.value ?? this.line?.relay(seat, datagram),
      signal: (signal) => this.tell('signal', signal),
      claim: (epoch) => this.tell('claim', { epoch }),
      checkLine: () => this.line?.check(),
      masterFailed: () => this.stepOut('masterFailed'),
    };
  }
}
