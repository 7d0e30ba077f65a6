/** What a quality draws. */
export interface Detail {
  /** For a software renderer: the ground is lit by the vertex, models are simple, and shadows are blobs. */
  isPlain: boolean;
  /** The side of the shadow map, unless it is plain. */
  shadowPixels: number;
  /** Outlines, cloud shadows, soft shadow edges and the grain of the ground. */
  isRich: boolean;
  /** The share of trees, rocks and tufts that grow. */
  scenery: number;
  /** A model that would be fewer pixels high than this is drawn as its largest pieces. */
  nearPixels: number;
  specks: number;
  splats: number;
  trails: number;
}

// prettier-ignore
export const DETAILS = {
  high: { isPlain: false, shadowPixels: 2048, isRich: true, scenery: 1, nearPixels: 17, specks: 1200, splats: 500, trails: 1500 },
  medium: { isPlain: false, shadowPixels: 1024, isRich: false, scenery: 0.6, nearPixels: 30, specks: 500, splats: 200, trails: 600 },
  low: { isPlain: true, shadowPixels: 0, isRich: false, scenery: 0.3, nearPixels: 44, specks: 60, splats: 24, trails: 40 },
} satisfies Record<string, Detail>;

export type DetailName = keyof typeof DETAILS;
