import type { Point } from '../../shared/terrain/mesh.ts';
import type { Plot } from '../../shared/terrain/placement.ts';
import type { Pixel } from './camera.ts';

/** What the player is about to place: one building, or a line of wall. */
export interface BuildPreview {
  plots: readonly Plot[];
  /** The building's name and cost. */
  label: string;
  /** The message that says why none of it can be built, or null if some can. */
  problem: string | null;
}

/** A seat's ping or, with no seat, an alert. */
export interface Beacon extends Point {
  seat: number | null;
  at: number;
}

export const BEACON_SECONDS = 5;

export const MARKER_SECONDS = 0.6;

/** Where an order was just given. */
export interface OrderMarker extends Point {
  hostile: boolean;
  at: number;
}

/** An ability being aimed from a Chieftain's position. `at` is null until there is a pointer position. */
export interface AbilityAim {
  ability: number;
  from: Point;
  at: Point | null;
}

/** The input state that the view draws: the selection, previews and markers. */
export interface InputFeedback {
  selected: readonly number[];
  selectedBuildings: readonly number[];
  /** The level whose range the selected towers show beside their own. */
  previewedLevel: number | null;
  box: [Pixel, Pixel] | null;
  buildPreview: BuildPreview | null;
  abilityAim: AbilityAim | null;
  /** The spawn zone that the horde's player recruits at, or -1. */
  zone: number;
  beacons: readonly Beacon[];
  markers: readonly OrderMarker[];
  /** A selected unit, and then the places of its queued orders. */
  waypoints: readonly Point[];
}

export const NO_FEEDBACK: InputFeedback = {
  selected: [],
  selectedBuildings: [],
  previewedLevel: null,
  box: null,
  buildPreview: null,
  abilityAim: null,
  zone: -1,
  beacons: [],
  markers: [],
  waypoints: [],
};
