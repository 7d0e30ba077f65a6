import { setTimeout as sleep } from 'node:timers/promises';
import { io, type Socket } from 'socket.io-client';
import { seededRandom } from '../../shared/netcode/random.ts';
import type { JoinReply } from '../../shared/protocol/room-events.ts';
import { socketParser } from '../../shared/protocol/socket-parser.ts';
import { MAX_SEATS, TICK_HZ, TICK_MS } from '../../shared/rules/scale.ts';
import { unitsInSnapshot } from '../harness/battle.ts';
import { activityBetween, type Activity, type UnitState } from '../harness/workload.ts';
import { SocketPlayer, TerrainCache } from './socket-player.ts';
import { click, SETTINGS } from './workload.ts';

// Filled in by the build; see vite.config.ts.
declare const WIRE_VERSION: string;

export const CLICKS_PER_SECOND = 8;
const POLL_MS = 4;

const now = (): number => performance.now();

interface SimulatedPlayer {
  socket: Socket;
  player: SocketPlayer;
  seat: number;
  pollAt: number;
  clickAt: number;
  /** For each snapshot, its arrival time minus its tick's time. Only the differences between these mean anything. */
  offsetsMs: number[];
}

export interface Observations {
  /** Commands sent, by all players. */
  clicks: number;
  /** One for each second of each match. */
  activities: Activity[];
  /** How many each player received. */
  snapshots: number[];
  /** For each snapshot, its delay beyond the least that its player saw. */
  lateMs: number[];
}

/** The players of several 3v3 matches, each with a socket, and all clicking. */
export class LoadGenerator {
  private players: SimulatedPlayer[] = [];
  private readonly activities: Activity[] = [];
  private readonly terrains = new TerrainCache();
  private readonly random = seededRandom(2);
  private clicks = 0;
  private readonly timer = setInterval(() => this.poll(), POLL_MS);

  constructor(
    private readonly url: string,
    private readonly roundTripMs: number,
  ) {}

  /** Resolves once all six can see the match. */
  async addMatch(): Promise<void> {
    const members: SimulatedPlayer[] = [];
    let code = '';
    let sample: { tick: number; units: UnitState[] } | null = null;
    for (let seat = 0; seat < MAX_SEATS; seat++) {
      const socket = io(this.url, {
        transports: ['websocket'],
        parser: socketParser,
        auth: { version: WIRE_VERSION },
        forceNew: true,
        reconnection: false,
      });
      const player = new SocketPlayer(socket, seat, now, this.terrains, this.roundTripMs / 2);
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
      const [pollAt, clickAt] = [TICK_MS, 1000].map((ms) => now() + Math.random() * ms);
      const member: SimulatedPlayer = { socket, player, seat: entry.seat, pollAt, clickAt, offsetsMs: [] };
      player.onSnapshot = (snapshot) => {
        member.offsetsMs.push(now() - snapshot.tick * TICK_MS);
        if (seat !== 0 || (sample && snapshot.tick < sample.tick + TICK_HZ)) return;
        const units = unitsInSnapshot(snapshot);
        if (sample) this.activities.push(activityBetween(sample.units, units));
        sample = { tick: snapshot.tick, units };
      };
      members.push(member);
    }
    this.players.push(...members);
    members[0].socket.emit('start', {});
    for (
      const deadline = now() + 30_000;
      members.some(({ offsetsMs }) => offsetsMs.length === 0);
      await sleep(20)
    )
      if (now() > deadline) throw new Error('A match did not start.');
  }

  /** What has been seen since the last call. */
  take(): Observations {
    const offsets = this.players.map(({ offsetsMs }) => offsetsMs.splice(0));
    const lateMs = offsets.flatMap((each) => {
      const least = Math.min(...each);
      return each.map((offset) => offset - least);
    });
    const { clicks } = this;
    this.clicks = 0;
    return {
      clicks,
      activities: this.activities.splice(0),
      snapshots: offsets.map(({ length }) => length),
      lateMs,
    };
  }

  async leave(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all(this.players.map(({ socket }) => socket.emitWithAck('leave', {})));
    for (const { socket } of this.players.splice(0)) socket.disconnect();
  }

  private poll(): void {
    const time = now();
    for (const member of this.players) {
      const { replica, link } = member.player;
      link?.pump();
      if (time >= member.pollAt) {
        member.pollAt = Math.max(member.pollAt + TICK_MS, time);
        replica?.poll();
      }
      if (time >= member.clickAt) {
        member.clickAt = Math.max(member.clickAt + 1000 / CLICKS_PER_SECOND, time);
        if (!replica?.receiver.newest) continue;
        replica.command(click(member.seat, this.random), replica.receiver.newest.tick);
        this.clicks++;
      }
    }
  }
}
