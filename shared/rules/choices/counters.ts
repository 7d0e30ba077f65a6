import type { BuildingName } from '../buildings.ts';
import type { ForkName } from './forks.ts';
import type { UnitName } from '../units.ts';

export type EntityName = UnitName | BuildingName | ForkName;

/** What each is good against. Weaknesses are derived from this table, so the two cannot disagree. */
const BEATS: Partial<Record<EntityName, EntityName[]>> = {
  scotsman: ['giant'],
  tosser: ['redcap'],
  slinger: ['kelpie', 'bogle', 'giant'],
  mortar: ['redcap', 'trow', 'nuckelavee'],
  launcher: ['bogle', 'giant'],
  chute: ['trow', 'redcap'],
  dyke: ['bogle'],
  scatterer: ['redcap', 'kelpie'],
  marksman: ['giant', 'nuckelavee'],
  burner: ['bogle', 'trow'],
  setter: ['kelpie', 'bogle'],
  ram: ['trow', 'giant'],
  windmill: ['redcap', 'bogle'],
  splitter: ['trow', 'redcap'],
  freezer: ['nuckelavee', 'kelpie'],
  redcap: ['slinger', 'launcher', 'marksman'],
  bogle: ['tosser', 'piper', 'chute'],
  trow: ['scotsman', 'slinger', 'launcher', 'scatterer', 'windmill'],
  kelpie: ['scotsman', 'piper', 'mortar', 'burner'],
  giant: ['dyke', 'gate', 'bothy', 'factory'],
  nuckelavee: ['scotsman', 'dyke', 'gate'],
};

export const goodAgainst = (name: EntityName): EntityName[] => BEATS[name] ?? [];

export const weakAgainst = (name: EntityName): EntityName[] =>
  (Object.keys(BEATS) as EntityName[]).filter((other) => goodAgainst(other).includes(name));
