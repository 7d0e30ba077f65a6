import { clamp } from '../../netcode/clamp.ts';
import { InterpolatedState } from '../../replica/interpolated-state.ts';
import { MirroredProjectiles } from '../../replica/mirrored-projectiles.ts';
import { TICK_MS, ticks } from '../../rules/scale.ts';
import type { Snapshot } from '../../state/snapshot.ts';
import { RecordError } from '../record-error.ts';
import type { Message } from './block-info.ts';
import type { DecodedBlock } from './block.ts';
import { decodeSpan, type Replay, type Span } from './replay.ts';

/** After a seek, launches this recent are flown again. */
const IN_FLIGHT_TICKS = ticks(2.5);

/** What is drawn. Each seek makes a new one, since neither part can run backwards. */
interface Shown {
  interpolated: InterpolatedState;
  projectiles: MirroredProjectiles;
}

/** Plays a replay through the same interpolation and projectiles as a replica's. */
export class ReplayPlayer {
  /** The first and last ticks of play. */
  readonly from: number;
  readonly until: number;
  /** The tick of play that is wanted. `shown` follows once its block is unpacked. */
  tick: number;
  speed = 1;
  isPaused = false;
  shown!: Shown;
  /** Why the block at `tick` cannot be shown, if it cannot. */
  error: RecordError | null = null;
  onMessage: ((message: Message) => void) | null = null;

  /** By the index of its span. */
  private readonly blocks = new Map<
    number,
    { loading: Promise<unknown>; block?: DecodedBlock | RecordError }
  >();
  /** Null after a seek. */
  private drawn: { index: number; tick: number; frames: Map<number, Snapshot> } | null = null;

  constructor(readonly replay: Replay) {
    this.from = this.tick = replay.spans[0].from;
    this.until = replay.spans[replay.spans.length - 1].until;
  }

  get span(): Span {
    return this.replay.spans[this.index];
  }

  get hasEnded(): boolean {
    return this.tick >= this.until;
  }

  /** Resolves once `shown` is at that tick, or a later call has asked for another. */
  async seek(tick: number): Promise<void> {
    this.moveTo(tick);
    this.drawn = null;
    await this.load();
    this.draw();
  }

  /** Plays on for so long, unless it is waiting for a block. */
  advance(ms: number): void {
    if (this.drawn?.tick === this.tick && !this.isPaused)
      this.moveTo(this.tick + (ms * this.speed) / TICK_MS);
    void this.load();
    this.draw();
  }

  private get index(): number {
    return this.replay.spans.findLastIndex(({ from }) => from <= this.tick);
  }

  /** A tick at which nothing was recorded leads to the next at which something was. */
  private moveTo(tick: number): void {
    this.tick = clamp(tick, this.from, this.until);
    if (this.tick > this.span.until) this.tick = this.replay.spans[this.index + 1].from;
  }

  /** Keeps the blocks on both sides too: the next to play on, and the last for its launches. */
  private load(): Promise<unknown> {
    const { blocks, replay, index } = this;
    const wanted = [index, index - 1, index + 1].filter((each) => each in replay.spans);
    for (const each of blocks.keys()) if (!wanted.includes(each)) blocks.delete(each);
    for (const each of wanted) {
      if (blocks.has(each)) continue;
      const entry: { loading: Promise<unknown>; block?: DecodedBlock | RecordError } = {
        loading: decodeSpan(replay, replay.spans[each]).then(
          (block) => (entry.block = block),
          (error: unknown) => {
            if (!(error instanceof RecordError)) throw error;
            entry.block = error;
          },
        ),
      };
      blocks.set(each, entry);
    }
    return Promise.all(wanted.filter((each) => each <= index).map(async (each) => blocks.get(each)?.loading));
  }

  private draw(): void {
    const { index, tick, replay } = this;
    const [earlier, block] = [index - 1, index].map((each) => this.blocks.get(each)?.block);
    this.error = block instanceof RecordError ? block : null;
    if (!block || block instanceof RecordError || (!earlier && index > 0)) return;
    if (!this.drawn)
      this.shown = {
        interpolated: new InterpolatedState(replay.setup, replay.terrain),
        projectiles: new MirroredProjectiles(replay.setup),
      };
    const { interpolated, projectiles } = this.shown;

    const since = this.drawn?.tick ?? tick - IN_FLIGHT_TICKS;
    const isNew = (each: { tick: number }): boolean => each.tick > since && each.tick <= tick;
    if (earlier && !(earlier instanceof RecordError) && since < block.info.ticks[0])
      projectiles.add(earlier.launches.filter(isNew));
    // A launch is recorded when it arrives, so a block's first few may be older than the block.
    const isEntered = this.drawn !== null && this.drawn.index !== index;
    projectiles.add(block.launches.filter((each) => isNew(each) || (isEntered && each.tick <= since)));
    for (const { info, until } of replay.spans.slice(
      Math.max(0, (this.drawn?.index ?? index) - 1),
      index + 1,
    ))
      for (const message of info.messages)
        if (isNew(message) && message.tick <= until) this.onMessage?.(message);

    const frameTicks = block.info.ticks;
    const first = frameTicks.findLastIndex((each) => each <= tick);
    const second = Math.min(first + 1, frameTicks.length - 1);
    const kept = this.drawn?.index === index ? this.drawn.frames : undefined;
    const [from, to] = [first, second].map((frame) => kept?.get(frame) ?? block.snapshot(frame));
    const share = (tick - frameTicks[first]) / (frameTicks[second] - frameTicks[first] || 1);
    interpolated.update(from, first === second ? from : to, from.tick + (to.tick - from.tick) * share);
    projectiles.update(interpolated);
    this.drawn = {
      index,
      tick,
      frames: new Map([
        [second, to],
        [first, from],
      ]),
    };
  }
}
