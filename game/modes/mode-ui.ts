import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Command } from '../../shared/protocol/commands.ts';
import type { RoomState } from '../../shared/protocol/room-state.ts';
import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import type { MatchSettings } from '../../shared/rules/settings.ts';
import type { Snapshot } from '../../shared/state/snapshot.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import type { ModeAudio } from '../audio/mode-audio.ts';
import type { ActionName } from '../input/actions.ts';
import type { Commander } from '../input/commander.ts';
import type { KeyboardLayout } from '../input/keyboard-layout.ts';
import type { Match } from '../session/match.ts';
import type { Tooltips } from '../ui/hud/tooltips.ts';
import type { IconName } from '../ui/icon.tsx';
import type { EntityName } from '../ui/entity-info.ts';
import type { Kilt } from '../view/kilts.ts';
import type { ModeScene } from '../view/mode-scene.ts';

/** What the HUD reads. It is the same for the whole of a match. */
export interface HudContext {
  match: Match;
  commander: Commander;
  /** The player's own. */
  kilt: Kilt;
  keyboard: KeyboardLayout;
  tooltips: Tooltips;
  /** The action whose button the current lesson highlights. */
  highlightedAction: Signal<ActionName | null>;
}

/** How an action looks just now. All plain values, so that a tile that has not changed is not drawn again. */
export interface Tile {
  name: ActionName;
  /** An action named after a unit or a building has its portrait instead. */
  icon?: IconName;
  /** Under the picture, where there is no cost. */
  caption?: string;
  /** Below zero, it pays. */
  cost?: number;
  currency?: IconName;
  badge?: string;
  /** It is dimmed, but still answers, so that a press says what is lacking. */
  isDimmed?: boolean;
  /** The next click on the field is its. */
  isActive?: boolean;
  tip?: string;
  /** The tower whose upgraded figures the tip gives. */
  upgrades?: EntityName;
}

export interface TileGroup {
  title: string;
  tiles: Tile[];
}

export interface Lesson {
  /** Settings keep it, so it is never changed. */
  name: string;
  title: string;
  text(commander: Commander): string;
  /** Without it, the lesson is there to be read, and the player says when that is done. */
  isDone?(commander: Commander): boolean;
  /** Until this is so, later lessons go first. */
  isDue?(commander: Commander): boolean;
  /** The button, and the place on the field, to point out. */
  highlight?(commander: Commander): ActionName | null;
  place?(commander: Commander): Point | null;
}

/** Large words that pass over the field when they change. */
export interface Announcement {
  title: string;
  detail: string;
}

/** A setting that the lobby offers. */
export interface LobbyChoice {
  name: string;
  label: string;
  values: readonly (string | number)[];
  format?: (value: string | number) => string;
}

export interface ResultProps {
  room: RoomState;
  snapshot: Snapshot;
}

export interface MenuItem {
  icon: IconName;
  label: string;
  command: Command;
}

/** All that one mode adds to the page. */
export interface ModeUi {
  // The title and the lobby.
  emblem: EntityName;
  choices(settings: MatchSettings): LobbyChoice[];
  /** The figure beside each seat. Without it, that is a Scotsman or a redcap, by the seat's team. */
  seatPortrait?: EntityName;
  /** For a mode that has sides. */
  sides?: readonly { name: string; icon: IconName }[];

  // In play.
  /** One of `ControlScheme`, where that is not the player's team. */
  controlScheme?: number;
  /** When this number changes the field has been set out anew, and the camera finds the player's units again. */
  turnOf?(snapshot: Snapshot): number;
  /** The spawn zones to mark on the field. */
  nextZones?(interpolated: InterpolatedState): number[];
  /** The top of the HUD: what the mode is played for. */
  Status: (hud: HudContext) => JSX.Element;
  commandCard(commander: Commander): TileGroup[];
  /** Without it, a spectator has none. */
  spectatorCommandCard?(commander: Commander): TileGroup[];
  lessons(commander: Commander): readonly Lesson[];
  announcement?(hud: HudContext): Announcement | null;
  scene?: ModeScene;
  audio?: ModeAudio;
  /** Words that take the place of the banner that says who paused the match. */
  pauseBanner?(match: Match, snapshot: Snapshot): JSX.Element | null;
  menuItems?(commander: Commander): MenuItem[];
  /** Covers the field during an interval. */
  Interval?: (props: { match: Match; snapshot: Snapshot }) => JSX.Element;

  // The end. A mode that never ends has none.
  result?: {
    headline(props: ResultProps): [title: string, detail: string];
    Stats: (props: ResultProps) => JSX.Element;
    /** For an ending that has no winner: whether it went well for the players. */
    isSuccess?(snapshot: Snapshot): boolean;
    /** A way to play on after it. */
    playOn?(snapshot: Snapshot): Omit<MenuItem, 'icon'> | null;
  };
}
