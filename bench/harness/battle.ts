import { DEFAULT_SETTINGS } from '../../shared/modes/registry.ts';
import { createWorld } from '../../shared/modes/simulations.ts';
import { living, type SourceSnapshot } from '../../shared/netcode/replication/snapshot.ts';
import { ticks, toMetres } from '../../shared/rules/scale.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import { capture } from '../../shared/sim/capture.ts';
import { step } from '../../shared/sim/step.ts';
import type { World } from '../../shared/sim/world.ts';
import type { Snapshot } from '../../shared/state/snapshot.ts';
import { activityBetween, assertFighting, type UnitState } from './workload.ts';

/** Snapshots a second. */
export const TRACE_RATE = 10;
/** By then the armies have met. */
export const WARM_UP_SECONDS = 10;

/** The master's snapshots of a battle, at `TRACE_RATE`. */
export type Trace = readonly SourceSnapshot<Snapshot>[];

export const battleSettings = (units: number): MatchSettings => ({
  ...DEFAULT_SETTINGS,
  mode: 'battle',
  units,
});

/** A Great Battle at tick 0. The seed is fixed, so every benchmark gets the same battle. */
export const createBattle = (units: number): World => createWorld(battleSettings(units));

export const unitsInSnapshot = ({ units }: Snapshot): UnitState[] =>
  living(units).map((id) => ({
    id,
    x: toMetres(units.x[id]),
    z: toMetres(units.z[id]),
    health: units.health[id],
  }));

export const unitsInWorld = (world: World): UnitState[] => unitsInSnapshot(capture(world));

/** Checks every second of a trace. */
export function assertTraceIsBattle(units: number, trace: Trace): void {
  for (let index = TRACE_RATE; index < trace.length; index += TRACE_RATE) {
    const [before, after] = [trace[index - TRACE_RATE], trace[index]].map(unitsInSnapshot);
    assertFighting(units, activityBetween(before, after));
  }
}

/** Records a Great Battle after its warm-up, with no network. */
export function recordBattle(units: number, seconds: number): Trace {
  const world = createBattle(units);
  for (let left = ticks(WARM_UP_SECONDS); left > 0; left--) step(world);
  const trace = Array.from({ length: seconds * TRACE_RATE }, () => {
    for (let left = ticks(1 / TRACE_RATE); left > 0; left--) step(world);
    return capture(world);
  });
  assertTraceIsBattle(units, trace);
  return trace;
}
