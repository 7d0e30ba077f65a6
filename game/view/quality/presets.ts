/** What a quality draws. */
export interface QualityPreset {
  /** For a software renderer: the ground is lit by the vertex, models are simple, and shadows are blobs. */
  isLowDetail: boolean;
  /** The side of the shadow map, unless it is plain. */
  shadowPixels: number;
  /** Outlines, cloud shadows, soft shadow edges and the grain of the ground. */
  isHighDetail: boolean;
  /** The share of trees, rocks and tufts that grow. */
  scenery: number;
  /** A model that would be fewer pixels high than this is drawn as its largest pieces. */
  nearPixels: number;
  particles: number;
  splats: number;
  trails: number;
}

// prettier-ignore
export const QUALITY_PRESETS = {
  high: { isLowDetail: false, shadowPixels: 2048, isHighDetail: true, scenery: 1, nearPixels: 17, particles: 1200, splats: 500, trails: 1500 },
  medium: { isLowDetail: false, shadowPixels: 1024, isHighDetail: false, scenery: 0.6, nearPixels: 30, particles: 500, splats: 200, trails: 600 },
  low: { isLowDetail: true, shadowPixels: 0, isHighDetail: false, scenery: 0.3, nearPixels: 44, particles: 60, splats: 24, trails: 40 },
} satisfies Record<string, QualityPreset>;

export type PresetName = keyof typeof QUALITY_PRESETS;
