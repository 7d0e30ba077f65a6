import type { Picture } from '../../shared/replica/picture.ts';
import type { Volley } from '../../shared/replica/volley.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import type { Camera, Pixel } from './camera.ts';
import type { Kilt } from './kilts.ts';

/** A building that the player is about to place. */
export interface Ghost extends Point {
  kind: number;
  /** Why it cannot go there, in words, or null if it can. */
  refusal: string | null;
}

/** Where an order was just given. */
export interface OrderMarker extends Point {
  hostile: boolean;
  at: number;
}

/** What the player's hands are doing, as far as it shows. */
export interface Pointing {
  selected: readonly number[];
  /** A slot of the building list, or -1. */
  selectedBuilding: number;
  box: [Pixel, Pixel] | null;
  ghosts: readonly Ghost[];
  markers: readonly OrderMarker[];
}

/** All that drawing one frame needs. The view reads it, and changes none of it. */
export interface Frame {
  picture: Picture;
  volley: Volley;
  camera: Camera;
  pointing: Pointing;
  kiltOf(seat: number): Kilt;
  /** Of the local clock, and since the last frame. */
  seconds: number;
  elapsed: number;
}
