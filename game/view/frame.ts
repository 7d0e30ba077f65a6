import type { Picture } from '../../shared/replica/picture.ts';
import type { Volley } from '../../shared/replica/volley.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import type { Plot } from '../../shared/terrain/placement.ts';
import type { Camera, Pixel } from './camera.ts';
import type { Kilt } from './kilts.ts';

/** What the player is about to place: one building, or a line of wall. */
export interface Blueprint {
  plots: readonly Plot[];
  /** What it is and costs. */
  words: string;
  /** Why none of it can be built, in words, or null if some can. */
  refusal: string | null;
}

/** A seat's ping or, with no seat, an alert. */
export interface Beacon extends Point {
  seat: number | null;
  at: number;
}

export const BEACON_SECONDS = 5;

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
  blueprint: Blueprint | null;
  /** The spawn zone that the horde's player recruits at, or -1. */
  zone: number;
  beacons: readonly Beacon[];
  markers: readonly OrderMarker[];
}

/** All that drawing one frame needs. The view reads it, and changes none of it. */
export interface Frame {
  picture: Picture;
  volley: Volley;
  camera: Camera;
  pointing: Pointing;
  /** The spawn zones that the next wave will come from. */
  nextZones: readonly number[];
  kiltOf(seat: number): Kilt;
  /** Of the local clock, and since the last frame. */
  seconds: number;
  elapsed: number;
}
