import {
  bytes,
  count,
  decode,
  flag,
  list,
  set,
  struct,
  uint,
  union,
  type Codec,
} from '../netcode/codec/codec.ts';
import type { CellType } from '../netcode/codec/columns.ts';
import type { CheckpointLayout, StoredState } from './stored-state.ts';

// Reads the state in version 1 of `glenhold.match`, which held wire bytes. This file describes those bytes, so it must
// not follow changes to the World or the commands. Only its names are kept current.

/** The wire version of the one release that wrote them. */
export const V1_WIRE = 'a8743ae95166e986';

const words = (text: string): string[] => text.trim().split(/\s+/);
const columns = (text: string): Record<string, CellType> =>
  Object.fromEntries(words(text).map((each) => each.split(':') as [string, CellType]));

const OCCUPANT = 'alive:u8 generation:u8 bornTick:u32 seat:u8 team:u8 health:u16 target:u32 reloadTicks:u16';
const ORDER = 'order:u8 orderTarget:u32 goalX:f32 goalZ:f32 goalCell:u16 patch:u8';

const V1_LAYOUT: CheckpointLayout = {
  match:
    words(`tick randomsDrawn outcome winner money kills recruits paused pausedBy pausedTicks seatedMask awayMask
    wave wavesIn wavesBeaten marched nextWaveTick factoryTicks endless turn stage stageTick points awaitedMask forfeitTick`),
  tables: {
    units:
      columns(`${OCCUPANT} ${ORDER} kind:u8 activity:u8 x:f32 z:f32 vx:f32 vz:f32 resting:u8 faceX:f32 faceZ:f32
      queued:u8 wayX:f32 wayZ:f32 breach:u32 stillTicks:u16 slowTicks:u8 struckBy:u16 reelTicks:u8 pace:f32
      sheltered:u8 hasted:u8 passive:u8`),
    plans: columns(ORDER),
    buildings: columns(`${OCCUPANT} kind:u8 x:u8 z:u8 workTicks:u16 crew:u32 level:u8 rallyX:u8 rallyZ:u8`),
    projectiles: columns('alive:u8 kind:u8 team:u8 seat:u8 age:u16 x:f32 y:f32 z:f32 vx:f32 vy:f32 vz:f32'),
    recruits: columns('kind:u8 seat:u8 bothy:u32 zone:u8 trainedTicks:u16'),
    tallies: columns('count:u32'),
    holds: columns('ticks:u32'),
    bands: columns(`returnTick:u32 haggisTick:u32 chargeTick:u32 warCryTick:u32 cryUntilTick:u32 strength:u8
      points:u16 felled:u16 fell:u16 cleared:u16 pauses:u8`),
    camps: columns('returnTick:u32'),
  },
};

const tick = count(14);
const target: Codec<number> = (stream) => stream.bits(0, flag(stream) ? 14 : 10);
const [units, building] = [set(4096), uint(8)];
const order = { units, queue: flag };
const place = { x: uint(16), z: uint(16) };

const command = union({
  move: { ...order, ...place },
  attackMove: { ...order, ...place },
  attack: { ...order, target },
  stop: { units },
  hold: { units },
  raid: { units },
  build: { ...order, kind: uint(3), ...place, toX: uint(16), toZ: uint(16) },
  work: { ...order, building },
  man: { ...order, building },
  harvest: { ...order, field: uint(3) },
  ability: { ability: uint(2), ...place, target },
  unman: { building },
  upgrade: { building },
  sell: { building },
  recruit: { building, kind: uint(4) },
  dismiss: {},
  rally: { building, ...place },
  pause: { paused: flag },
  callWave: {},
  carryOn: {},
  muster: { kind: uint(4), zone: uint(3), count: uint(4) },
  concede: {},
  waive: {},
  arrive: {},
  depart: {},
});

const STATE = struct({
  tick,
  checkpoint: bytes(1 << 20),
  log: list(struct({ tick, input: struct({ seat: uint(3), seenTick: tick, command }) }), 1 << 18),
});

/** Null if the bytes are damaged. */
export function readV1State(data: Uint8Array): StoredState | null {
  const state = decode(STATE, data);
  return state && { ...state, layout: V1_LAYOUT };
}
