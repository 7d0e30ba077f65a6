import { setTimeout as sleep } from 'node:timers/promises';
import { registerSlots } from '../../shared/modes/registry.ts';
import type { Clock } from '../../shared/netcode/clock.ts';
import { join } from '../../shared/netcode/transport/split.ts';
import type { Signal } from '../../shared/protocol/room-requests.ts';
import type { Availability } from '../../shared/protocol/room-state.ts';
import { REGISTER_SLOTS } from '../../shared/rules/scale.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import { isLoopback } from '../addresses/server-addresses.ts';
import type { Options } from '../config/options.ts';
import type { CheckpointStore } from '../store/checkpoint-store.ts';
import { OVER_WEBRTC, unpackFrames } from './frame-batch.ts';
import type { MasterHandle } from './master-handle.ts';
import type { MatchSpec, MasterCallbacks, MasterStats, Masters } from './masters.ts';
import { MatchPeers } from './match-peers.ts';
import { MatchSaves, TICK_ZERO } from './match-saves.ts';
import type { Report } from './thread-messages.ts';
import { ThreadPool } from './thread-pool.ts';
import type { WebRtcListener } from './webrtc-listener.ts';

/**
 * The simulation is deterministic, so a crash is likely to repeat. After this many restarts within the window, the
 * match is ended.
 */
const MAX_RESTARTS = 3;
const RESTART_WINDOW_MS = 5 * 60_000;
/** A finished match frees its slot after this long, even if its players are still on the result screen. */
const LINGER_MS = 10 * 60_000;
/**
 * Starting a master is expensive. If one is stopped within this time, its address's next master waits out the
 * remainder.
 */
const START_COOLDOWN_MS = 1000;
/** Matches that are under way may resume up to this multiple of the node's limit. A slow match is better than a lost one. */
const RESUME_CAP_SHARE = 2;
/** How long a server that is closing waits for its masters' last saves, and then for the store. */
const LAST_SAVE_MS = 4000;

export interface LocalMastersOptions {
  caps: Options['caps'];
  /** Does not apply to loopback addresses. */
  mastersPerAddress: number;
  script: URL;
  checkpoints: CheckpointStore;
  now: Clock;
  warn: (line: string) => void;
  /** Null while the server has no WebRTC. */
  webRtc: () => WebRtcListener | null;
}

/** One match in one epoch. */
interface RunningMatch {
  spec: MatchSpec;
  /** Null while waiting for the start cooldown and the checkpoint. */
  handle: MasterHandle | null;
  peers: MatchPeers;
  failedAt: number[];
  overSince: number | null;
}

/** The dedicated masters of this process. One that fails is started again from its checkpoint. */
export class LocalMasters implements Masters {
  private readonly matches = new Map<string, RunningMatch>();
  private readonly threads: ThreadPool;
  private readonly recentStarts = new Map<MasterHandle, { opener: string; cooledDown: Promise<unknown> }>();
  private readonly counts = { restarts: 0, ticks: 0, lateTicks: 0 };
  private readonly saves: MatchSaves;
  private isOutage = false;
  private isClosed = false;

  constructor(
    private readonly callbacks: MasterCallbacks,
    private readonly options: LocalMastersOptions,
  ) {
    this.threads = new ThreadPool(options.script, options.caps.threads);
    this.saves = new MatchSaves(options.checkpoints, options.warn);
  }

  get stats(): MasterStats {
    return { running: this.threads.running, ...this.counts };
  }

  availability(code: string, settings: MatchSettings, opener: string): Availability {
    const { masters, units } = this.options.caps;
    if (masters === 0) return 'off';
    if (registerSlots(settings) > units) return 'tooLarge';
    if (this.matches.has(code)) return 'free';
    if (this.matches.size >= masters) return 'full';
    const held = [...this.matches.values()].filter(({ spec }) => spec.opener === opener).length;
    return isLoopback(opener) || held < this.options.mastersPerAddress ? 'free' : 'shareTaken';
  }

  isOver(code: string): boolean {
    return typeof this.matches.get(code)?.overSince === 'number';
  }

  sync(spec: MatchSpec): void {
    const { code, began, epoch, roster } = spec;
    const last = this.matches.get(code);
    if (this.isClosed) return;
    if (last?.spec.epoch === epoch) {
      last.spec = spec;
      last.peers.update(roster.salts);
      return last.handle?.post({ type: 'roster', roster });
    }
    const hasCapacity = this.hasCapacityFor(spec);
    const isSameMatch = last?.spec.began === began;
    last?.peers.close();
    if (isSameMatch) last.handle?.stop();
    else this.stop(code);
    const match: RunningMatch = {
      spec,
      handle: null,
      peers: new MatchPeers({
        listener: this.options.webRtc,
        now: this.options.now,
        signal: (signal) => this.callbacks.signal(code, signal),
        receive: (seat, datagram) => this.receive(code, join([Uint8Array.of(seat | OVER_WEBRTC), datagram])),
      }),
      failedAt: isSameMatch ? last.failedAt : [],
      overSince: null,
    };
    match.peers.update(roster.salts);
    this.matches.set(code, match);
    this.start(match, hasCapacity).catch((error: unknown) => this.fail(match, String(error)));
  }

  receive(code: string, frame: Uint8Array): void {
    // A copy, because posting a view would send the whole buffer behind it.
    this.matches.get(code)?.handle?.post({ type: 'datagram', frame: new Uint8Array(frame), at: Date.now() });
  }

  signal(code: string, signal: Signal): void {
    this.matches.get(code)?.peers.accept(signal);
  }

  stop(code: string): void {
    const match = this.matches.get(code);
    this.release(code);
    if (match) this.saves.delete(match.spec);
  }

  release(code: string): void {
    const match = this.matches.get(code);
    this.matches.delete(code);
    match?.peers.close();
    match?.handle?.stop();
  }

  setOutage(isOutage: boolean): void {
    if (!isOutage && !this.isOutage) return;
    this.isOutage = isOutage;
    for (const { handle } of this.matches.values()) handle?.post({ type: 'outage', isOutage });
  }

  sweep(): void {
    for (const [code, { overSince }] of [...this.matches])
      if (overSince !== null && this.options.now() - overSince > LINGER_MS) this.callbacks.end(code, null);
    this.threads.sweep();
  }

  async close(): Promise<void> {
    const matches = [...this.matches.values()];
    const inTime = (work: Promise<unknown>): Promise<unknown> =>
      Promise.race([work, sleep(LAST_SAVE_MS, null, { ref: false })]);
    this.isClosed = true;
    this.matches.clear();
    await inTime(Promise.all(matches.map(async ({ handle }) => handle?.suspend())));
    for (const { peers } of matches) peers.close();
    await Promise.all([this.threads.close(), inTime(this.saves.flush())]);
  }

  /** The limit per address stops a match from starting, but not from resuming after a move from another node. */
  private hasCapacityFor({ code, settings, opener, began, epoch }: MatchSpec): boolean {
    const availability = this.availability(code, settings, opener);
    if (availability !== 'full') return availability === 'free' || availability === 'shareTaken';
    return epoch > began && this.matches.size < RESUME_CAP_SHARE * this.options.caps.masters;
  }

  private async start(match: RunningMatch, hasCapacity: boolean): Promise<void> {
    const { code, opener, began, epoch, settings } = match.spec;
    if (epoch === began) this.saves.save(match.spec, null);
    await this.cooldownFor(opener);
    const saved = epoch === began ? { settings, checkpoint: TICK_ZERO } : await this.saves.load(match.spec);
    if (this.matches.get(code) !== match) return;
    if (!saved || !hasCapacity) return this.callbacks.end(code, 'lost');
    const { layout } = saved.settings;
    if (layout && layout !== settings.layout) return this.callbacks.restart(code, { ...settings, layout });
    // A master that has failed may have crashed its whole thread, and a large battle's ticks are long.
    const isIsolated = match.failedAt.length > 0 || registerSlots(settings) > REGISTER_SLOTS;
    const handle = (match.handle = this.threads.start(
      { settings, checkpoint: saved.checkpoint, roster: match.spec.roster },
      { report: (report) => this.onReport(match, report), failed: (reason) => this.fail(match, reason) },
      isIsolated,
    ));
    const cooledDown = sleep(START_COOLDOWN_MS, null, { ref: false }).then(() =>
      this.recentStarts.delete(handle),
    );
    this.recentStarts.set(handle, { opener, cooledDown });
  }

  private cooldownFor(opener: string): Promise<unknown> {
    const stoppedEarly = [...this.recentStarts].filter(
      ([{ isStopped }, each]) => isStopped && each.opener === opener,
    );
    return Promise.all(stoppedEarly.map(([, { cooledDown }]) => cooledDown));
  }

  private onReport(match: RunningMatch, { frames, ticks, lateTicks, isOver, save }: Report): void {
    for (const frame of unpackFrames(frames)) {
      if (frame[0] >= OVER_WEBRTC) match.peers.send(frame[0] - OVER_WEBRTC, frame.subarray(1));
      else this.callbacks.deliver(match.spec.code, frame);
    }
    this.counts.ticks += ticks;
    this.counts.lateTicks += lateTicks;
    match.overSince = isOver ? (match.overSince ?? this.options.now()) : null;
    if (save) this.saves.save(match.spec, save);
  }

  private fail(match: RunningMatch, reason: string): void {
    const { code, settings } = match.spec;
    if (this.matches.get(code) !== match) return;
    const now = this.options.now();
    match.failedAt = [...match.failedAt.filter((at) => now - at < RESTART_WINDOW_MS), now];
    const givesUp = match.failedAt.length > MAX_RESTARTS;
    const next = givesUp ? 'is ended' : 'restarts from its checkpoint';
    this.options.warn(
      `A dedicated master (${settings.mode}, seed ${settings.seed}) failed, and ${next}. ${reason}`,
    );
    if (givesUp) return this.callbacks.end(code, 'crashed');
    this.counts.restarts++;
    this.callbacks.restart(code);
  }
}
