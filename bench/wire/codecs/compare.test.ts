import { expect, test } from 'vitest';
import { recordBattle } from '../../harness/battle.ts';
import { COLUMNS } from './codec.ts';
import { assertDecoded, CODECS } from './compare.ts';
import { unzigzag, VarintStream, zigzag } from './varints.ts';

const trace = recordBattle(256, 4);

test.each(Object.keys(CODECS))('%s decodes every snapshot of a battle, at both precisions', (name) => {
  for (const precision of ['exact', 'coarse']) {
    const codec = CODECS[name](trace, precision, COLUMNS);
    trace.forEach((snapshot, index) => {
      codec.transmit(index);
      assertDecoded(codec, snapshot, precision, COLUMNS);
    });
    expect(() => assertDecoded(codec, trace[0], precision, [])).toThrow('wrongly');
  }
});

test.each([
  [0, 0, 1],
  [-8, 3, 1],
  [63, -64, 2],
  [-65_535, 65_535, 5],
])('the deltas %i and %i take %i bytes', (dx, dz, bytes) => {
  const out = new VarintStream(new Uint8Array(8));
  out.writePair(zigzag(dx), zigzag(dz));
  const input = new VarintStream(out.bytes);
  expect([unzigzag(input.readPair()), unzigzag(input.second), out.offset]).toEqual([dx, dz, bytes]);
});
