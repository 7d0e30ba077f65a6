import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import type { MirroredProjectiles } from '../../shared/replica/mirrored-projectiles.ts';
import type { Ruleset } from '../../shared/rules/ruleset.ts';
import type { Camera } from './camera.ts';
import type { GameEvent } from './event-detector.ts';
import type { InputFeedback } from './input-feedback.ts';
import type { Kilt } from './kilts.ts';

/** How the players of a match appear to the local player. */
export interface PlayerLooks {
  seats: readonly number[];
  kiltOf(seat: number): Kilt;
  nameOf(seat: number): string;
  /** Whether a team is drawn as the enemy. The horde always is, even to its own leader. */
  isFoe(team: number): boolean;
}

/** The input for drawing one frame. The view only reads it. */
export interface Frame extends PlayerLooks {
  rules: Ruleset;
  interpolated: InterpolatedState;
  projectiles: MirroredProjectiles;
  /** The events since the last frame. */
  events: readonly GameEvent[];
  camera: Camera;
  /** The slots of the units that may be on screen. */
  inView: Uint16Array;
  feedback: InputFeedback;
  /** The spawn zones that the next wave will come from. */
  nextZones: readonly number[];
  /** The local clock. */
  seconds: number;
  /** How far to advance animations: the time since the last frame, or zero while the match is paused. */
  deltaSeconds: number;
  /** The player prefers reduced motion: nothing sways, drifts or flashes. */
  isMotionReduced: boolean;
}
