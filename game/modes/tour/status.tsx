import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Mission } from '../../../shared/modes/tour/mission.ts';
import { countStars, isMet, missionOf, targetOf } from '../../../shared/modes/tour/rules.ts';
import { asTour } from '../../../shared/modes/tour/state.ts';
import { living } from '../../../shared/netcode/replication/snapshot.ts';
import { LANDS } from '../../../shared/rules/lands/lands.ts';
import { titleOf, UnitKind } from '../../../shared/rules/units.ts';
import type { Snapshot } from '../../../shared/state/snapshot.ts';
import { useRefresh } from '../../ui/app-state.ts';
import { Dialog } from '../../ui/card.tsx';
import { NextWave, nextWaveIn, waveAnnouncement, WaveGauges } from '../../ui/choices/waves.tsx';
import { Gauge } from '../../ui/hud/gauge.tsx';
import { thousands } from '../../ui/text.ts';
import type { Announcement, HudContext } from '../mode-ui.ts';
import { numberedTitle, Star, StarList, Story } from './briefing.tsx';
import { GOALS } from './text.ts';

export const featValues = (snapshot: Snapshot): number[] => [
  asTour(snapshot).match.firstFeat,
  asTour(snapshot).match.secondFeat,
];

export const slotOfKind = ({ units }: Snapshot, kind: number): number | undefined =>
  living(units).find((slot) => units.kind[slot] === kind);

function GoalGauge({ hud, mission }: { hud: HudContext; mission: Mission }): JSX.Element | null {
  useRefresh();
  const { snapshot, rules } = hud.commander.context.interpolated();
  const [[icon, label], { progress }, target] = [
    GOALS[mission.goal.type],
    asTour(snapshot).match,
    targetOf(mission),
  ];
  if (mission.goal.type !== 'boss')
    return (
      <Gauge icon={icon} label={label} share={progress / target}>
        {thousands(progress)} <small>of {thousands(target)}</small>
      </Gauge>
    );
  const { boss } = LANDS[mission.land];
  const slot = slotOfKind(snapshot, UnitKind[boss]);
  if (slot === undefined) return null;
  const share = snapshot.units.health[slot] / rules.units[UnitKind[boss]].health;
  return (
    <Gauge icon={icon} label={titleOf(boss)} share={share}>
      {Math.ceil(share * 100)}%
    </Gauge>
  );
}

/** Shows how many stars a win would earn now, and opens the mission's briefing. */
function MissionButton({ hud, mission }: { hud: HudContext; mission: Mission }): JSX.Element {
  useRefresh();
  const [isOpen, setOpen] = useState(false);
  const values = featValues(hud.commander.context.interpolated().snapshot);
  const stars = mission.feats.reduce(
    (mask, feat, index) => mask | (Number(isMet(feat, values[index])) << (index + 1)),
    1,
  );
  return (
    <>
      <button
        class="panel mission-button"
        aria-label="Mission"
        title="The mission, and the stars that a win would earn now"
        onClick={() => setOpen(true)}
      >
        <Star isLit /> {countStars(stars)}
      </button>
      {isOpen && (
        <Dialog title={numberedTitle(mission)} close={() => setOpen(false)}>
          <div class="question">
            <Story mission={mission} />
            <b>If you won now:</b>
            <StarList mission={mission} stars={stars} values={values} litMeans="Met" />
          </div>
        </Dialog>
      )}
    </>
  );
}

export function Status(hud: HudContext): JSX.Element {
  useRefresh();
  const interpolated = hud.commander.context.interpolated();
  const [mission, coming] = [missionOf(hud.match.room.settings), nextWaveIn(interpolated)];
  return (
    <>
      <div class="panel gauges">
        <Gauge icon="coin" label="Purse">
          {interpolated.snapshot.match.money}
        </Gauge>
        <GoalGauge hud={hud} mission={mission} />
        <WaveGauges hud={hud} hasLast={mission.goal.type === 'boss'} />
      </div>
      {coming && <NextWave roster={coming} hud={hud} />}
      <MissionButton hud={hud} mission={mission} />
    </>
  );
}

/** A cart is announced for as long as it is out. At any other time the waves are. */
export function announcement(hud: HudContext): Announcement | null {
  const { snapshot } = hud.commander.context.interpolated();
  return slotOfKind(snapshot, UnitKind.cart) === undefined
    ? waveAnnouncement(hud)
    : { title: 'A cart is ready', detail: 'It rolls while someone walks beside it. Expect an ambush.' };
}
