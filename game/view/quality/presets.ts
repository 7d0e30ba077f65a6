/** The rendering settings of one quality. */
export interface QualityPreset {
  /** For a software renderer: per-vertex lighting on the ground, simplified models and blob shadows. */
  isLowDetail: boolean;
  /** The shadow map's width and height. Unused at low detail. */
  shadowPixels: number;
  /** Outlines, cloud shadows, soft shadow edges and the grain of the ground. */
  isHighDetail: boolean;
  /** The share of trees, rocks and tufts that are drawn. */
  scenery: number;
  /** A model shorter than this on screen is drawn as only its largest pieces. */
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
