import { createWorld } from '../modes/simulations.ts';
import { BitReader, Malformed, type BitStream } from '../netcode/codec/bit-stream.ts';
import { decode, encode, type Codec } from '../netcode/codec/codec.ts';
import type { Cells, Column } from '../netcode/codec/columns.ts';
import type { LogEntry } from '../protocol/commands.ts';
import type { MatchSettings } from '../rules/settings.ts';
import { step } from '../sim/step.ts';
import { MATCH_BOUNDS, TABLES, type World } from '../sim/world.ts';

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** Only a reader refuses. A master must never fall over in saving what it has. */
function demand(stream: BitStream, isSound: boolean): void {
  if (!isSound && stream instanceof BitReader) throw new Malformed('a value is out of bounds');
}

/** Codes the cells that are not zero, and refuses any that is out of its column's bounds. */
function codeColumn(stream: BitStream, cells: Cells, { min, max }: Column): void {
  const isSet = (slot: number): boolean => !Object.is(cells[slot], 0);
  for (let slot = 0; (slot = stream.nextMarked(slot, cells.length, isSet)) < cells.length; slot++) {
    let value: number;
    if (cells instanceof Float32Array) {
      float[0] = cells[slot];
      floatBits[0] = stream.bits(floatBits[0], 32);
      value = float[0];
    } else {
      value = stream.golomb(cells[slot], cells.BYTES_PER_ELEMENT * 3 - 2);
    }
    demand(stream, value >= min && value <= max);
    cells[slot] = value;
  }
}

/** A whole World, walked by its declaration: nothing in it is named here. */
const worldCodec =
  (settings: MatchSettings): Codec<World> =>
  (stream, world = createWorld(settings)) => {
    for (const [name, max] of Object.entries(MATCH_BOUNDS) as [keyof World['match'], number][]) {
      world.match[name] = stream.bits(world.match[name], 32);
      demand(stream, world.match[name] <= max);
    }
    demand(stream, world.match.pausedTicks <= world.match.tick);
    for (const [name, columns] of Object.entries(TABLES) as [keyof typeof TABLES, Record<string, Column>][]) {
      const table: Record<string, Cells> = world[name];
      for (const [column, bounds] of Object.entries(columns)) codeColumn(stream, table[column], bounds);
    }
    return world;
  };

export const saveCheckpoint = (world: World): Uint8Array => encode(worldCodec(world.settings), world);

/** A checkpoint comes from another player's machine. Null if it is not a World. */
export const loadCheckpoint = (settings: MatchSettings, bytes: Uint8Array): World | null =>
  decode(worldCodec(settings), bytes);

/** Steps a World on to `untilTick`, giving it each logged input at its own tick. */
export function replay(world: World, log: readonly LogEntry[], untilTick: number): void {
  let next = 0;
  while (world.match.tick < untilTick) {
    const tick = world.match.tick + 1;
    const inputs = [];
    for (; next < log.length && log[next].tick <= tick; next++) {
      if (log[next].tick === tick) inputs.push(log[next].input);
    }
    step(world, inputs);
  }
}

/** FNV-1a over a checkpoint. Equal Worlds have equal hashes. */
export const hashWorld = (world: World): number =>
  saveCheckpoint(world).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
