import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import type { MirroredProjectiles } from '../../shared/replica/mirrored-projectiles.ts';
import type { Camera } from './camera.ts';
import type { GameEvent } from './event-detector.ts';
import type { InputFeedback } from './input-feedback.ts';
import type { Kilt } from './kilts.ts';

/** Who is in the match, as one player sees them. */
export interface PlayerLooks {
  seats: readonly number[];
  kiltOf(seat: number): Kilt;
  nameOf(seat: number): string;
  /** Whether a team is drawn as the enemy. The horde always is, even to its own leader. */
  isFoe(team: number): boolean;
}

/** All that drawing one frame needs. The view reads it, and changes none of it. */
export interface Frame extends PlayerLooks {
  interpolated: InterpolatedState;
  projectiles: MirroredProjectiles;
  /** What has happened in the picture since the last frame. */
  events: readonly GameEvent[];
  camera: Camera;
  feedback: InputFeedback;
  /** The spawn zones that the next wave will come from. */
  nextZones: readonly number[];
  /** Of the local clock. */
  seconds: number;
  /** How far to move every animation on: the time since the last frame, or none in a pause. */
  deltaSeconds: number;
  /** The player wants less motion: nothing sways, drifts or flashes. */
  isMotionReduced: boolean;
}
