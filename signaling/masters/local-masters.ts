import { setTimeout as sleep } from 'node:timers/promises';
import { registerSlots } from '../../shared/modes/registry.ts';
import type { Clock } from '../../shared/netcode/transport/link.ts';
import type { Availability } from '../../shared/protocol/room-state.ts';
import { REGISTER_SLOTS } from '../../shared/rules/scale.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import { isLoopback } from '../addresses/server-addresses.ts';
import type { Options } from '../config/options.ts';
import type { Checkpoints } from '../store/checkpoint-store.ts';
import { framesIn } from './frame-batch.ts';
import type { Tenancy } from './master-handle.ts';
import type { Charter, Court, MasterFigures, Masters } from './masters.ts';
import type { Report } from './thread-messages.ts';
import { Threads } from './thread-pool.ts';

/** A World is deterministic, so a crash may well come again. After so many restarts in so long, the match is ended. */
const MAX_RESTARTS = 3;
const RESTARTS_REMEMBERED_MS = 5 * 60_000;
/** A match that is over gives its place up after this long, though its players still look at the result. */
const LINGER_MS = 10 * 60_000;
/** A master costs much to start. One that is stopped sooner than this holds up its address's next until then. */
const YOUNG_MS = 1000;
const TICK_ZERO = new Uint8Array(0);

export interface LocalMastersOptions {
  caps: Options['caps'];
  /** How many one address may have, unless it is this machine's own. */
  share: number;
  script: URL;
  checkpoints: Checkpoints;
  /** A checkpoint of other rules is never found. */
  wireVersion: string;
  now: Clock;
  warn: (line: string) => void;
}

/** One match in one epoch. */
interface Epoch {
  charter: Charter;
  /** Null while it waits for its turn and its checkpoint. */
  tenancy: Tenancy | null;
  failedAt: number[];
  overSince: number | null;
}

/** The dedicated masters of this process. One that fails is started again from its checkpoint. */
export class LocalMasters implements Masters {
  private readonly reigns = new Map<string, Epoch>();
  private readonly threads: Threads;
  private readonly young = new Map<Tenancy, { opener: string; grown: Promise<unknown> }>();
  private readonly counts = { restarts: 0, ticks: 0, lateTicks: 0 };

  constructor(
    private readonly court: Court,
    private readonly options: LocalMastersOptions,
  ) {
    this.threads = new Threads(options.script, options.caps.threads);
  }

  get figures(): MasterFigures {
    return { running: this.threads.running, ...this.counts };
  }

  vacancy(code: string, settings: MatchSettings, opener: string): Availability {
    const { masters, units } = this.options.caps;
    if (masters === 0) return 'off';
    if (registerSlots(settings) > units) return 'tooLarge';
    if (this.reigns.has(code)) return 'free';
    if (this.reigns.size >= masters) return 'full';
    const held = [...this.reigns.values()].filter(({ charter }) => charter.opener === opener).length;
    return isLoopback(opener) || held < this.options.share ? 'free' : 'shareTaken';
  }

  isOver(code: string): boolean {
    return typeof this.reigns.get(code)?.overSince === 'number';
  }

  follow(charter: Charter): void {
    const { code, opener, settings, began, epoch, roster } = charter;
    const last = this.reigns.get(code);
    if (last?.charter.epoch === epoch) {
      last.charter = charter;
      return last.tenancy?.post({ type: 'roster', roster });
    }
    // A share keeps a match from starting. It does not end one that is carried on from another node.
    const hasPlace = ['free', 'shareTaken'].includes(this.vacancy(code, settings, opener));
    const goesOn = last?.charter.began === began;
    if (goesOn) last.tenancy?.stop();
    else this.dismiss(code);
    const reign: Epoch = { charter, tenancy: null, failedAt: goesOn ? last.failedAt : [], overSince: null };
    this.reigns.set(code, reign);
    this.start(reign, hasPlace).catch((error: unknown) => this.fail(reign, String(error)));
  }

  receive(code: string, frame: Uint8Array): void {
    // A copy, because posting a view would send the whole buffer behind it.
    this.reigns.get(code)?.tenancy?.post({ type: 'datagram', frame: new Uint8Array(frame), at: Date.now() });
  }

  dismiss(code: string): void {
    const reign = this.reigns.get(code);
    if (!reign) return;
    this.reigns.delete(code);
    reign.tenancy?.stop();
    this.attempt(this.options.checkpoints.forget(this.keyOf(reign)));
  }

  sweep(): void {
    for (const [code, { overSince }] of [...this.reigns])
      if (overSince !== null && this.options.now() - overSince > LINGER_MS) this.court.end(code, null);
    this.threads.sweep();
  }

  async close(): Promise<void> {
    this.reigns.clear();
    await this.threads.close();
  }

  private async start(reign: Epoch, hasPlace: boolean): Promise<void> {
    const { checkpoints } = this.options;
    const { code, opener, began, epoch, settings } = reign.charter;
    if (epoch === began) this.attempt(checkpoints.save(this.keyOf(reign), TICK_ZERO));
    await this.turnFor(opener);
    const checkpoint = await (epoch === began ? TICK_ZERO : checkpoints.load(this.keyOf(reign)));
    if (this.reigns.get(code) !== reign) return;
    if (!checkpoint || !hasPlace) return this.court.end(code, 'lost');
    // One that has failed may be what took its whole thread down, and a large battle's turns are long.
    const isApart = reign.failedAt.length > 0 || registerSlots(settings) > REGISTER_SLOTS;
    const tenancy = (reign.tenancy = this.threads.start(
      { settings, checkpoint, roster: reign.charter.roster },
      { report: (report) => this.hear(reign, report), failed: (reason) => this.fail(reign, reason) },
      isApart,
    ));
    const grown = sleep(YOUNG_MS, null, { ref: false }).then(() => this.young.delete(tenancy));
    this.young.set(tenancy, { opener, grown });
  }

  private turnFor(opener: string): Promise<unknown> {
    const wasted = [...this.young].filter(([{ isStopped }, each]) => isStopped && each.opener === opener);
    return Promise.all(wasted.map(([, { grown }]) => grown));
  }

  private hear(reign: Epoch, { frames, ticks, lateTicks, isOver, checkpoint }: Report): void {
    for (const frame of framesIn(frames)) this.court.deliver(reign.charter.code, frame);
    this.counts.ticks += ticks;
    this.counts.lateTicks += lateTicks;
    reign.overSince = isOver ? (reign.overSince ?? this.options.now()) : null;
    if (checkpoint) this.attempt(this.options.checkpoints.save(this.keyOf(reign), checkpoint));
  }

  private fail(reign: Epoch, reason: string): void {
    const { code, settings } = reign.charter;
    if (this.reigns.get(code) !== reign) return;
    const now = this.options.now();
    reign.failedAt = [...reign.failedAt.filter((at) => now - at < RESTARTS_REMEMBERED_MS), now];
    const givesUp = reign.failedAt.length > MAX_RESTARTS;
    const next = givesUp ? 'is ended' : 'restarts from its checkpoint';
    this.options.warn(
      `A dedicated master (${settings.mode}, seed ${settings.seed}) failed, and ${next}. ${reason}`,
    );
    if (givesUp) return this.court.end(code, 'crashed');
    this.counts.restarts++;
    this.court.renew(code);
  }

  private keyOf({ charter: { id, began } }: Epoch): string {
    return `${this.options.wireVersion}:${id}:${began}`;
  }

  /** A store that is down costs a match only its way back from a crash. */
  private attempt(storing: Promise<void>): void {
    storing.catch((error: unknown) => this.options.warn(`The store of checkpoints failed. ${String(error)}`));
  }
}
