import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Command } from '../../shared/protocol/commands.ts';
import type { RoomState } from '../../shared/protocol/room-state.ts';
import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import type { MatchSettings, SettingsChange } from '../../shared/rules/settings.ts';
import type { Snapshot } from '../../shared/state/snapshot.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import type { ModeAudio } from '../audio/mode-audio.ts';
import type { ActionName } from '../input/actions.ts';
import type { Commander } from '../input/commander.ts';
import type { Question } from '../input/context.ts';
import type { KeyboardLayout } from '../input/devices/keyboard-layout.ts';
import type { Progress } from '../progress/format.ts';
import type { RoomSession } from '../session/room-session.ts';
import type { ShownMatch } from '../shown-match.ts';
import type { Tooltips } from '../ui/hud/tooltips.ts';
import type { IconName } from '../ui/icon.tsx';
import type { EntityName } from '../ui/entity-info.ts';
import type { Kilt } from '../view/kilts.ts';
import type { ModeScene } from '../view/mode-scene.ts';

/** What the HUD's components share. It does not change during a match. */
export interface HudContext {
  match: ShownMatch;
  commander: Commander;
  /** The player's own kilt. */
  kilt: Kilt;
  keyboard: KeyboardLayout;
  tooltips: Tooltips;
  /** The action whose button the current lesson highlights. */
  highlightedAction: Signal<ActionName | null>;
}

/** The current look of an action's button. All fields are primitives, so that an unchanged tile is not re-rendered. */
export interface Tile {
  name: ActionName;
  /** Not needed for an action named after a unit or a building, which shows its portrait. */
  icon?: IconName;
  /** Shown under the picture if there is no cost. */
  caption?: string;
  /** Negative for a refund. */
  cost?: number;
  currency?: IconName;
  badge?: string;
  /** A dimmed button can still be pressed, so that the player is told what is missing. */
  isDimmed?: boolean;
  /** The action is armed: the next click in the viewport performs it. */
  isActive?: boolean;
  tip?: string;
  /** The tower that it improves, and the level that it buys. The tooltip shows what changes, and the map the new range. */
  upgrades?: EntityName;
  level?: number;
}

export interface TileGroup {
  title: string;
  tiles: Tile[];
}

export interface Lesson {
  /** Stored in the settings, so it must not change. */
  name: string;
  title: string;
  text(commander: Commander): string;
  /** Without it, the lesson is only text, and the player dismisses it. */
  isDone?(commander: Commander): boolean;
  /** While this is false, later lessons are shown first. */
  isDue?(commander: Commander): boolean;
  /** The button to highlight, and the place to point at. */
  highlight?(commander: Commander): ActionName | null;
  place?(commander: Commander): Point | null;
}

/** Large text that is shown briefly over the viewport when its title changes. */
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
  /** Asked before the command is sent. */
  question: Question;
}

/** Everything that a mode adds to the page. */
export interface ModeUi {
  // The title and the lobby.
  emblem: EntityName;
  /** Its button on the title, in place of one that hosts it. */
  TitleButton?: (props: { session: RoomSession }) => JSX.Element;
  /** The settings that come from the host's own browser, whenever the host chooses this mode. */
  ownSettings?(): SettingsChange;
  /** What the lobby says of the match that is chosen. */
  Briefing?: (props: { settings: MatchSettings }) => JSX.Element;
  choices(settings: MatchSettings): LobbyChoice[];
  /** The setting for the size of the register, if the lobby should suggest one that the host's machine can hold. */
  sizes?: { name: string; values: readonly number[] };
  /** The portrait beside each seat. By default, a Scotsman or a redcap, by the seat's team. */
  seatPortrait?: EntityName;
  /** For a mode that has sides. */
  sides?: readonly { name: string; icon: IconName }[];

  // In play.
  /** One of `ControlScheme`. By default, the player's team. */
  controlScheme?: number;
  /** The camera's distance as the match opens, if that is not the usual one. */
  openingMetres?(settings: MatchSettings): number | undefined;
  /** A change in this number means that the map has been reset, so the camera centres on the player's units again. */
  turnOf?(snapshot: Snapshot): number;
  /** The spawn zones to mark on the map. */
  nextZones?(interpolated: InterpolatedState, settings: MatchSettings): number[];
  /** What a player did by `callWave`, after their name. By default, that they called that wave. */
  describeCall?(wave: number): string;
  /** False while the player should not be reminded that nobody is harvesting. */
  isTimeToHarvest?(snapshot: Snapshot): boolean;
  /** The status bar at the top of the HUD: progress towards the mode's goal. */
  Status: (hud: HudContext) => JSX.Element;
  commandCard(commander: Commander): TileGroup[];
  /** Without it, a spectator has no command card. */
  spectatorCommandCard?(commander: Commander): TileGroup[];
  lessons(commander: Commander, settings: MatchSettings): readonly Lesson[];
  announcement?(hud: HudContext): Announcement | null;
  scene?: ModeScene;
  audio?: ModeAudio;
  /** Replaces the banner that says who paused the match. */
  pauseBanner?(match: ShownMatch, snapshot: Snapshot): JSX.Element | null;
  menuItems?(commander: Commander): MenuItem[];
  /** Covers the viewport between turns. */
  Interval?: (props: { match: ShownMatch; snapshot: Snapshot }) => JSX.Element;

  // The result screen. A mode that never ends has none.
  result?: {
    headline(props: ResultProps): [title: string, detail: string];
    /** The score in one line, for the picture to share. */
    score(props: ResultProps): string;
    Stats: (props: ResultProps) => JSX.Element;
    /** For an outcome with no winner: whether the players succeeded. */
    isSuccess?(snapshot: Snapshot): boolean;
    /** How the list of replays says that it was won, if not that the glen was held. */
    wonText?: string;
    /** What a player keeps of it. */
    progress?(props: ResultProps): Partial<Progress>;
    /** An offer of the match that comes after it. */
    next?(props: ResultProps): { label: string; settings: SettingsChange } | null;
    /** An offer to continue the match after its result. */
    playOn?(snapshot: Snapshot): Pick<MenuItem, 'label' | 'command'> | null;
  };
}
