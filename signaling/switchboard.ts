import type { Server, Socket } from 'socket.io';
import * as v from 'valibot';
import { MAX_DATAGRAM_BYTES } from '../shared/net/link.ts';
import {
  isStarted,
  REQUESTS,
  type Admission,
  type Denial,
  type Entry,
  type Requests,
  type ServerEvents,
} from '../shared/protocol/room.ts';
import type { Room } from './room.ts';
import type { Place, Rooms } from './rooms.ts';

type Untrusted = Record<string, (...args: unknown[]) => void>;
export type Line = Socket<Untrusted, ServerEvents>;
export type Lines = Server<Untrusted, ServerEvents>;

/** How long a master has to answer the server before a claim against it is granted. */
const MASTER_ANSWER_MS = 2000;
/** After a restart, the master gets this long to find the server before a claim is heard. */
const RESTORE_GRACE_MS = 5000;
/** With this many frames waiting for a slow reader, further datagrams and signals are dropped. */
const MAX_BACKLOG_FRAMES = 32;
const KICKS_REMEMBERED = 32;

export interface Switchboard {
  rooms: Rooms<Line>;
  /** The part of an admission that depends on how the player reached the server. */
  directions(line: Line, holder: string): Pick<Admission, 'iceServers' | 'lanAddress'>;
  /** Events and datagrams that were dropped for being malformed or out of place. */
  counts: { malformed: number };
}

export function announce(rooms: Rooms<Line>, room: Room<Line>): void {
  const state = rooms.describe(room);
  for (const { line } of room.members) line?.emit('room', state);
}

/** Serves one socket: parses each event, and lets it act only within its own room and rights. */
export function serveLine(board: Switchboard, line: Line): void {
  const { rooms, counts } = board;
  let entered: Place<Line> | null = null;
  /** A socket whose seat has moved to another is in no room. */
  const place = (): Place<Line> | null => (entered?.member.line === line ? entered : null);

  function enter(found: Place<Line> | Denial, page: number): Entry {
    if (typeof found === 'string') return { denied: found };
    const { room, member } = (entered = found);
    if (member.page !== page) member.line?.emit('replaced');
    const old = member.line;
    room.connect(member, line, page);
    old?.disconnect(true);
    announce(rooms, room);
    const token = rooms.tokenFor(member);
    return { seat: member.seat, token, room: rooms.describe(room), ...board.directions(line, member.holder) };
  }

  /** Makes a handler that changes the sender's room, and then tells everyone in it. */
  const changing =
    <Request>(change: (here: Place<Line>, request: Request) => void) =>
    (request: Request): void => {
      const here = place();
      if (!here) return void counts.malformed++;
      change(here, request);
      announce(rooms, here.room);
    };

  /** The same, for what only the host may do, and only in the lobby. */
  const hosting = <Request>(
    change: (here: Place<Line>, request: Request) => void,
  ): ((request: Request) => void) =>
    changing<Request>((here, request) => {
      if (!isStarted(here.room) && here.member.seat === here.room.master.seat) change(here, request);
    });

  function kick({ room, member: host }: Place<Line>, { seat }: Requests['kick']): void {
    const member = room.at(seat);
    if (!member || member === host) return;
    member.line?.emit('kicked');
    room.kicked = [...room.kicked, member.holder].slice(-KICKS_REMEMBERED);
    rooms.remove({ room, member });
  }

  /** Play goes only between the master and each guest, and only within a started room. */
  function across(seat: number): { from: number; to: Line | null | undefined } | null {
    const here = place();
    if (!here || !isStarted(here.room) || seat === here.member.seat) return null;
    const withMaster = here.room.master.seat === seat || here.room.master.seat === here.member.seat;
    return { from: here.member.seat, to: withMaster ? here.room.at(seat)?.line : null };
  }

  /** The server alone raises the epoch, and not against a master who still answers it. */
  function claim({ epoch }: Requests['claim']): void {
    const here = place();
    if (!here || !isStarted(here.room) || here.room.epoch !== epoch) return;
    const { room } = here;
    const crown = changing<null>(({ member }) => room.epoch === epoch && room.crown(member));
    const asked = room.ruler?.line;
    if (asked) {
      asked.timeout(MASTER_ANSWER_MS).emit('ping', (unanswered) => {
        // A master who came back on a new socket in the meantime is as good as an answer.
        if (unanswered && place() && (room.ruler?.line ?? asked) === asked) crown(null);
      });
    } else if (!room.ruler || rooms.now() - room.restoredAt > RESTORE_GRACE_MS) {
      crown(null);
    }
  }

  const handlers: { [Name in keyof Requests]: (request: Requests[Name]) => unknown } = {
    host: (request) => enter(place() ? 'malformed' : rooms.host(request), request.page),
    join: (request) => enter(place() ? 'malformed' : rooms.join(request), request.page),
    rename: changing(({ member }, { name }) => (member.name = name || member.name)),
    ready: changing(({ room, member }, { ready }) => isStarted(room) || (member.ready = ready)),
    kilt: changing(({ room, member }, { kilt }) => room.wears(kilt) || (member.kilt = kilt)),
    say({ text }) {
      const here = place();
      if (!here || !text) return void counts.malformed++;
      for (const { line: to } of here.room.members)
        if (canTake(to)) to.emit('said', { name: here.member.name, text });
    },
    configure: hosting(({ room }, { settings, isPublic, password }) => {
      if (settings) room.configure({ ...room.settings, ...settings });
      if (password !== undefined) room.lock = rooms.lockFor(room, password);
      room.isPublic = isPublic ?? room.isPublic;
    }),
    bot: hosting(({ room }, { seat, seated }) => room.seatBot(seat, seated)),
    kick: hosting(kick),
    start: hosting(({ room, member }) => room.start(member)),
    adjourn: changing(({ room, member }) => isStarted(room) && room.ruler === member && room.adjourn()),
    rematch: changing(({ room, member }) => {
      if (isStarted(room)) member.ready = true;
      room.settleRematch(rooms.now());
    }),
    leave: changing((here) => rooms.remove(here)),
    unload: changing(({ room, member }) => room.disconnect(member, 'gone', rooms.now())),
    claim,
    signal(signal) {
      const path = across(signal.seat);
      if (!path) counts.malformed++;
      else if (canTake(path.to)) path.to.emit('signal', { ...signal, seat: path.from });
    },
    ping: () => undefined,
  };

  function dispatch<Name extends keyof Requests>(name: Name, payload: unknown): unknown {
    const parsed = v.safeParse(REQUESTS[name], payload);
    if (parsed.success) return handlers[name](parsed.output as Requests[Name]);
    counts.malformed++;
    return { denied: 'malformed' } satisfies Entry;
  }

  /** The relay. It reads one byte, the seat to send to, and puts the sender's in its place. */
  function relay(frame: unknown): void {
    const fits = frame instanceof Uint8Array && frame.length > 1 && frame.length <= 1 + MAX_DATAGRAM_BYTES;
    const path = fits && across(frame[0]);
    if (!path) return void counts.malformed++;
    if (!canTake(path.to)) return;
    frame[0] = path.from;
    path.to.emit('datagram', frame);
  }

  line.onAny((name: unknown, payload: unknown, answer: unknown) => {
    if (name === 'datagram') return relay(payload);
    if (typeof name !== 'string' || !Object.hasOwn(REQUESTS, name)) return void counts.malformed++;
    const result = dispatch(name as keyof Requests, payload);
    if (typeof answer === 'function') (answer as (result: unknown) => void)(result);
  });
  // Without a listener, an event that a client names "error" would be thrown.
  line.on('error', () => undefined);
  line.on('disconnect', () => {
    if (place()) changing<null>(({ room, member }) => room.disconnect(member, 'away', rooms.now()))(null);
  });
}

/** socket.io's volatile emit drops far too eagerly, so we look at its queue ourselves. */
const canTake = (line: Line | null | undefined): line is Line =>
  !!line && (line.conn as unknown as { writeBuffer: unknown[] }).writeBuffer.length < MAX_BACKLOG_FRAMES;
