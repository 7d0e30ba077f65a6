import type { Sample } from '../../shared/records/replay/sampler.ts';
import type { Origin } from '../../shared/records/save.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import type { WorldState } from '../../shared/state/world-state.ts';
import type { Terrain } from '../../shared/terrain/mesh.ts';

/** The match at one tick: a master's own World, or a checkpoint. */
export type Captured = WorldState | Uint8Array;

export interface SaveFile {
  file: Uint8Array;
  playTick: number;
}

export interface ReplayBlock {
  bytes: Uint8Array;
  firstTick: number;
}

export type ToRecords =
  /** Answered with the head of the replay's file. */
  | { type: 'begin'; settings: MatchSettings; terrain: Terrain }
  | { type: 'sample'; sample: Sample }
  /** Answered once every block so far has been posted. */
  | { type: 'flush' }
  /** Answered with a SaveFile, or with null if the checkpoint is not valid. */
  | { type: 'save'; captured: Captured; origin: Origin };

export type FromRecords =
  { type: 'block'; block: ReplayBlock } | { type: 'answer'; answer: Uint8Array | SaveFile | true | null };
