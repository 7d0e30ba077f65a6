import type { JSX } from 'preact';
import { coopRules, DIFFICULTIES, DIFFICULTY } from '../../../shared/modes/coop/rules.ts';
import { asCoop } from '../../../shared/modes/coop/state.ts';
import { BuildingKind } from '../../../shared/rules/buildings.ts';
import { MAP_MIDDLE, ticks } from '../../../shared/rules/scale.ts';
import { comingWave, waveRoster, type WaveRoster } from '../../../shared/rules/waves.ts';
import { playTick } from '../../../shared/state/snapshot.ts';
import { findBuilding } from '../../../shared/terrain/footprints.ts';
import type { Point } from '../../../shared/terrain/mesh.ts';
import { ControlScheme } from '../../input/control-scheme.ts';
import { useRefresh } from '../../ui/app-state.ts';
import { ActionButton } from '../../ui/commands/action-button.tsx';
import { clansmen, orders, works } from '../../ui/commands/tiles.ts';
import { Gauge } from '../../ui/hud/gauge.tsx';
import { Icon } from '../../ui/icon.tsx';
import { MAP_CHOICE } from '../../ui/menus/map-choice.ts';
import { Portrait } from '../../ui/pictures.tsx';
import { figuresOf, PIECES, type PieceName } from '../../ui/pieces.ts';
import { capitalised, clock, compassPoint } from '../../ui/words.ts';
import type { Announcement, HudContext, ModeUi } from '../mode-ui.ts';
import { COOP_AUDIO } from './audio.ts';
import { COOP_LESSONS } from './lessons.ts';
import { coopResult } from './result.tsx';

/** By this wave, a glen with no factory is falling behind. */
const LATE_WAVE = 5;
const SOON_TICKS = ticks(10);

/** Which way a place lies from the middle of the map, clockwise from the top of the screen. */
const bearing = ({ x, z }: Point, yaw: number): string =>
  `${(Math.atan2(x - MAP_MIDDLE, MAP_MIDDLE - z) + yaw).toFixed(2)}rad`;

function Foes({ hud, name, count }: { hud: HudContext; name: PieceName; count: number }): JSX.Element {
  const { commander, tooltips } = hud;
  const { title, purpose } = PIECES[name];
  return (
    <button
      class="foes"
      aria-label={`${count} × ${title}`}
      {...tooltips.trigger({ title, words: purpose, piece: name, figures: figuresOf(commander.rules, name) })}
    >
      <Portrait of={name} />
      {count}
    </button>
  );
}

function NextWave({ roll, hud }: { roll: WaveRoster; hud: HudContext }): JSX.Element {
  const { commander, tooltips } = hud;
  const { camera, context, rules } = commander;
  const zones = roll.zones.map((zone) => context.interpolated().terrain.spawnZones[zone]);
  return (
    <div class="plate next" role="group" aria-label="The next wave">
      {roll.counts.map(([kind, count]) => (
        <Foes key={kind} hud={hud} name={rules.units[kind].name} count={count} />
      ))}
      {zones.map((zone, index) => {
        const title = `From the ${compassPoint(zone)}`;
        return (
          <button
            key={index}
            class="whence"
            aria-label={title}
            {...tooltips.trigger({ title, words: 'Press to look there.' }, () => camera.lookAt(zone))}
          >
            <i style={{ rotate: bearing(zone, camera.yaw) }}>
              <Icon name="arrow" />
            </i>
            {zones.length === 1 && compassPoint(zone)}
          </button>
        );
      })}
      {context.scheme() !== ControlScheme.spectator && (
        <ActionButton
          hud={hud}
          name="callWave"
          icon="horn"
          tip={`Brings the wave early, for ${coopRules(rules).earlyBonusPerSecond} coins a second.`}
        />
      )}
    </div>
  );
}

function Status(hud: HudContext): JSX.Element {
  useRefresh();
  const { commander } = hud;
  const { snapshot, terrain, rules } = commander.context.interpolated();
  const { money, wave, nextWaveTick, haggis } = asCoop(snapshot).match;
  const coming = comingWave(rules.waves, asCoop(snapshot).match, terrain.spawnZones.length);
  const factory = findBuilding(snapshot.buildings, BuildingKind.factory);
  const built = factory < 0 ? 0 : snapshot.buildings.percentBuilt[factory];
  const left = nextWaveTick - playTick(snapshot);
  return (
    <>
      <div class="plate gauges">
        <Gauge icon="coin" label="Purse">
          {money}
        </Gauge>
        {built === 100 ? (
          <Gauge icon="haggis" label="Haggis" share={haggis / coopRules(rules).quota}>
            {haggis} <small>of {coopRules(rules).quota}</small>
          </Gauge>
        ) : (
          <Gauge
            icon="haggis"
            label="Factory"
            share={factory < 0 ? undefined : built / 100}
            isUrgent={factory < 0 && wave >= LATE_WAVE}
          >
            {factory < 0 ? <small>none yet</small> : `${built}%`}
          </Gauge>
        )}
        <Gauge icon="flag" label="Wave">
          {wave} {wave <= rules.waves.list.length && <small>of {rules.waves.list.length}</small>}
        </Gauge>
        {coming && (
          <Gauge icon="clock" label="Next in" isUrgent={left < SOON_TICKS}>
            {clock(left)}
          </Gauge>
        )}
      </div>
      {coming && <NextWave roll={coming} hud={hud} />}
    </>
  );
}

function announcement({ commander }: HudContext): Announcement | null {
  const { snapshot, terrain, rules } = commander.context.interpolated();
  const { wave, wavesBeaten, seatedMask } = asCoop(snapshot).match;
  if (wave === 0) return null;
  if (wavesBeaten === wave)
    return { title: `Wave ${wave} is beaten`, detail: 'Mend, build, and back to the oats.' };
  const { zones } = waveRoster(rules.waves, wave - 1, seatedMask, terrain.spawnZones.length);
  const points = new Intl.ListFormat('en-GB').format(
    zones.map((zone) => compassPoint(terrain.spawnZones[zone])),
  );
  return {
    title: wave === rules.waves.list.length ? 'The Nuckelavee comes' : `Wave ${wave}`,
    detail: `From the ${points}`,
  };
}

export const coop: ModeUi = {
  emblem: 'scotsman',
  choices: () => [
    MAP_CHOICE,
    {
      name: DIFFICULTY.name,
      label: 'Difficulty',
      values: DIFFICULTIES,
      words: (name) => capitalised(`${name}`),
    },
  ],
  nextZones: ({ rules, snapshot, terrain }) =>
    comingWave(rules.waves, asCoop(snapshot).match, terrain.spawnZones.length)?.zones ?? [],
  audio: COOP_AUDIO,
  result: coopResult,
  Status,
  card: (commander) => [orders(commander), works(commander), clansmen(commander)],
  lessons: () => COOP_LESSONS,
  announcement,
};
