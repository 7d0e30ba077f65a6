import type { Socket } from 'socket.io-client';
import { modeOf, setupOf } from '../../shared/modes/registry.ts';
import type { Clock } from '../../shared/netcode/clock.ts';
import type { Link } from '../../shared/netcode/transport/link.ts';
import { NetworkSimulator, PERFECT_NETWORK } from '../../shared/netcode/transport/network-simulator.ts';
import { RoutedLink } from '../../shared/netcode/transport/routed-link.ts';
import { isStarted, masterSeat, saltFor, type RoomState } from '../../shared/protocol/room-state.ts';
import { Replica, type Notice } from '../../shared/replica/replica.ts';
import type { Snapshot } from '../../shared/state/snapshot.ts';
import { generateTerrain } from '../../shared/terrain/maps/generator.ts';
import type { Terrain } from '../../shared/terrain/mesh.ts';

/** Generates each terrain once, for all the players who share the cache. */
export class TerrainCache {
  private readonly terrains = new Map<string, Terrain>();

  of({ settings }: RoomState): Terrain {
    const key = JSON.stringify(settings);
    const terrain = this.terrains.get(key) ?? generateTerrain(modeOf(settings).layout(settings));
    this.terrains.set(key, terrain);
    return terrain;
  }
}

/** A page's end of a relayed match without the page: a real Replica on a real socket, for tests and benchmarks. */
export class SocketPlayer {
  /** Null in the lobby. Each epoch brings a new one. */
  replica: Replica | null = null;
  /** With a delay, the owner must call its `pump`. */
  link: NetworkSimulator | null = null;
  onSnapshot: ((snapshot: Snapshot, replica: Replica) => void) | null = null;
  readonly notices: Notice[] = [];
  private relay: Link | null = null;
  private epoch = -1;

  constructor(
    private readonly socket: Socket,
    private readonly page: number,
    private readonly now: Clock,
    readonly terrains: TerrainCache,
    private readonly delayMs = 0,
  ) {
    socket.on('room', (room: RoomState) => this.follow(room));
    socket.on('datagram', (frame: Uint8Array) => this.relay?.receive?.(frame.subarray(1)));
  }

  follow(room: RoomState): void {
    if (room.epoch === this.epoch) return;
    this.epoch = room.epoch;
    this.replica = this.link = this.relay = null;
    if (!isStarted(room)) return;
    const to = Uint8Array.of(masterSeat(room));
    this.relay = { receive: null, send: (bytes) => this.socket.emit('datagram', Buffer.concat([to, bytes])) };
    const conditions = { ...PERFECT_NETWORK, delayMs: this.delayMs };
    this.link = new NetworkSimulator(new RoutedLink(this.relay, this.now), conditions, this.now, Math.random);
    const replica: Replica = new Replica({
      setup: setupOf(room.settings),
      terrain: this.terrains.of(room),
      link: this.link,
      salt: saltFor(room, this.page),
      now: this.now,
      onNotice: (notice) => this.notices.push(notice),
      onSnapshot: (snapshot) => this.onSnapshot?.(snapshot, replica),
    });
    this.replica = replica;
  }
}
