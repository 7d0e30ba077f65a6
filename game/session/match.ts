import type { MatchSetup } from '../../shared/modes/mode.ts';
import { hasLargeRegister, registerSlots, setupOf } from '../../shared/modes/registry.ts';
import { fitnessOf, HeardRoute, MasterMonitor } from '../../shared/netcode/migration/election.ts';
import type { MigrationState } from '../../shared/netcode/migration/migration-state.ts';
import {
  NetworkSimulator,
  PERFECT_NETWORK,
  type NetworkConditions,
} from '../../shared/netcode/transport/network-simulator.ts';
import { DOUBT_MS } from '../../shared/netcode/transport/routed-link.ts';
import type { CameraReport } from '../../shared/protocol/camera-report.ts';
import type { Command, Input } from '../../shared/protocol/commands.ts';
import type { Requests } from '../../shared/protocol/room-requests.ts';
import { masterSeat, saltFor, type RoomState } from '../../shared/protocol/room-state.ts';
import { Replica, type Notice } from '../../shared/replica/replica.ts';
import { hasSeat, Outcome, presentMask } from '../../shared/rules/match.ts';
import { isSpectator } from '../../shared/rules/scale.ts';
import type { Point, Terrain } from '../../shared/terrain/mesh.ts';
import type { RouteName } from '../address.ts';
import { CheckpointWait } from '../records/checkpoint-wait.ts';
import type { Library } from '../records/library.ts';
import { Recorder, type RecordedMatch } from '../records/recorder.ts';
import type { Captured } from '../records/worker-messages.ts';
import type { Picture, ShownMatch } from '../shown-match.ts';
import type { Capacity } from './capacity.ts';
import { MasterPort } from './links/master-port.ts';
import type { Signaling } from './links/route.ts';
import { StandbyPort } from './links/standby-port.ts';
import { now } from './links/timer.ts';
import { guestRole, masterRole, type Role } from './role.ts';
import { SpeedRequest } from './speed-request.ts';
import type { TerrainCache } from './terrain-cache.ts';
import { Traffic } from './traffic.ts';

/** Shorter than the silence after which anyone claims. */
const HEARD_WITHIN_MS = 1000;

/** What a Match needs of the page around it. */
export interface MatchEnvironment extends Signaling {
  readonly page: number;
  readonly terrains: TerrainCache;
  readonly capacity: Capacity;
  readonly library: Library;
  /** The server answers, but cannot reach its other nodes. */
  readonly isDegraded: boolean;
  checkSocket(): void;
  claim(request: Requests['claim']): void;
  firstSnapshot(): void;
  /** This page should be the master, and cannot. */
  masterFailed(): void;
}

/** What this tab already holds of a match: its start, or what it had before it was reloaded or closed. */
export interface Kept {
  state: MigrationState<Input> | null;
  /** Takes the place of `state` if it is later. */
  autosave?: Promise<MigrationState<Input> | null>;
}

type Counts = Record<'snapshots' | 'resyncs' | 'malformed', number>;

/** What there is to draw. While `migrating`, that is the last master's replica, until the new one's first snapshot. */
type MatchState = { phase: 'loading' } | { phase: 'live' | 'migrating'; shown: Replica };

/** All that is made anew for each master. */
interface Epoch {
  salt: number;
  role: Role;
  link: NetworkSimulator;
  replica: Replica;
  heardRoute: HeardRoute;
}

/** One player's match, from master to master. Each epoch brings a new Role and a new Replica. */
export class Match implements ShownMatch, RecordedMatch {
  readonly setup: MatchSetup;
  readonly terrain: Terrain;
  readonly recorder: Recorder;
  state: MatchState = { phase: 'loading' };
  /** Delay and loss that the player adds to their own Link, to watch the netcode cope. */
  readonly conditions: NetworkConditions = { ...PERFECT_NETWORK };
  readonly speeds = new SpeedRequest(() => this.replica);
  readonly traffic = new Traffic();
  onNotice: ((notice: Notice) => void) | null = null;

  private epoch: Epoch;
  private readonly standby: StandbyPort | null;
  private earlier: Counts = { snapshots: 0, resyncs: 0, malformed: 0 };
  /** Set once the server has deferred a claim against the master that is now silent. */
  private claim: { insists: boolean } | null = null;
  private readonly monitor: MasterMonitor;
  private readonly checkpointWait = new CheckpointWait();
  private kept: MigrationState<Input> | null;
  private isReadingAutosave: boolean;

  constructor(
    private readonly environment: MatchEnvironment,
    public room: RoomState,
    readonly seat: number,
    kept: Kept,
  ) {
    this.kept = kept.state;
    this.isReadingAutosave = !!kept.autosave;
    void kept.autosave?.then((state) => {
      if (state && state.tick > (this.kept?.tick ?? -1)) this.kept = state;
      this.isReadingAutosave = false;
    });
    this.monitor = new MasterMonitor(seat, now);
    this.terrain = environment.terrains.get(room.settings);
    this.setup = setupOf(room.settings);
    this.standby = this.isSuccessor ? new StandbyPort() : null;
    this.recorder = new Recorder(this, environment.library);
    this.epoch = this.beginEpoch();
  }

  /** A spectator never carries a match on, and nor does any player of a dedicated one. */
  get isSuccessor(): boolean {
    return !this.room.isDedicated && !isSpectator(this.seat);
  }

  /** How long this page has not heard the master. */
  get silentMs(): number {
    return this.monitor.silentMs;
  }

  get hearsMaster(): boolean {
    return (
      !this.role.port &&
      this.replica.counts.snapshots > 0 &&
      this.replica.connection.silentMs < HEARD_WITHIN_MS
    );
  }

  /** The seats that are playing, by this master's newest snapshot. Null before its first. */
  get presentSeats(): number[] | null {
    const state = this.replica.receiver.newest?.match;
    return state
      ? this.room.members.map(({ seat }) => seat).filter((seat) => hasSeat(presentMask(state), seat))
      : null;
  }

  /** Null unless this page is one of several who could be the next master. */
  get fitness(): number | null {
    const { room } = this;
    const { route } = this.epoch.heardRoute;
    if (!this.isSuccessor || room.members.length < 3 || !route || this.state.phase !== 'live') return null;
    // Any machine holds a register of the usual size.
    const units = hasLargeRegister(room.settings) ? (this.environment.capacity.units.peek() ?? 0) : Infinity;
    const isCurrent = this.replica.successor.checkpointTick >= 0;
    return fitnessOf({ isCurrent, headroom: units / registerSlots(room.settings), route });
  }

  get isOver(): boolean {
    return (this.shown?.receiver.newest?.match.outcome ?? Outcome.open) !== Outcome.open;
  }

  /** This page is the master, and another player is ready to take its place. */
  get canHandOver(): boolean {
    if (!this.role.port || this.isOver) return false;
    return this.room.members.some(
      ({ seat, presence }) => seat !== this.seat && presence === 'here' && this.presentSeats?.includes(seat),
    );
  }

  /** The master may have a newer copy of the match, so this page takes over only if its player insists. */
  get isClaimDeferred(): boolean {
    return this.claim?.insists === false;
  }

  get shown(): Replica | null {
    return this.state.phase === 'loading' ? null : this.state.shown;
  }

  get role(): Role {
    return this.epoch.role;
  }

  get replica(): Replica {
    return this.epoch.replica;
  }

  get route(): RouteName | 'local' | null {
    return this.role.port ? 'local' : (this.role.routes.get(masterSeat(this.room))?.name ?? null);
  }

  /** Over the whole match, whoever was master. */
  get counts(): Counts {
    const { counts, connection } = this.replica;
    return {
      snapshots: this.earlier.snapshots + counts.snapshots,
      resyncs: this.earlier.resyncs + counts.resyncs,
      malformed: this.earlier.malformed + connection.counts.malformed,
    };
  }

  get migrationState(): MigrationState<Input> | null {
    return this.isSuccessor ? (this.replica.successor.state ?? this.kept) : null;
  }

  get speed(): number {
    return this.replica.jitterBuffer.speed;
  }

  get hasWorld(): boolean {
    return !!this.role.port;
  }

  get isLive(): boolean {
    return this.state.phase === 'live';
  }

  advance(camera: CameraReport): Picture {
    const replica = this.shown ?? this.replica;
    replica.reportCamera(camera);
    replica.draw();
    return replica;
  }

  ping(at: Point): void {
    this.replica.ping(at);
  }

  command(command: Command): string | null {
    // Until a new master's first snapshot, there is nothing for an order to refer to.
    if (this.state.phase !== 'live')
      return 'The match is moving to a new host. Give that order again in a moment.';
    this.replica.command(command);
    const isStopped = this.replica.isPausedForOutage || this.silentMs > HEARD_WITHIN_MS;
    return isStopped ? 'That order waits until the connection is back.' : null;
  }

  capture(isLast: boolean): Promise<Captured | null> {
    if (this.role.port) return this.role.port.capture();
    const waiting = this.checkpointWait.add(this.replica, now());
    if (isLast) this.checkpointWait.end(this.replica);
    return waiting;
  }

  onClaimDeferred(): void {
    this.claim ??= { insists: false };
  }

  insist(): void {
    this.claim = { insists: true };
  }

  update(room: RoomState): void {
    this.room = room;
    if (saltFor(room, this.environment.page) === this.epoch.salt) return this.role.update(room);
    this.kept = this.migrationState;
    this.earlier = this.counts;
    this.checkpointWait.end(this.replica);
    this.role.close();
    if (this.state.phase === 'live') this.state = { ...this.state, phase: 'migrating' };
    this.epoch = this.beginEpoch();
    this.speeds.repeat();
  }

  poll(): void {
    const { role, link, replica } = this.epoch;

    link.pump();
    replica.poll();
    this.checkpointWait.poll(replica, !this.isSuccessor, now());
    this.traffic.poll(replica, this.route ?? 'relay', now());
    if (this.route !== 'local') this.epoch.heardRoute.poll(this.route, replica.counts.snapshots);
    for (const route of role.routes.values()) {
      route.poll();
      if (route.link.silentMs > DOUBT_MS * 0.7) this.environment.checkSocket();
    }

    role.port?.setOutage(!this.environment.isOpen || this.environment.isDegraded);
    this.monitor.poll(this.room, replica.connection.silentMs, replica.counts.snapshots > 0);
    if (this.hearsMaster) this.claim = null;
    if (!this.isSuccessor || role.port) return;
    if (this.environment.isOpen) this.standby?.replaceIfBroken();
    if (this.fitness !== null && hasLargeRegister(this.room.settings))
      void this.environment.capacity.measure();
    if (!this.setup.mode.exact || this.checkpointWait.isWaiting)
      this.standby?.advance(this.room.settings, replica.successor);
    if (!this.environment.isOpen || this.isReadingAutosave) return;
    const isStale = this.state.phase !== 'live' || replica.successor.checkpointTick < 0;
    if (this.monitor.takeTurnToClaim(this.room, isStale) && this.migrationState)
      this.environment.claim({
        epoch: this.room.epoch,
        insists: this.claim?.insists,
        silentMs: Math.round(this.silentMs),
      });
  }

  close(hasLeft = false): void {
    void this.recorder.close(hasLeft);
    this.checkpointWait.end(this.replica);
    this.role.close();
    this.standby?.close();
  }

  private beginEpoch(): Epoch {
    const { environment, room, terrain } = this;
    const isMaster = masterSeat(room) === this.seat && room.master.page === environment.page;
    const role = isMaster
      ? masterRole(environment, room, this.startMaster())
      : guestRole(environment, room, environment.page);
    role.update(room);
    const salt = saltFor(room, environment.page);
    const link = new NetworkSimulator(role.link, this.conditions, now, Math.random);
    const replica: Replica = new Replica({
      setup: this.setup,
      terrain,
      link,
      salt,
      now,
      carriedOver: this.shown?.receiver.newest,
      onNotice: (notice) => {
        this.recorder.addNotice(notice);
        this.onNotice?.(notice);
      },
      onSnapshot: (snapshot, launches) => {
        if (this.replica === replica && snapshot.tick >= replica.wholeTick)
          this.recorder.add(snapshot, launches);
        const { phase } = this.state;
        if (phase === 'live' || this.replica !== replica) return;
        replica.draw();
        this.state = { phase: 'live', shown: replica };
        if (phase === 'loading') environment.firstSnapshot();
      },
    });
    this.monitor.reset();
    this.claim = null;
    return { salt, role, link, replica, heardRoute: new HeardRoute() };
  }

  private startMaster(): MasterPort {
    const port = this.standby?.take() ?? new MasterPort();
    port.start(this.room.settings, this.kept, () => this.environment.masterFailed());
    return port;
  }
}
