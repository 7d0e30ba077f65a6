import { missionOf, tourRules } from '../../../shared/modes/tour/rules.ts';
import { asTour } from '../../../shared/modes/tour/state.ts';
import { living } from '../../../shared/netcode/replication/snapshot.ts';
import { TICK_HZ } from '../../../shared/rules/scale.ts';
import { Activity, UnitKind } from '../../../shared/rules/units.ts';
import { playTick } from '../../../shared/state/snapshot.ts';
import type { Frame } from '../../view/frame.ts';
import type { ModeScene } from '../../view/mode-scene.ts';
import { drawMapCircle } from '../../view/overlay/minimap.ts';
import { above, GOLD, type Painter } from '../../view/overlay/painter.ts';
import { clock } from '../../ui/text.ts';
import { slotOfKind } from './status.tsx';

const END_METRES = 7;

function drawEscort(painter: Painter, frame: Frame): void {
  const { snapshot, terrain, rules, x, z } = frame.interpolated;
  const [[end]] = terrain.tracks;
  const cart = slotOfKind(snapshot, UnitKind.cart);
  painter.traceCircle(frame, end, END_METRES);
  painter.stroke(GOLD, [6, 6]);
  painter.label(above(frame, end, 3), 'Bring the carts here', GOLD);
  if (cart === undefined) {
    const left = asTour(snapshot).match.cartTick - playTick(snapshot);
    const start = terrain.tracks[0].at(-2) ?? end;
    if (left > TICK_HZ)
      painter.label(above(frame, start, 3), `A cart leaves this way in ${clock(left)}`, GOLD);
    return;
  }
  const place = { x: x[cart], z: z[cart] };
  painter.traceCircle(frame, place, tourRules(rules).cart.escortMetres);
  painter.stroke(GOLD, [4, 6]);
  if (snapshot.units.activity[cart] === Activity.none)
    painter.label(above(frame, place, 5), 'Needs an escort', GOLD);
}

function labelLairs(painter: Painter, frame: Frame, openWave: number): void {
  const { snapshot, x, z } = frame.interpolated;
  const text =
    asTour(snapshot).match.wave < openWave ? `Sealed until wave ${openWave}` : 'Tear this lair down';
  for (const slot of living(snapshot.units))
    if (snapshot.units.kind[slot] === UnitKind.lair)
      painter.label(above(frame, { x: x[slot], z: z[slot] }, 9), text, GOLD);
}

/** The light goes from a mission's first hour to its last, by the time at which its last wave is due. */
export const TOUR_SCENE: ModeScene = {
  hasDaylight: true,
  createLayer: ({ shading: { daylight } }) => ({
    draw({ interpolated }) {
      const { hours, firstWaveSeconds, waveSeconds, waves } = missionOf(interpolated.settings);
      daylight?.setHour(
        ...hours,
        interpolated.playTick / TICK_HZ / (firstWaveSeconds + waveSeconds * (waves.length - 1)),
      );
    },
  }),
  drawCaptions(painter, frame) {
    const { goal } = missionOf(frame.interpolated.settings);
    if (goal.type === 'escort') drawEscort(painter, frame);
    if (goal.type === 'lairs') labelLairs(painter, frame, goal.openWave);
  },
  drawMapTerrain(context, { tracks }) {
    for (const [end] of tracks) drawMapCircle(context, end, END_METRES + 3, GOLD, 'stroke');
  },
};
