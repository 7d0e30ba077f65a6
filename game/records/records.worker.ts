// Encodes and compresses one match's replay and saves, away from the threads that draw and tick.

import type { MatchSetup } from '../../shared/modes/mode.ts';
import { setupOf } from '../../shared/modes/registry.ts';
import { decode } from '../../shared/netcode/codec/codec.ts';
import { checkpointCodec } from '../../shared/netcode/migration/checkpoint.ts';
import { packBlock } from '../../shared/records/container.ts';
import { BlockBuilder, writeReplayHead } from '../../shared/records/replay/block-builder.ts';
import { captureSave, writeSave, type Origin } from '../../shared/records/save.ts';
import type { Terrain } from '../../shared/terrain/mesh.ts';
import type { Captured, FromRecords, SaveFile, ToRecords } from './worker-messages.ts';

let match: { setup: MatchSetup; terrain: Terrain; builder: BlockBuilder };
let posted: Promise<void> = Promise.resolve();

/** Compression is asynchronous, and the page needs blocks and answers in the order of its requests. */
function postInTurn(make: () => Promise<FromRecords>): void {
  posted = posted.then(async () => postMessage(await make())).catch(reportError);
}

const answer = (make: () => Promise<Extract<FromRecords, { type: 'answer' }>['answer']>): void =>
  postInTurn(async () => ({ type: 'answer', answer: await make() }));

async function save(captured: Captured, origin: Origin): Promise<SaveFile | null> {
  const { setup, terrain } = match;
  const state =
    captured instanceof Uint8Array ? decode(checkpointCodec(setup.declaration), captured) : captured;
  if (!state) return null;
  const file = await writeSave(captureSave({ ...state, ...setup }, terrain, origin));
  return { file, playTick: state.match.tick - state.match.pausedTicks };
}

onmessage = ({ data: message }: MessageEvent<ToRecords>): void => {
  switch (message.type) {
    case 'begin': {
      const [setup, { terrain }] = [setupOf(message.settings), message];
      const builder = new BlockBuilder(setup, (block, firstTick) =>
        postInTurn(async () => ({ type: 'block', block: { bytes: await packBlock(block), firstTick } })),
      );
      match = { setup, terrain, builder };
      return answer(() => writeReplayHead(setup.settings, terrain));
    }
    case 'sample':
      return match.builder.add(message.sample);
    case 'flush':
      match.builder.flush();
      return answer(() => Promise.resolve(true));
    case 'save':
      return answer(() => save(message.captured, message.origin));
  }
};
