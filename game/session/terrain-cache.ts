import { layoutOf } from '../../shared/modes/registry.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import { generateTerrain } from '../../shared/terrain/maps/generator.ts';
import type { Terrain } from '../../shared/terrain/mesh.ts';

/** Keeps the terrain that was last asked for. */
export class TerrainCache {
  private last: { key: string; terrain: Terrain } | undefined;

  get(settings: MatchSettings): Terrain {
    const layout = layoutOf(settings);
    const key = JSON.stringify(layout);
    if (this.last?.key !== key) this.last = { key, terrain: generateTerrain(layout) };
    return this.last.terrain;
  }
}
