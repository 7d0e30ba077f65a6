import { Master } from '../master/master.ts';
import { remote } from '../master/receiver-profile.ts';
import { seededRandom } from '../netcode/random.ts';
import type { Connection } from '../netcode/transport/connection.ts';
import type { Link } from '../netcode/transport/link.ts';
import {
  linkPair,
  NetworkSimulator,
  PERFECT_NETWORK,
  type NetworkConditions,
} from '../netcode/transport/network-simulator.ts';
import { Replica, type ReplicaOptions } from '../replica/replica.ts';
import { TICK_MS } from '../rules/scale.ts';
import { navigationOf, type World } from '../sim/world.ts';

/** Packets are moved this many times a tick. */
const SLICES = 4;

export interface HeadlessPlayer {
  replica: Replica;
  /** The replica's end, whose conditions act on both directions. */
  link: NetworkSimulator;
  /** The master's end. */
  masterLink: Link;
  masterConnection: Connection;
}

/** A master and its replicas on simulated time and simulated networks, for tests and benchmarks. */
export class HeadlessMatch {
  nowMs = 0;
  readonly master: Master;
  private readonly players = new Map<number, HeadlessPlayer>();
  private readonly now = (): number => this.nowMs;
  private readonly random: () => number;
  private salt = 0;

  constructor(
    readonly world: World,
    networkSeed = 1,
  ) {
    this.master = new Master(world, this.now);
    this.random = seededRandom(networkSeed);
    // Offset by half a slice, so that rounding never puts two ticks in one call of `tick`, or none.
    this.nowMs = -TICK_MS + TICK_MS / SLICES / 2;
  }

  join(
    seat: number,
    conditions: Partial<NetworkConditions> = {},
    listeners: Pick<ReplicaOptions, 'onNotice' | 'onSnapshot'> = {},
    profile = remote(this.world.settings),
  ): HeadlessPlayer {
    const [masterLink, near] = linkPair();
    const link = new NetworkSimulator(near, { ...PERFECT_NETWORK, ...conditions }, this.now, this.random);
    const salt = ++this.salt;
    const masterConnection = this.master.attach({ seat, link: masterLink, salt, profile });
    const replica = new Replica({
      setup: this.world,
      terrain: navigationOf(this.world).terrain,
      link,
      salt,
      now: this.now,
      ...listeners,
    });
    const player = { replica, link, masterLink, masterConnection };
    this.players.set(seat, player);
    return player;
  }

  /** One tick of the master, with the packets and polls of that thirtieth of a second. */
  tick(): void {
    for (let slice = 0; slice < SLICES; slice++) {
      this.nowMs += TICK_MS / SLICES;
      for (const { link } of this.players.values()) link.pump();
    }
    this.master.advance();
    for (const { replica } of this.players.values()) replica.poll();
  }

  /** Runs for some ticks, drawing every replica after each. */
  run(ticks: number, afterEach?: () => void): void {
    for (let left = ticks; left > 0; left--) {
      this.tick();
      for (const { replica } of this.players.values()) replica.draw();
      afterEach?.();
    }
  }
}
