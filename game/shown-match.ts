import type { MatchSetup } from '../shared/modes/mode.ts';
import type { CameraReport } from '../shared/protocol/camera-report.ts';
import type { Command } from '../shared/protocol/commands.ts';
import type { RoomState } from '../shared/protocol/room-state.ts';
import type { Replica } from '../shared/replica/replica.ts';
import type { Point, Terrain } from '../shared/terrain/mesh.ts';
import type { SpeedRequest } from './session/speed-request.ts';

/** What there is to draw at one moment. */
export type Picture = Pick<Replica, 'interpolated' | 'projectiles' | 'wholeTick'>;

/** What the screen and a mode's HUD need of a match, whether it is being played or replayed. */
export interface ShownMatch {
  readonly setup: MatchSetup;
  readonly terrain: Terrain;
  readonly room: RoomState;
  readonly seat: number;
  /** An order given now would be sent. */
  readonly isLive: boolean;
  /** How fast animations run, where 1 is real time. */
  readonly speed: number;
  /** A replay has none. */
  readonly speeds?: SpeedRequest;
  /** Brings the picture up to the present. */
  advance(camera: CameraReport): Picture;
  /** Returns what to tell the player, if the command will not reach a running match at once. */
  command(command: Command): string | null;
  ping(at: Point): void;
}
