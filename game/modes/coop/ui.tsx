import type { JSX } from 'preact';
import { coopRules } from '../../../shared/modes/coop/rules.ts';
import { asCoop } from '../../../shared/modes/coop/state.ts';
import { BuildingKind } from '../../../shared/rules/buildings.ts';
import { findBuilding } from '../../../shared/terrain/footprints.ts';
import { useRefresh } from '../../ui/app-state.ts';
import { NextWave, nextWaveIn, waveAnnouncement, WaveGauges } from '../../ui/choices/waves.tsx';
import { defenceCard } from '../../ui/commands/tiles.ts';
import { Gauge } from '../../ui/hud/gauge.tsx';
import { DIFFICULTY_CHOICE, LAND_CHOICE, MAP_CHOICE } from '../../ui/menus/common-choices.ts';
import type { HudContext, ModeUi } from '../mode-ui.ts';
import { COOP_AUDIO } from './audio.ts';
import { COOP_LESSONS } from './lessons.ts';
import { coopResult } from './result.tsx';
import { COOP_SCENE } from './scene.ts';

/** From this wave on, having no factory is shown as urgent. */
const LATE_WAVE = 5;

function Status(hud: HudContext): JSX.Element {
  useRefresh();
  const { commander } = hud;
  const { snapshot, rules } = commander.context.interpolated();
  const { money, wave, haggis } = asCoop(snapshot).match;
  const coming = nextWaveIn(commander.context.interpolated());
  const factory = findBuilding(snapshot.buildings, BuildingKind.factory);
  const built = factory < 0 ? 0 : snapshot.buildings.percentBuilt[factory];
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
        <WaveGauges hud={hud} />
      </div>
      {coming && <NextWave roster={coming} hud={hud} />}
    </>
  );
}

export const coop: ModeUi = {
  emblem: 'scotsman',
  choices: () => [LAND_CHOICE, MAP_CHOICE, DIFFICULTY_CHOICE],
  nextZones: (interpolated) => nextWaveIn(interpolated)?.zones ?? [],
  scene: COOP_SCENE,
  audio: COOP_AUDIO,
  result: coopResult,
  Status,
  commandCard: (commander) => defenceCard(commander),
  lessons: () => COOP_LESSONS,
  announcement: waveAnnouncement,
};
