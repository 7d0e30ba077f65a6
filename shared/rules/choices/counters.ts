import type { BuildingName } from '../buildings.ts';
import type { ForkName } from './forks.ts';
import type { UnitName } from '../units.ts';

export type EntityName = UnitName | BuildingName | ForkName;

/** What each is good against. Weaknesses are derived from this table, so the two cannot disagree. */
const BEATS: Partial<Record<EntityName, EntityName[]>> = {
  scotsman: ['giant', 'scarab', 'mummy', 'sphinx', 'lantern'],
  tosser: ['redcap', 'kappa', 'sphinx'],
  slinger: ['kelpie', 'bogle', 'giant', 'huldra', 'lantern'],
  mortar: ['redcap', 'trow', 'nuckelavee', 'trollKing'],
  launcher: ['bogle', 'giant', 'kappa'],
  chute: ['trow', 'redcap', 'kappa'],
  dyke: ['bogle'],
  scatterer: ['redcap', 'kelpie', 'scarab', 'lantern'],
  marksman: ['giant', 'nuckelavee', 'huldra', 'oni'],
  burner: ['bogle', 'trow', 'draugr', 'trollKing'],
  setter: ['kelpie', 'bogle'],
  ram: ['trow', 'giant', 'kappa', 'mummy'],
  windmill: ['redcap', 'bogle'],
  splitter: ['trow', 'redcap'],
  freezer: ['nuckelavee', 'kelpie'],
  redcap: ['slinger', 'launcher', 'marksman'],
  bogle: ['tosser', 'piper', 'chute'],
  trow: ['scotsman', 'slinger', 'launcher', 'scatterer', 'windmill'],
  kelpie: ['scotsman', 'piper', 'mortar', 'burner'],
  giant: ['dyke', 'gate', 'bothy', 'factory'],
  nuckelavee: ['scotsman', 'dyke', 'gate'],
  draugr: ['slinger', 'launcher'],
  huldra: ['mortar'],
  trollKing: ['slinger', 'dyke', 'gate'],
  scarab: ['mortar', 'dyke', 'gate'],
  mummy: ['slinger', 'chute'],
  sphinx: ['slinger', 'launcher', 'marksman'],
  lantern: ['mortar', 'chute', 'dyke', 'gate'],
  kappa: ['scotsman', 'mortar'],
  oni: ['scotsman', 'dyke', 'gate'],
};

export const goodAgainst = (name: EntityName): EntityName[] => BEATS[name] ?? [];

export const weakAgainst = (name: EntityName): EntityName[] =>
  (Object.keys(BEATS) as EntityName[]).filter((other) => goodAgainst(other).includes(name));
