import { setTimeout as sleep } from 'node:timers/promises';
import { io, type Socket } from 'socket.io-client';
import type { JoinReply } from '../../shared/protocol/room-events.ts';
import { living } from '../../shared/protocol/snapshot.ts';
import { socketParser } from '../../shared/protocol/socket-parser.ts';
import { MAX_SEATS, TICK_MS } from '../../shared/rules/scale.ts';
import { click, SETTINGS } from './melee.ts';
import { SocketPlayer } from './socket-player.ts';

// Filled in by the build; see vite.config.ts.
declare const WIRE_VERSION: string;

export const CLICKS_A_SECOND = 8;
const BEAT_MS = 4;

const now = (): number => performance.now();

interface Person {
  socket: Socket;
  player: SocketPlayer;
  seat: number;
  pulseAt: number;
  clickAt: number;
  /** For each snapshot, when it came less when its tick would have been, had tick 0 been at time 0. */
  offsetsMs: number[];
}

/** The people of some 3v3 matches, each on a socket of their own, and all clicking. */
export class Crowd {
  private people: Person[] = [];
  private units: number[] = [];
  private clicks = 0;
  private readonly timer = setInterval(() => this.beat(), BEAT_MS);

  constructor(
    private readonly url: string,
    private readonly roundTripMs: number,
  ) {}

  /** Resolves once all six can see the match. */
  async addMatch(): Promise<void> {
    const six: Person[] = [];
    let code = '';
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      const socket = io(this.url, {
        transports: ['websocket'],
        parser: socketParser,
        auth: { version: WIRE_VERSION },
        forceNew: true,
        reconnection: false,
      });
      const player = new SocketPlayer(socket, seat, now, this.roundTripMs / 2);
      const request = {
        name: '',
        page: seat,
        settings: SETTINGS,
        isDedicated: true,
        code,
        seats: [],
        ticket: null,
      };
      const entry = (await socket.emitWithAck(code ? 'join' : 'host', request)) as JoinReply;
      if ('error' in entry) throw new Error(`The server said: ${entry.error}`);
      code = entry.room.code;
      await socket.emitWithAck('ready', { ready: true });
      const [pulseAt, clickAt] = [TICK_MS, 1000].map((ms) => now() + Math.random() * ms);
      const person: Person = { socket, player, seat: entry.seat, pulseAt, clickAt, offsetsMs: [] };
      player.onSnapshot = (snapshot) => {
        person.offsetsMs.push(now() - snapshot.tick * TICK_MS);
        if (seat === 0 && snapshot.tick % 30 === 0) this.units.push(living(snapshot.units).length);
      };
      six.push(person);
    }
    this.people.push(...six);
    six[0].socket.emit('start', {});
    for (
      const giveUpAt = now() + 30_000;
      six.some(({ offsetsMs }) => offsetsMs.length === 0);
      await sleep(20)
    )
      if (now() > giveUpAt) throw new Error('A match did not start.');
  }

  /** What has been seen since the last call. A snapshot is as late as it was behind its player's promptest. */
  take(): { clicks: number; units: number[]; snapshots: number[]; lateMs: number[] } {
    const offsets = this.people.map(({ offsetsMs }) => offsetsMs.splice(0));
    const lateMs = offsets.flatMap((each) => {
      const least = Math.min(...each);
      return each.map((offset) => offset - least);
    });
    const { clicks } = this;
    this.clicks = 0;
    return { clicks, units: this.units.splice(0), snapshots: offsets.map(({ length }) => length), lateMs };
  }

  async leave(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all(this.people.map(({ socket }) => socket.emitWithAck('leave', {})));
    for (const { socket } of this.people.splice(0)) socket.disconnect();
  }

  private beat(): void {
    const time = now();
    for (const person of this.people) {
      const { replica, link } = person.player;
      link?.pump();
      if (time >= person.pulseAt) {
        person.pulseAt = Math.max(person.pulseAt + TICK_MS, time);
        replica?.poll();
      }
      if (time >= person.clickAt) {
        person.clickAt = Math.max(person.clickAt + 1000 / CLICKS_A_SECOND, time);
        this.clicks++;
        if (replica?.receiver.newest) replica.command(click(person.seat), replica.receiver.newest.tick);
      }
    }
  }
}
