import type { Terrain } from '../../shared/terrain/mesh.ts';
import type { Kilt } from './kilts.ts';
import type { LandLook } from './land-look.ts';
import type { ModeScene } from './mode-scene.ts';
import { renderPortrait } from './portrait.ts';
import { drawMapTerrain, renderTerrainImage } from './overlay/minimap.ts';
import { softwareContext } from './overlay/software-context.ts';

/** Draws the interface's portraits and terrain maps. They are slow to render, so each is rendered once and copied. */
export class PictureCache {
  private readonly portraits = new Map<string, HTMLCanvasElement>();
  /** Only the latest, which the lobby and then the minimap show. */
  private map: { terrain: Terrain; image: HTMLCanvasElement } | null = null;

  /** Fills a square canvas with a unit or a building, on a transparent background. */
  drawPortrait(
    canvas: HTMLCanvasElement,
    subject: Parameters<typeof renderPortrait>[0],
    kilt: Kilt,
    look: LandLook,
  ): void {
    const key = `${subject} ${kilt.name}`;
    const portrait = this.portraits.get(key) ?? renderPortrait(subject, kilt, look);
    this.portraits.set(key, portrait);
    const context = softwareContext(canvas);
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.imageSmoothingQuality = 'high';
    context.drawImage(portrait, 0, 0, canvas.width, canvas.height);
  }

  drawTerrainMap(canvas: HTMLCanvasElement, look: LandLook, terrain: Terrain, mode: ModeScene): void {
    if (this.map?.terrain !== terrain) this.map = { terrain, image: renderTerrainImage(look, terrain) };
    drawMapTerrain(softwareContext(canvas), terrain, this.map.image, mode);
  }
}
