import { LANDS } from '../../../shared/rules/lands/lands.ts';
import {
  DIFFICULTIES,
  DIFFICULTY,
  LAND,
  LAND_NAMES,
  MAP_NAMES,
  type LandName,
  type MatchSettings,
} from '../../../shared/rules/settings.ts';
import { MAP_TITLES } from '../../../shared/terrain/maps/layouts.ts';
import type { LobbyChoice } from '../../modes/mode-ui.ts';
import { capitalised } from '../text.ts';

/** The lobby's map setting, for modes in which the host chooses the map. */
export const MAP_CHOICE: LobbyChoice = {
  name: 'map',
  label: 'Map',
  values: MAP_NAMES,
  format: (name) => MAP_TITLES[name as MatchSettings['map']],
};

export const DIFFICULTY_CHOICE: LobbyChoice = {
  name: DIFFICULTY.name,
  label: 'Difficulty',
  values: DIFFICULTIES,
  format: (name) => capitalised(`${name}`),
};

export const LAND_CHOICE: LobbyChoice = {
  name: LAND.name,
  label: 'Land',
  values: LAND_NAMES,
  format: (name) => LANDS[name as LandName].title,
};
