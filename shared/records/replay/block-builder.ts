import type { MatchSetup } from '../../modes/mode.ts';
import { hasLargeRegister } from '../../modes/registry.ts';
import { join } from '../../netcode/transport/split.ts';
import { ticks } from '../../rules/scale.ts';
import type { MatchSettings } from '../../rules/settings.ts';
import type { Terrain } from '../../terrain/mesh.ts';
import { fileHeader, packBlock, type Block } from '../container.ts';
import { describeMatch } from '../match-info.ts';
import { MAX_LAUNCHES, MAX_MARKS, MAX_MESSAGES } from './block-info.ts';
import { encodeBlock, type BlockContent } from './block.ts';
import { marksBetween } from './marks.ts';
import type { Sample } from './sampler.ts';
import type { Precision } from './tracks.ts';

/** Blocks begin short, so that little is lost of a short match, and double in length up to the longest. */
const [FIRST_BLOCK_TICKS, LONGEST_BLOCK_TICKS] = [ticks(1.25), ticks(10)];
/** After a longer silence a new block begins, so that units do not glide across the gap. */
const MAX_GAP_TICKS = ticks(2);
/** A wall that is falling has one mark, not one for each stone. */
const BETWEEN_BREACHES_TICKS = ticks(15);

/** 1.6 cm and 3 cm; for a large register, 6 cm and 12 cm. */
export const precisionOf = (settings: MatchSettings): Precision =>
  hasLargeRegister(settings) ? { step: 16, tolerance: 32 } : { step: 4, tolerance: 8 };

/** The start of a replay's file. Its packed blocks follow, in the order in which they were made. */
export const writeReplayHead = async (settings: MatchSettings, terrain: Terrain): Promise<Uint8Array> =>
  join([
    fileHeader('replay'),
    await packBlock({ info: describeMatch(settings, terrain), words: new Uint32Array(0) }),
  ]);

/** Collects samples into blocks. It holds one block's snapshots, however long the match is. */
export class BlockBuilder {
  private content: BlockContent | null = null;
  /** False while the block holds only the last frame of the one before. */
  private hasNews = false;
  private blockTicks = FIRST_BLOCK_TICKS;
  private breachTick = -Infinity;

  constructor(
    private readonly setup: MatchSetup,
    private readonly onBlock: (block: Block, firstTick: number) => void,
  ) {}

  add({ tick, snapshot, players, bots, launches, messages }: Sample): void {
    const ticksOn = tick - (this.content?.ticks.at(-1) ?? tick);
    if (snapshot && (ticksOn <= 0 || ticksOn > MAX_GAP_TICKS)) {
      this.flush();
      this.content = null;
    }
    const content = (this.content ??= {
      ticks: [],
      snapshots: [],
      launches: [],
      messages: [],
      marks: [],
      players,
      bots,
    });
    Object.assign(content, { players, bots });
    content.launches.push(...launches.slice(0, MAX_LAUNCHES - content.launches.length));
    content.messages.push(...messages.slice(0, MAX_MESSAGES - content.messages.length));
    this.hasNews = true;
    if (!snapshot) return;

    for (const mark of marksBetween(this.setup, content.snapshots.at(-1) ?? snapshot, snapshot)) {
      if (mark.type === 'breach' && Math.abs(tick - this.breachTick) < BETWEEN_BREACHES_TICKS) continue;
      if (mark.type === 'breach') this.breachTick = tick;
      if (content.marks.length < MAX_MARKS) content.marks.push({ ...mark, tick });
    }
    content.ticks.push(tick);
    content.snapshots.push(snapshot);
    if (tick - content.ticks[0] < this.blockTicks) return;
    this.blockTicks = Math.min(2 * this.blockTicks, LONGEST_BLOCK_TICKS);
    this.flush();
  }

  /** Ends the block. The next begins with its last frame, so that no stretch of play lies between two blocks. */
  flush(): void {
    const { content, setup } = this;
    if (!content || !this.hasNews) return;
    this.onBlock(encodeBlock(setup.schema, content, precisionOf(setup.settings)), content.ticks[0]);
    const [ticks, snapshots] = [content.ticks.slice(-1), content.snapshots.slice(-1)];
    this.content = { ...content, ticks, snapshots, launches: [], messages: [], marks: [] };
    this.hasNews = false;
  }
}
