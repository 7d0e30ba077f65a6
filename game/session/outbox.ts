import { signal } from '@preact/signals';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import type { RoomState } from '../../shared/protocol/room-state.ts';

/** Most requests are confirmed sooner, and a mark that came and went at each key would only flicker. */
const LATE_MS = 400;

/** What each request that a player makes is called, while it is waiting. */
const SUBJECTS = {
  rename: 'your name',
  ready: 'Ready',
  kilt: 'your kilt',
  side: 'your side',
  takeSeat: 'your seat',
  say: 'what you said',
  configure: 'the settings',
  bot: 'the bot',
  kick: 'the removal',
  start: 'the start',
  endMatch: 'the return to the lobby',
  rematch: 'the rematch',
};
export type PlayerRequest = keyof typeof SUBJECTS;

/** By the time that they could be sent again, these might mean another person or another match. */
const NEVER_REPEATED: PlayerRequest[] = ['kick', 'start', 'endMatch'];
const FOR_ONE_MATCH: PlayerRequest[] = ['ready', 'rematch', 'start', 'endMatch'];

export type Pending = {
  [Name in PlayerRequest]: { name: Name; request: Requests[Name]; madeAt: number };
}[PlayerRequest];

/** A later request replaces an earlier one with the same key. */
function keyOf({ name, request }: Pending): string {
  if (name === 'configure') return Object.keys({ ...request, ...request.settings }).join();
  return name === 'say' ? `say ${request.id}` : 'seat' in request ? `${name} ${request.seat}` : name;
}

/** The player's requests that the server has not confirmed. They are sent again on each new socket. */
export class Outbox {
  readonly pending = signal<Pending[]>([]);
  /** The subjects of those that have waited long enough to be mentioned, as one list. */
  readonly late = signal('');

  /** `send` calls `onAnswer` when the server has answered. It drops the request if there is no socket. */
  constructor(private readonly send: (pending: Pending, onAnswer: () => void) => void) {}

  add(added: Pending): void {
    this.keep((each) => keyOf(each) !== keyOf(added));
    this.pending.value = [...this.pending.value, added];
    this.deliver(added);
  }

  /** Returns the subjects of those that it has dropped instead. */
  resend(): string[] {
    const dropped = this.pending.value.filter(({ name }) => NEVER_REPEATED.includes(name));
    this.keep((each) => !dropped.includes(each));
    for (const each of this.pending.value) this.deliver(each);
    return dropped.map(({ name }) => SUBJECTS[name]);
  }

  onNewMatch(): void {
    this.keep(({ name }) => !FOR_ONE_MATCH.includes(name));
  }

  clear(): void {
    this.pending.value = [];
    this.late.value = '';
  }

  poll(nowMs: number): void {
    const subjects = this.pending.value
      .filter(({ madeAt }) => nowMs - madeAt > LATE_MS)
      .map(({ name, request }) => ('password' in request ? 'the password' : SUBJECTS[name]));
    this.late.value = [...new Set(subjects)].join(', ');
  }

  /** The waiting requests of one kind, oldest first. */
  of<Name extends PlayerRequest>(name: Name): Requests[Name][] {
    return this.pending.value
      .filter((each) => each.name === name)
      .map(({ request }) => request as Requests[Name]);
  }

  /** The room as the owner has asked for it, for the controls to show what was chosen. */
  asAsked(room: RoomState): RoomState {
    return this.of('configure').reduce<RoomState>(
      (
        asked,
        {
          settings,
          isPublic = asked.isPublic,
          isDedicated = asked.isDedicated,
          mayOthersSell = asked.mayOthersSell,
        },
      ) => ({
        ...asked,
        settings: { ...asked.settings, ...settings },
        isPublic,
        isDedicated,
        mayOthersSell,
      }),
      room,
    );
  }

  private deliver(pending: Pending): void {
    this.send(pending, () => this.keep((each) => each !== pending));
  }

  private keep(test: (pending: Pending) => boolean): void {
    this.pending.value = this.pending.value.filter(test);
  }
}
