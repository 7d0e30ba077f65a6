import type { MatchSetup } from '../modes/mode.ts';
import { join } from '../netcode/transport/split.ts';
import type { Lineup } from '../protocol/lineup.ts';
import { packBlock } from '../records/container.ts';
import { BlockBuilder, writeReplayHead } from '../records/replay/block-builder.ts';
import { Sampler } from '../records/replay/sampler.ts';
import { captureSave, writeSave } from '../records/save.ts';
import { navigationOf, type World } from '../sim/world.ts';
import type { Terrain } from '../terrain/mesh.ts';

export const LINEUP: Lineup = { players: [{ seat: 0, name: 'Morag', kilt: 2 }], bots: [1] };

export const saveOf = (world: World): Promise<Uint8Array> =>
  writeSave(captureSave(world, navigationOf(world).terrain, { ...LINEUP, savedBy: 0, matchId: 'test' }));

/** Records a replay in one thread and in memory. A page does the same with a Worker and IndexedDB. */
export class Recording {
  readonly sampler: Sampler;
  private readonly builder: BlockBuilder;
  private readonly parts: Promise<Uint8Array>[];

  constructor(setup: MatchSetup, terrain: Terrain) {
    this.parts = [writeReplayHead(setup.settings, terrain)];
    this.builder = new BlockBuilder(setup, (block) => this.parts.push(packBlock(block)));
    this.sampler = new Sampler(
      setup,
      () => LINEUP,
      (sample) => this.builder.add(sample),
    );
  }

  /** Of the blocks that are finished. */
  async bytes(): Promise<number> {
    return (await Promise.all(this.parts)).reduce((sum, { length }) => sum + length, 0);
  }

  async file(): Promise<Uint8Array> {
    this.sampler.flush();
    this.builder.flush();
    return join(await Promise.all(this.parts));
  }
}
