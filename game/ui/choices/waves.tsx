import type { JSX } from 'preact';
import type { InterpolatedState } from '../../../shared/replica/interpolated-state.ts';
import {
  comingWave,
  earlyBonus,
  wavePay,
  waveRoster,
  type WaveRoster,
} from '../../../shared/rules/choices/waves.ts';
import { ticks } from '../../../shared/rules/scale.ts';
import { playTick } from '../../../shared/state/snapshot.ts';
import { wavesIn } from '../../../shared/state/waves.ts';
import { ControlScheme } from '../../input/control-scheme.ts';
import type { Announcement, HudContext } from '../../modes/mode-ui.ts';
import { useRefresh } from '../app-state.ts';
import { ActionButton } from '../commands/action-button.tsx';
import { Gauge } from '../hud/gauge.tsx';
import { SpawnDirections, WaveUnit } from '../hud/wave-preview.tsx';
import { clock, compassPoint } from '../text.ts';

// The HUD of a mode that has `WAVE_STATE`.

const URGENT_TICKS = ticks(10);

export const nextWaveIn = ({ rules, snapshot, terrain }: InterpolatedState): WaveRoster | null =>
  comingWave(rules.waves, wavesIn(snapshot), terrain.spawnZones.length);

/** The wave's number, and the time until the next. Without `hasLast`, it does not say how many there are. */
export function WaveGauges({ hud, hasLast = true }: { hud: HudContext; hasLast?: boolean }): JSX.Element {
  useRefresh();
  const { snapshot, rules } = hud.commander.context.interpolated();
  const { wave, nextWaveTick } = wavesIn(snapshot);
  const left = nextWaveTick - playTick(snapshot);
  return (
    <>
      <Gauge icon="flag" label="Wave">
        {wave} {hasLast && wave <= rules.waves.list.length && <small>of {rules.waves.list.length}</small>}
      </Gauge>
      {nextWaveTick > 0 && (
        <Gauge icon="clock" label="Next in" isUrgent={left < URGENT_TICKS}>
          {clock(left)}
        </Gauge>
      )}
    </>
  );
}

export function NextWave({ roster, hud }: { roster: WaveRoster; hud: HudContext }): JSX.Element {
  const { context, rules } = hud.commander;
  const { snapshot } = context.interpolated();
  const { wave, nextWaveTick } = wavesIn(snapshot);
  const bonus = earlyBonus(rules.waves, wave, nextWaveTick - playTick(snapshot));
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

export function waveAnnouncement({ commander }: HudContext): Announcement | null {
  const { snapshot, terrain, rules } = commander.context.interpolated();
  const { wave, wavesBeaten, seatedMask } = wavesIn(snapshot);
  if (wave === 0) return null;
  if (wavesBeaten === wave)
    return {
      title: `Wave ${wave} is beaten`,
      detail: `That pays ${wavePay(rules.waves, wave)} coins. ${terrain.fields.length > 0 ? 'Mend, build, and back to the oats.' : 'Mend and build.'}`,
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
