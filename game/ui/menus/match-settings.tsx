import type { ComponentChildren, JSX } from 'preact';
import { MAX_PASSWORD_LENGTH } from '../../../shared/protocol/room-requests.ts';
import { seatsAll } from '../../../shared/protocol/room-seats.ts';
import type { RoomState } from '../../../shared/protocol/room-state.ts';
import {
  DIFFICULTIES,
  MAP_NAMES,
  MAX_ROUNDS,
  MAX_SIDE_SIZE,
  MODE_NAMES,
  MODES,
  SNAPSHOT_RATES,
  type MatchSettings,
} from '../../../shared/rules/match.ts';
import { MAP_TITLES } from '../../../shared/terrain/layouts.ts';
import { readSeed } from '../../address.ts';
import { MODE_UIS } from '../../modes/registry.ts';
import { UNAVAILABLE } from '../../session/errors.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { cachedTerrain } from '../../session/terrain-cache.ts';
import { Check, Choice, including } from '../fields.tsx';
import { TerrainMap } from '../pictures.tsx';
import { capitalised } from '../words.ts';

const BATTLE_SIZES = [256, 512, 1024, 2048, 4096];
const SIDE_SIZES = Array.from({ length: MAX_SIDE_SIZE }, (_, index) => index + 1);
const ROUNDS = Array.from({ length: MAX_ROUNDS }, (_, index) => index + 1);

/** The lobby's choices. Everyone sees them, and the host changes them. */
export function MatchSettingsForm({
  session,
  room,
  isHost,
  children,
}: {
  session: RoomSession;
  room: RoomState;
  isHost: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const { settings } = room;
  const { mode, map, seed, units } = settings;
  const terrain = cachedTerrain(settings);
  const hasRoom = (part: Partial<MatchSettings>): boolean => seatsAll(room, { ...settings, ...part });
  const modes = MODE_NAMES.filter((mode) => hasRoom({ mode }));
  const sizes = SIDE_SIZES.filter((size) => hasRoom({ size }));
  const change = (part: Partial<MatchSettings>): void => session.send('configure', { settings: part });

  function choice<Name extends keyof MatchSettings>(
    label: string,
    name: Name,
    values: readonly MatchSettings[Name][],
    words: (value: MatchSettings[Name]) => string = String,
  ): JSX.Element {
    const choose = (value: MatchSettings[Name]): void => change({ [name]: value });
    return (
      <Choice key={name} label={label} value={settings[name]} values={values} words={words} choose={choose} />
    );
  }
  return (
    <section class="choices">
      <h2>The glen</h2>
      <fieldset disabled={!isHost} aria-label="Match">
        <TerrainMap terrain={terrain} modeScene={MODE_UIS[mode].scene} label="Map preview" />
        {choice('Mode', 'mode', modes, (name) => MODES[name].title)}
        {MODES[mode].building && choice('Map', 'map', MAP_NAMES, (name) => MAP_TITLES[name])}
        {mode === 'coop' && choice('Difficulty', 'difficulty', DIFFICULTIES, capitalised)}
        {mode === 'versus' && choice('Rounds', 'rounds', ROUNDS)}
        {mode === 'skirmish' && choice('Sides', 'size', sizes, (size) => `${size} v ${size}`)}
        {mode === 'battle' && choice('Units', 'units', including(units, BATTLE_SIZES))}
        {choice('Snapshots a second', 'rate', SNAPSHOT_RATES)}
        {(mode === 'battle' || (MODES[mode].building && map === 'random')) && (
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
              onInput={(event) => session.send('configure', { password: event.currentTarget.value })}
            />
          </label>
        ) : null}
        <Choice
          label="The match runs on"
          value={room.isDedicated}
          values={room.dedicated === 'free' || room.isDedicated ? [false, true] : [false]}
          words={(isDedicated) => (isDedicated ? 'The server' : 'The host')}
          choose={(isDedicated) => session.send('configure', { isDedicated })}
        />
        <Check
          label="List this room in public"
          isOn={room.isPublic}
          set={(isPublic) => session.send('configure', { isPublic })}
        />
      </fieldset>
      {room.isDedicated && room.dedicated !== 'free' && (
        <div class="row" role="alert">
          <p class="error">{UNAVAILABLE[room.dedicated]}</p>
          {isHost && (
            <button onClick={() => session.send('configure', { isDedicated: false })}>
              Host it in this browser
            </button>
          )}
        </div>
      )}
      {!room.isDedicated && room.dedicated !== 'free' && <p class="small">{UNAVAILABLE[room.dedicated]}</p>}
      {children}
    </section>
  );
}
