import type { MatchSetup } from '../modes/mode.ts';
import { setupOf } from '../modes/registry.ts';
import { worldFor } from '../modes/simulations.ts';
import type { Clock } from '../netcode/clock.ts';
import { decode, encode } from '../netcode/codec/codec.ts';
import { FNV_OFFSET, fnvMix } from '../netcode/fnv.ts';
import { checkpointCodec } from '../netcode/migration/checkpoint.ts';
import { resume, type MigrationState, type Resumable } from '../netcode/migration/migration-state.ts';
import { Standby } from '../netcode/migration/standby.ts';
import type { Input } from '../protocol/commands.ts';
import { TICK_HZ } from '../rules/scale.ts';
import { step } from '../sim/step.ts';
import type { World } from '../sim/world.ts';
import { stateOf } from '../state/world-state.ts';

export const saveCheckpoint = (world: World): Uint8Array => encode(checkpointCodec(world.declaration), world);

/** Null if the bytes are not a valid World. */
export function loadCheckpoint(setup: MatchSetup, bytes: Uint8Array): World | null {
  const state = decode(checkpointCodec(setup.declaration), bytes);
  return state && state.match.pausedTicks <= state.match.tick ? worldFor(setup, state) : null;
}

const simulationOf = (setup: MatchSetup): Resumable<World, Input> => ({
  tickHz: TICK_HZ,
  load: (bytes) => (bytes.length > 0 ? loadCheckpoint(setup, bytes) : worldFor(setup)),
  tickOf: (world) => world.match.tick,
  step,
});

/** The World that the last master had, or null if the migration state is invalid. */
export function resumeWorld(setup: MatchSetup, state: MigrationState<Input>): World | null {
  if (state.edition !== 1) return resume(simulationOf(setup), state);
  // A log leads to the same World only under the rules that it was played by. The match then goes on by today's.
  const { settings } = setup;
  const patch = worldFor(setup).simulation.firstEdition?.(settings) ?? {};
  const world = resume(simulationOf(setupOf(settings, [patch])), state);
  return world && worldFor(setup, stateOf(world));
}

export const createStandby = (setup: MatchSetup, now: Clock): Standby<World, Input> =>
  new Standby({ ...simulationOf(setup), save: saveCheckpoint }, now);

/** FNV-1a over a checkpoint. Equal Worlds have equal hashes. */
export const hashWorld = (world: World): number => saveCheckpoint(world).reduce(fnvMix, FNV_OFFSET) >>> 0;
