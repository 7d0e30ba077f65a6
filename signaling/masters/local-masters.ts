import { setTimeout as sleep } from 'node:timers/promises';
import { registerSlots } from '../../shared/modes/registry.ts';
import type { Clock } from '../../shared/netcode/transport/link.ts';
import type { Availability } from '../../shared/protocol/room-state.ts';
import { REGISTER_SLOTS } from '../../shared/rules/scale.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import { isLoopback } from '../addresses/server-addresses.ts';
import type { Options } from '../config/options.ts';
import type { CheckpointStore } from '../store/checkpoint-store.ts';
import { unpackFrames } from './frame-batch.ts';
import type { MasterHandle } from './master-handle.ts';
import type { MatchSpec, MasterCallbacks, MasterStats, Masters } from './masters.ts';
import type { Report } from './thread-messages.ts';
import { ThreadPool } from './thread-pool.ts';

/** A World is deterministic, so a crash may well come again. After so many restarts in so long, the match is ended. */
const MAX_RESTARTS = 3;
const RESTARTS_REMEMBERED_MS = 5 * 60_000;
/** A match that is over gives its place up after this long, though its players still look at the result. */
const LINGER_MS = 10 * 60_000;
/** A master costs much to start. One that is stopped sooner than this holds up its address's next until then. */
const START_COOLDOWN_MS = 1000;
const TICK_ZERO = new Uint8Array(0);

export interface LocalMastersOptions {
  caps: Options['caps'];
  /** How many one address may have, unless it is this machine's own. */
  mastersPerAddress: number;
  script: URL;
  checkpoints: CheckpointStore;
  /** A checkpoint of other rules is never found. */
  wireVersion: string;
  now: Clock;
  warn: (line: string) => void;
}

/** One match in one epoch. */
interface RunningMatch {
  spec: MatchSpec;
  /** Null while it waits for its turn and its checkpoint. */
  handle: MasterHandle | null;
  failedAt: number[];
  overSince: number | null;
}

/** The dedicated masters of this process. One that fails is started again from its checkpoint. */
export class LocalMasters implements Masters {
  private readonly matches = new Map<string, RunningMatch>();
  private readonly threads: ThreadPool;
  private readonly recentStarts = new Map<MasterHandle, { opener: string; cooledDown: Promise<unknown> }>();
  private readonly counts = { restarts: 0, ticks: 0, lateTicks: 0 };

  constructor(
    private readonly callbacks: MasterCallbacks,
    private readonly options: LocalMastersOptions,
  ) {
    this.threads = new ThreadPool(options.script, options.caps.threads);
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
    const { code, opener, settings, began, epoch, roster } = spec;
    const last = this.matches.get(code);
    if (last?.spec.epoch === epoch) {
      last.spec = spec;
      return last.handle?.post({ type: 'roster', roster });
    }
    // A share keeps a match from starting. It does not end one that is carried on from another node.
    const hasCapacity = ['free', 'shareTaken'].includes(this.availability(code, settings, opener));
    const isSameMatch = last?.spec.began === began;
    if (isSameMatch) last.handle?.stop();
    else this.stop(code);
    const match: RunningMatch = {
      spec,
      handle: null,
      failedAt: isSameMatch ? last.failedAt : [],
      overSince: null,
    };
    this.matches.set(code, match);
    this.start(match, hasCapacity).catch((error: unknown) => this.fail(match, String(error)));
  }

  receive(code: string, frame: Uint8Array): void {
    // A copy, because posting a view would send the whole buffer behind it.
    this.matches.get(code)?.handle?.post({ type: 'datagram', frame: new Uint8Array(frame), at: Date.now() });
  }

  stop(code: string): void {
    const match = this.matches.get(code);
    if (!match) return;
    this.matches.delete(code);
    match.handle?.stop();
    this.warnOnError(this.options.checkpoints.delete(this.keyOf(match)));
  }

  sweep(): void {
    for (const [code, { overSince }] of [...this.matches])
      if (overSince !== null && this.options.now() - overSince > LINGER_MS) this.callbacks.end(code, null);
    this.threads.sweep();
  }

  async close(): Promise<void> {
    this.matches.clear();
    await this.threads.close();
  }

  private async start(match: RunningMatch, hasCapacity: boolean): Promise<void> {
    const { checkpoints } = this.options;
    const { code, opener, began, epoch, settings } = match.spec;
    if (epoch === began) this.warnOnError(checkpoints.save(this.keyOf(match), TICK_ZERO));
    await this.cooldownFor(opener);
    const checkpoint = await (epoch === began ? TICK_ZERO : checkpoints.load(this.keyOf(match)));
    if (this.matches.get(code) !== match) return;
    if (!checkpoint || !hasCapacity) return this.callbacks.end(code, 'lost');
    // One that has failed may be what took its whole thread down, and a large battle's turns are long.
    const isIsolated = match.failedAt.length > 0 || registerSlots(settings) > REGISTER_SLOTS;
    const handle = (match.handle = this.threads.start(
      { settings, checkpoint, roster: match.spec.roster },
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

  private onReport(match: RunningMatch, { frames, ticks, lateTicks, isOver, checkpoint }: Report): void {
    for (const frame of unpackFrames(frames)) this.callbacks.deliver(match.spec.code, frame);
    this.counts.ticks += ticks;
    this.counts.lateTicks += lateTicks;
    match.overSince = isOver ? (match.overSince ?? this.options.now()) : null;
    if (checkpoint) this.warnOnError(this.options.checkpoints.save(this.keyOf(match), checkpoint));
  }

  private fail(match: RunningMatch, reason: string): void {
    const { code, settings } = match.spec;
    if (this.matches.get(code) !== match) return;
    const now = this.options.now();
    match.failedAt = [...match.failedAt.filter((at) => now - at < RESTARTS_REMEMBERED_MS), now];
    const givesUp = match.failedAt.length > MAX_RESTARTS;
    const next = givesUp ? 'is ended' : 'restarts from its checkpoint';
    this.options.warn(
      `A dedicated master (${settings.mode}, seed ${settings.seed}) failed, and ${next}. ${reason}`,
    );
    if (givesUp) return this.callbacks.end(code, 'crashed');
    this.counts.restarts++;
    this.callbacks.restart(code);
  }

  private keyOf({ spec: { id, began } }: RunningMatch): string {
    return `${this.options.wireVersion}:${id}:${began}`;
  }

  /** A store that is down costs a match only its way back from a crash. */
  private warnOnError(storing: Promise<void>): void {
    storing.catch((error: unknown) => this.options.warn(`The store of checkpoints failed. ${String(error)}`));
  }
}
