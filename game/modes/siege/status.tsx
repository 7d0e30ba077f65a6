import type { JSX } from 'preact';
import { largeOf, themeOf, zonesOf } from '../../../shared/modes/siege/nights.ts';
import { siegeRules } from '../../../shared/modes/siege/rules.ts';
import { asSiege, Phase } from '../../../shared/modes/siege/state.ts';
import { BuildingKind } from '../../../shared/rules/buildings.ts';
import { ticks } from '../../../shared/rules/scale.ts';
import { playTick } from '../../../shared/state/snapshot.ts';
import { findBuilding } from '../../../shared/terrain/footprints.ts';
import { ControlScheme } from '../../input/control-scheme.ts';
import { useRefresh } from '../../ui/app-state.ts';
import { ActionButton } from '../../ui/commands/action-button.tsx';
import { MEND_ALL_TILE, TOWERS_TILE } from '../../ui/commands/tiles.ts';
import { Gauge } from '../../ui/hud/gauge.tsx';
import { SpawnDirections, WaveUnit } from '../../ui/hud/wave-preview.tsx';
import { clock, compassPoint, thousands } from '../../ui/text.ts';
import type { Announcement, HudContext } from '../mode-ui.ts';

const URGENT_TICKS = ticks(10);
/** The factory's gauge is urgent below this share of its health. */
const URGENT_HEALTH = 0.5;

/** What the scouts have seen of tonight's horde. With every zone in use there are no arrows, for want of room. */
function Scouts({ hud }: { hud: HudContext }): JSX.Element {
  const { snapshot, terrain, rules } = hud.commander.context.interpolated();
  const { wave, hordeSize } = asSiege(snapshot).match;
  const large = largeOf(hud.match.setup, wave, hordeSize).filter(([, count]) => count > 0);
  const zones = zonesOf(hud.match.setup, wave, terrain.spawnZones.length).map(
    (zone) => terrain.spawnZones[zone],
  );
  return (
    <>
      <WaveUnit
        hud={hud}
        name="redcap"
        title={themeOf(hud.match.setup, wave).title}
        count={large.reduce((left, [, count]) => left - count, hordeSize)}
      />
      {large.map(([kind, count]) => (
        <WaveUnit key={kind} hud={hud} name={rules.units[kind].name} count={count} />
      ))}
      {zones.length < terrain.spawnZones.length && <SpawnDirections hud={hud} zones={zones} />}
    </>
  );
}

export function Status(hud: HudContext): JSX.Element {
  useRefresh();
  const { context } = hud.commander;
  const { snapshot, rules } = context.interpolated();
  const { money, wave, phase, phaseEndTick, horde } = asSiege(snapshot).match;
  const isDark = phase >= Phase.night;
  const left =
    phase === Phase.dawn
      ? 0
      : phaseEndTick - playTick(snapshot) + (phase === Phase.day ? siegeRules(rules).duskTicks : 0);
  const factory = findBuilding(snapshot.buildings, BuildingKind.factory);
  const health =
    factory < 0 ? 0 : snapshot.buildings.health[factory] / rules.buildings[BuildingKind.factory].health;
  const isPlayer = context.scheme() !== ControlScheme.spectator;
  return (
    <>
      <div class="panel gauges">
        <Gauge icon="coin" label="Purse">
          {money}
        </Gauge>
        <Gauge icon={isDark ? 'moon' : 'sun'} label={isDark ? 'Night' : phase === Phase.day ? 'Day' : 'Dusk'}>
          {isDark ? wave : wave + 1} <small>of {siegeRules(rules).nights.length}</small>
        </Gauge>
        <Gauge icon="clock" label={isDark ? 'Dawn in' : 'Night in'} isUrgent={!isDark && left < URGENT_TICKS}>
          {clock(left)}
        </Gauge>
        {isDark && (
          <Gauge icon="horde" label="Horde">
            {thousands(horde)}
          </Gauge>
        )}
        {health < 1 && (
          <Gauge icon="haggis" label="Factory" share={health} isUrgent={health < URGENT_HEALTH}>
            {Math.floor(health * 100)}%
          </Gauge>
        )}
      </div>
      {(isPlayer || phase === Phase.dusk) && (
        <div class="panel status-detail" role="group" aria-label="The defence">
          {isPlayer && <ActionButton hud={hud} {...MEND_ALL_TILE} />}
          {isPlayer && <ActionButton hud={hud} {...TOWERS_TILE} />}
          {phase === Phase.dusk && <Scouts hud={hud} />}
          {isPlayer && !isDark && (
            <ActionButton
              hud={hud}
              name="callWave"
              icon="horn"
              tip={phase === Phase.day ? 'Ends the day now.' : 'Brings the night now.'}
            />
          )}
        </div>
      )}
    </>
  );
}

export function announcement({ commander, match }: HudContext): Announcement | null {
  const { snapshot, terrain, rules } = commander.context.interpolated();
  const { wave, phase, hordeSize } = asSiege(snapshot).match;
  const { length: nights } = siegeRules(rules).nights;
  if (phase === Phase.day)
    return wave === 0 ? null : { title: `Day ${wave + 1}`, detail: 'Mend, build, and back to the oats.' };
  if (phase === Phase.dawn) return { title: 'Dawn', detail: 'The sun turns the last of them to stone.' };
  const zones = zonesOf(match.setup, phase === Phase.dusk ? wave : wave - 1, terrain.spawnZones.length);
  const points = new Intl.ListFormat('en-GB').format(
    zones.map((zone) => compassPoint(terrain.spawnZones[zone])),
  );
  const detail = `${thousands(hordeSize)} of them, from ${zones.length === terrain.spawnZones.length ? 'every side' : `the ${points}`}`;
  if (phase === Phase.dusk)
    return { title: 'The scouts are back', detail: `${themeOf(match.setup, wave).title}. ${detail}` };
  return { title: wave === nights ? 'The last night' : `Night ${wave}`, detail };
}
