import type { JSX } from 'preact';
import type { Point } from '../../shared/terrain/mesh.ts';
import type { ModeAudio } from '../audio/mode-audio.ts';
import type { ActionName } from '../input/actions.ts';
import type { Commander } from '../input/commander.ts';
import type { Match } from '../session/match.ts';
import type { Tile } from '../ui/commands/action-button.tsx';
import type { PieceName } from '../ui/pieces.ts';
import type { Kilt } from '../view/kilts.ts';
import type { ModeScene } from '../view/mode-scene.ts';

/** What the HUD reads. It is the same for the whole of a match. */
export interface HudContext {
  match: Match;
  commander: Commander;
  /** The player's own. */
  kilt: Kilt;
}

export interface Group {
  title: string;
  tiles: Tile[];
}

export interface Lesson {
  /** Settings keep it, so it is never changed. */
  name: string;
  title: string;
  words(commander: Commander): string;
  /** Without it, the lesson is there to be read, and the player says when that is done. */
  isDone?(commander: Commander): boolean;
  /** Until this is so, later lessons go first. */
  isDue?(commander: Commander): boolean;
  /** The button, and the place on the field, to point out. */
  lights?(commander: Commander): ActionName | null;
  place?(commander: Commander): Point | null;
}

/** Large words that pass over the field when they change. */
export interface Announcement {
  title: string;
  detail: string;
}

/** How one mode looks in the interface. */
export interface ModeUi {
  emblem: PieceName;
  /** The top of the HUD: what the mode is played for. */
  Status: (hud: HudContext) => JSX.Element;
  card(commander: Commander): Group[];
  /** Without it, a spectator has none. */
  spectatorsCard?(commander: Commander): Group[];
  lessons(commander: Commander): readonly Lesson[];
  announcement?(hud: HudContext): Announcement | null;
  scene?: ModeScene;
  audio?: ModeAudio;
}
