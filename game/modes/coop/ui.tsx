import type { JSX } from 'preact';
import { coopRules, earlyBonus, wavePay } from '../../../shared/modes/coop/rules.ts';
import { asCoop } from '../../../shared/modes/coop/state.ts';
import { BuildingKind } from '../../../shared/rules/buildings.ts';
import { ticks } from '../../../shared/rules/scale.ts';
import { comingWave, waveRoster, type WaveRoster } from '../../../shared/rules/choices/waves.ts';
import { playTick } from '../../../shared/state/snapshot.ts';
import { findBuilding } from '../../../shared/terrain/footprints.ts';
import { ControlScheme } from '../../input/control-scheme.ts';
import { useRefresh } from '../../ui/app-state.ts';
import { ActionButton } from '../../ui/commands/action-button.tsx';
import { defenceCard } from '../../ui/commands/tiles.ts';
import { Gauge } from '../../ui/hud/gauge.tsx';
import { SpawnDirections, WaveUnit } from '../../ui/hud/wave-preview.tsx';
import { DIFFICULTY_CHOICE, MAP_CHOICE } from '../../ui/menus/common-choices.ts';
import { clock, compassPoint } from '../../ui/text.ts';
import type { Announcement, HudContext, ModeUi } from '../mode-ui.ts';
import { COOP_AUDIO } from './audio.ts';
import { COOP_LESSONS } from './lessons.ts';
import { coopResult } from './result.tsx';
import { COOP_SCENE } from './scene.ts';

/** From this wave on, having no factory is shown as urgent. */
const LATE_WAVE = 5;
const URGENT_TICKS = ticks(10);

function NextWave({ roster, hud }: { roster: WaveRoster; hud: HudContext }): JSX.Element {
  const { context, rules } = hud.commander;
  const { snapshot } = context.interpolated();
  const { wave, nextWaveTick } = asCoop(snapshot).match;
  const bonus = earlyBonus(rules, wave, nextWaveTick - playTick(snapshot));
  const zones = roster.zones.map((zone) => context.interpolated().terrain.spawnZones[zone]);
  return (
    <div class="panel status-detail" role="group" aria-label="The next wave">
      <b class="theme">{roster.title}</b>
      {roster.counts.map(([kind, count]) => (
        <WaveUnit key={kind} hud={hud} name={rules.units[kind].name} count={count} />
      ))}
      <SpawnDirections hud={hud} zones={zones} />
      {context.scheme() !== ControlScheme.spectator && (
        <ActionButton
          hud={hud}
          name="callWave"
          icon="horn"
          cost={bonus > 0 ? -bonus : undefined}
          tip="Brings the wave now. The earlier it is, the more that pays."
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
      <div class="panel gauges">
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
          <Gauge icon="clock" label="Next in" isUrgent={left < URGENT_TICKS}>
            {clock(left)}
          </Gauge>
        )}
      </div>
      {coming && <NextWave roster={coming} hud={hud} />}
    </>
  );
}

function announcement({ commander }: HudContext): Announcement | null {
  const { snapshot, terrain, rules } = commander.context.interpolated();
  const { wave, wavesBeaten, seatedMask } = asCoop(snapshot).match;
  if (wave === 0) return null;
  if (wavesBeaten === wave)
    return {
      title: `Wave ${wave} is beaten`,
      detail: `That pays ${wavePay(rules, wave)} coins. Mend, build, and back to the oats.`,
    };
  const { title, zones } = waveRoster(rules.waves, wave - 1, seatedMask, terrain.spawnZones.length);
  const points = new Intl.ListFormat('en-GB').format(
    zones.map((zone) => compassPoint(terrain.spawnZones[zone])),
  );
  return {
    title: `Wave ${wave}`,
    detail: `${title}, from the ${points}`,
  };
}

export const coop: ModeUi = {
  emblem: 'scotsman',
  choices: () => [MAP_CHOICE, DIFFICULTY_CHOICE],
  nextZones: ({ rules, snapshot, terrain }) =>
    comingWave(rules.waves, asCoop(snapshot).match, terrain.spawnZones.length)?.zones ?? [],
  scene: COOP_SCENE,
  audio: COOP_AUDIO,
  result: coopResult,
  Status,
  commandCard: (commander) => defenceCard(commander),
  lessons: () => COOP_LESSONS,
  announcement,
};
