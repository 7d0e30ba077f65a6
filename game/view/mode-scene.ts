import type { Terrain } from '../../shared/terrain/mesh.ts';
import type { Decals } from './effects/decals.ts';
import type { Effects } from './effects/effects.ts';
import type { CheeringTeamOf } from './figures/animator.ts';
import type { Frame } from './frame.ts';
import type { Painter } from './overlay/painter.ts';
import type { SceneContext } from './scene/scene-context.ts';

/** A mode's objects in the 3D scene. */
export interface SceneLayer {
  /** Called every frame, after the buildings and before the projectiles and units. */
  draw(frame: Frame, decals: Decals, effects: Effects): void;
}

/** What a mode adds to the view. A mode that adds nothing is `{}`. */
export interface ModeScene {
  /** Called again whenever the scene is rebuilt, so a layer must hold no match state. */
  createLayer?(sceneContext: SceneContext): SceneLayer;
  /** Its layer sets the time of day, through `shading.daylight`. */
  hasDaylight?: boolean;
  /** Replaces `defaultCheeringTeam`. */
  cheeringTeam?: CheeringTeamOf;
  /** Draws on the overlay, above everything else. */
  drawCaptions?(painter: Painter, frame: Frame): void;
  /** Whether `drawCaptions` draws the health bar for this kind of unit, in place of the overlay. */
  hasOwnHealthBar?(unitKind: number): boolean;
  /** Draws fixed marks on the terrain map of the lobby and the minimap, at one pixel a metre. */
  drawMapTerrain?(context: CanvasRenderingContext2D, terrain: Terrain): void;
  /** Draws changing marks on the minimap, below the units. */
  drawMapMarkers?(context: CanvasRenderingContext2D, frame: Frame): void;
}
