import type { ComponentChildren, JSX } from 'preact';
import {
  landOf,
  layoutOf,
  MODE_NAMES,
  modeOf,
  MODES,
  type ModeName,
} from '../../../shared/modes/registry.ts';
import { seatsAll } from '../../../shared/protocol/room-seats.ts';
import type { RoomState } from '../../../shared/protocol/room-state.ts';
import { MUTATOR_OPTIONS, MUTATORS, mutatorsOf } from '../../../shared/rules/choices/mutators.ts';
import { LANDS } from '../../../shared/rules/lands/lands.ts';
import { SNAPSHOT_RATES, type MatchSettings, type SettingsChange } from '../../../shared/rules/settings.ts';
import { randomSeed, readSeed } from '../../address.ts';
import type { LobbyChoice } from '../../modes/mode-ui.ts';
import { uiOf } from '../../modes/registry.ts';
import { UNAVAILABLE } from '../../session/errors.ts';
import type { RoomSession } from '../../session/room-session.ts';
import { Check, Choice } from '../fields.tsx';
import { Icon } from '../icon.tsx';
import { TerrainMap } from '../pictures.tsx';
import { PasswordField, RoomChecks } from './room-controls.tsx';
import { SizeAdvice } from './size-advice.tsx';

const MODE_CHOICE: LobbyChoice = {
  name: 'mode',
  label: 'Mode',
  values: MODE_NAMES,
  format: (name) => MODES[name as ModeName].title,
};
const RATE_CHOICE: LobbyChoice = { name: 'rate', label: 'Snapshots a second', values: SNAPSHOT_RATES };

function seedShapesMap(settings: MatchSettings): boolean {
  const [one, other] = [0, 1].map((seed) => layoutOf({ ...settings, seed }).seed);
  return one !== other;
}

/** The lobby's match settings. Everyone sees them, and only the owner can change them. */
export function MatchSettingsForm({
  session,
  room,
  isOwner,
  children,
}: {
  session: RoomSession;
  room: RoomState;
  isOwner: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const asked = session.outbox.asAsked(room);
  const { settings } = asked;
  const { seed } = settings;
  const { sizes, Briefing } = uiOf(settings);
  const { options } = modeOf(settings);
  const [hasMutators, mutators] = [options.includes(MUTATOR_OPTIONS[0]), mutatorsOf(options, settings)];
  const { ground } = LANDS[landOf(settings)];
  const terrain = session.terrains.get(settings);
  const change = (part: SettingsChange): void => session.send('configure', { settings: part });

  /** Offers only the values that leave a seat for every player in the room. */
  const choice = ({ name, label, values, format }: LobbyChoice): JSX.Element => (
    <Choice
      key={name}
      label={label}
      value={settings[name]}
      values={values.filter((value) => seatsAll(room, { ...settings, [name]: value }))}
      format={format}
      isFixed={!!room.saved && name !== RATE_CHOICE.name}
      isPending={settings[name] !== room.settings[name]}
      onChange={(value) =>
        change({
          [name]: value,
          ...(name === MODE_CHOICE.name && uiOf({ ...settings, mode: `${value}` }).ownSettings?.()),
        })
      }
    />
  );

  return (
    <section class="choices">
      <h2>The glen</h2>
      <fieldset disabled={!isOwner} aria-label="Match">
        <TerrainMap
          land={landOf(settings)}
          terrain={terrain}
          modeScene={uiOf(settings).scene}
          label="Map preview"
        />
        {[MODE_CHOICE, ...uiOf(settings).choices(settings)].map(choice)}
        {Briefing && <Briefing settings={settings} />}
        {ground && <p class="small ground">{ground}</p>}
        {!room.saved && (hasMutators || seedShapesMap(settings)) && (
          <div class="seed">
            <label>
              Seed
              <input
                key={seed}
                defaultValue={seed}
                onChange={(event) => change({ seed: readSeed(event.currentTarget.value.trim()) })}
              />
            </label>
            <button
              class="round"
              aria-label="Draw a new seed"
              title="Draw a new seed"
              onClick={() => change({ seed: randomSeed() })}
            >
              <Icon name="dice" />
            </button>
          </div>
        )}
        {isOwner && <PasswordField session={session} />}
        <RoomChecks session={session} room={room} />
      </fieldset>
      {hasMutators && (
        <details>
          <summary>
            Mutators{mutators.length > 0 && `: ${mutators.map(({ title }) => title).join(', ')}`}
          </summary>
          <fieldset disabled={!isOwner || !!room.saved} aria-label="Mutators">
            {MUTATORS.map(({ name, title, purpose, bonus }) => (
              <Check
                key={name}
                label={`${title}. ${purpose} Score +${bonus * 100}%`}
                isChecked={settings[name] === 'on'}
                isPending={settings[name] !== room.settings[name]}
                onChange={(isOn) => change({ [name]: isOn ? 'on' : 'off' })}
              />
            ))}
          </fieldset>
        </details>
      )}
      <details>
        <summary>Advanced{asked.isDedicated && ': the server runs the match'}</summary>
        <fieldset disabled={!isOwner} aria-label="Advanced">
          {choice(RATE_CHOICE)}
          <Choice
            label="The match runs on"
            value={asked.isDedicated}
            isFixed={!!room.saved}
            isPending={asked.isDedicated !== room.isDedicated}
            values={room.dedicated === 'free' || room.isDedicated ? [false, true] : [false]}
            format={(isDedicated) => (isDedicated ? 'The server' : 'The owner')}
            onChange={(isDedicated) => session.send('configure', { isDedicated })}
          />
        </fieldset>
        {!room.isDedicated && !room.saved && room.dedicated !== 'free' && (
          <p class="small">{UNAVAILABLE[room.dedicated]}</p>
        )}
      </details>
      {isOwner && sizes && !room.saved && !asked.isDedicated && (
        <SizeAdvice session={session} settings={settings} sizes={sizes} />
      )}
      {room.isDedicated && room.dedicated !== 'free' && (
        <div class="row" role="alert">
          <p class="error">{UNAVAILABLE[room.dedicated]}</p>
          {isOwner && (
            <button onClick={() => session.send('configure', { isDedicated: false })}>
              Host it in this browser
            </button>
          )}
        </div>
      )}
      {children}
    </section>
  );
}
