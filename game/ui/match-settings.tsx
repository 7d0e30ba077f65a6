import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { MAX_PASSWORD_LENGTH, type RoomState } from '../../shared/protocol/room.ts';
import {
  DIFFICULTIES,
  MAP_NAMES,
  MAX_ROUNDS,
  MODE_NAMES,
  MODES,
  SNAPSHOT_RATES,
  type MatchSettings,
} from '../../shared/rules/modes.ts';
import { makeGlen } from '../../shared/terrain/glen.ts';
import { MAP_TITLES } from '../../shared/terrain/layouts.ts';
import { readSeed } from '../address.ts';
import type { Visit } from '../room/visit.ts';
import { Chart } from './minimap.tsx';

const BATTLE_SIZES = [256, 512, 1024, 2048, 4096];
const ROUNDS = Array.from({ length: MAX_ROUNDS }, (_, index) => index + 1);

const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

/** The lobby's choices. Everyone sees them, and the host changes them. */
export function MatchSettingsForm({
  visit,
  room,
  isHost,
}: {
  visit: Visit;
  room: RoomState;
  isHost: boolean;
}): JSX.Element {
  const { settings } = room;
  const { mode, map, seed, units } = settings;
  const terrain = useMemo(() => makeGlen(settings), [mode, map, seed, units]);
  const change = (part: Partial<MatchSettings>): void => visit.tell('configure', { settings: part });

  function choice<Name extends keyof MatchSettings>(
    label: string,
    name: Name,
    values: readonly MatchSettings[Name][],
    words: (value: MatchSettings[Name]) => string = String,
  ): JSX.Element {
    return (
      <label key={name}>
        {label}
        <select
          aria-label={label}
          value={settings[name]}
          onChange={(event) => change({ [name]: values[event.currentTarget.selectedIndex] })}
        >
          {values.map((value) => (
            <option key={value} value={value}>
              {words(value)}
            </option>
          ))}
        </select>
      </label>
    );
  }
  return (
    <div class="choices">
      <Chart terrain={terrain} label="Map preview" />
      <fieldset disabled={!isHost} aria-label="Match">
        {choice('Mode', 'mode', MODE_NAMES, (name) => MODES[name].title)}
        {mode !== 'battle' && choice('Map', 'map', MAP_NAMES, (name) => MAP_TITLES[name])}
        {mode === 'coop' && choice('Difficulty', 'difficulty', DIFFICULTIES, capitalised)}
        {mode === 'versus' && choice('Rounds', 'rounds', ROUNDS)}
        {mode === 'battle' &&
          choice(
            'Units',
            'units',
            [...new Set([...BATTLE_SIZES, units])].sort((a, b) => a - b),
          )}
        {choice('Snapshots a second', 'rate', SNAPSHOT_RATES)}
        {(map === 'random' || mode === 'battle') && (
          <label>
            Seed
            <input
              key={seed}
              defaultValue={seed}
              onChange={(event) => change({ seed: readSeed(event.currentTarget.value.trim()) })}
            />
          </label>
        )}
        {isHost ? (
          <label>
            Password
            <input
              maxLength={MAX_PASSWORD_LENGTH}
              placeholder={room.hasPassword ? 'Set' : 'None'}
              autocomplete="off"
              onInput={(event) => visit.tell('configure', { password: event.currentTarget.value })}
            />
          </label>
        ) : null}
        <label class="check">
          <input
            type="checkbox"
            checked={room.isPublic}
            onChange={(event) => visit.tell('configure', { isPublic: event.currentTarget.checked })}
          />
          List this room in public
        </label>
      </fieldset>
    </div>
  );
}
