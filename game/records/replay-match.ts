import type { MatchSetup } from '../../shared/modes/mode.ts';
import { localRoom, type RoomState } from '../../shared/protocol/room-state.ts';
import type { BlockInfo } from '../../shared/records/replay/block-info.ts';
import type { ReplayPlayer } from '../../shared/records/replay/player.ts';
import { FIRST_SPECTATOR } from '../../shared/rules/scale.ts';
import type { Terrain } from '../../shared/terrain/mesh.ts';
import type { Picture, ShownMatch } from '../shown-match.ts';

/** After a stall, as in a hidden tab, the replay goes on from where it was. */
const MAX_STEP_MS = 500;

/** Shows a replay as a match that a spectator is watching. */
export class ReplayMatch implements ShownMatch {
  readonly setup: MatchSetup;
  readonly terrain: Terrain;
  readonly seat = FIRST_SPECTATOR;
  readonly isLive = false;
  private advancedAt: number | null = null;
  private cached: { info: BlockInfo; room: RoomState } | null = null;

  /** The player must have something to show: see its `seek`. */
  constructor(readonly player: ReplayPlayer) {
    ({ setup: this.setup, terrain: this.terrain } = player.replay);
  }

  /** The players as they were at the moment that is shown. */
  get room(): RoomState {
    const { info } = this.player.span;
    if (this.cached?.info !== info) this.cached = { info, room: localRoom(this.setup.settings, info) };
    return this.cached.room;
  }

  get speed(): number {
    return this.player.isPaused ? 0 : this.player.speed;
  }

  advance(): Picture {
    const now = performance.now();
    this.player.advance(document.hidden ? 0 : Math.min(now - (this.advancedAt ?? now), MAX_STEP_MS));
    this.advancedAt = now;
    return { ...this.player.shown, wholeTick: 0 };
  }

  command(): null {
    return null;
  }

  ping(): void {}
}
