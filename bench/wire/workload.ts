import { HeadlessMatch } from '../../shared/master/headless-match.ts';
import { HEADER_BYTES, TRANSPORT_ACK_BYTES } from '../../shared/net/headers.ts';
import type { Weather } from '../../shared/net/lossy-link.ts';
import type { Snapshot } from '../../shared/protocol/snapshot.ts';
import { length, STEPS_PER_METRE, ticks } from '../../shared/rules/scale.ts';
import { createWorld } from '../../shared/sim/world.ts';

const WARM_UP_SECONDS = 10;
const RATE = 10;

export interface Run {
  /** Every snapshot that the guest applied. */
  trace: Snapshot[];
  /** Averages: units alive, units that move over 0.5 m in a second, projectiles in flight. */
  alive: number;
  moving: number;
  projectiles: number;
  /** Units whose position differs from the snapshot before, summed over the trace. */
  moves: number;
  positionBytes: number;
  resyncs: number;
  /** Whole IP packets that arrive at the guest. */
  kbits: Record<keyof typeof TRANSPORT_ACK_BYTES, number>;
}

const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);

function countMoved({ units: from }: Snapshot, { units: to }: Snapshot, steps: number): number {
  const isSame = (slot: number): boolean =>
    from.alive[slot] > 0 && from.generation[slot] === to.generation[slot];
  const hasMoved = (slot: number): boolean =>
    length(to.x[slot] - from.x[slot], to.z[slot] - from.z[slot]) > steps;
  return to.alive.filter((alive, slot) => alive && isSame(slot) && hasMoved(slot)).length;
}

/** A Great Battle in steady state, as its guest receives it. */
export function runBattle(seconds: number, weather: Partial<Weather>): Run {
  const world = createWorld({ mode: 'battle', seed: 1, rate: RATE });
  const match = new HeadlessMatch(world);
  const trace: Snapshot[] = [];
  const { replica } = match.join(1, weather, { onSnapshot: (snapshot) => trace.push(snapshot) });
  for (let left = ticks(WARM_UP_SECONDS); left > 0; left--) match.tick();
  trace.length = 0;
  const before = { ...replica.connection.counts, ...replica.bytes };
  let projectiles = 0;
  for (let left = ticks(seconds); left > 0; left--) {
    match.tick();
    projectiles += sum(world.projectiles.alive) / ticks(seconds);
  }

  const after = { ...replica.connection.counts, ...replica.bytes };
  const grown = (name: keyof typeof before): number => after[name] - before[name];
  const kbits = (route: keyof Run['kbits']): number => {
    const headers =
      grown('packetsIn') * HEADER_BYTES[route] + grown('packetsOut') * TRANSPORT_ACK_BYTES[route];
    return ((grown('bytesIn') + headers) * 8) / seconds / 1000;
  };
  const moved = (back: number, steps: number): number[] =>
    trace.slice(back).map((snapshot, index) => countMoved(trace[index], snapshot, steps));
  return {
    trace,
    alive: sum(trace.map(({ units }) => sum(units.alive))) / trace.length,
    moving: sum(moved(RATE, STEPS_PER_METRE / 2)) / (trace.length - RATE),
    projectiles,
    moves: sum(moved(1, 0)),
    positionBytes: grown('positions'),
    resyncs: replica.counts.resyncs,
    kbits: { direct: kbits('direct'), turn: kbits('turn'), relay: kbits('relay') },
  };
}
