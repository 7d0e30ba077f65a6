import { campOf, playTick, chieftainOf } from '../../../shared/protocol/snapshot.ts';
import { TICK_HZ } from '../../../shared/rules/scale.ts';
import { ABILITIES, CAMPS, sideOf } from '../../../shared/modes/skirmish/rules.ts';
import { UnitKind, UNITS } from '../../../shared/rules/units.ts';
import type { Projected } from '../../view/camera.ts';
import type { Frame } from '../../view/frame.ts';
import { LabelStack } from '../../view/overlay/label-stack.ts';
import {
  above,
  GOLD,
  healthBar,
  label,
  PALE,
  penScale,
  REFUSED,
  stroke,
  traceCircle,
  type Pen,
} from '../../view/overlay/painter.ts';

const CHIEFTAIN = UNITS[UnitKind.chieftain];
/** The room that a name takes, with its bar. */
const [LINE_PIXELS, LETTER_PIXELS] = [23, 7.5];

/** What is written over a Skirmish: each Chieftain's name and health, what each camp is worth, and an ability's reach. */
export function drawBandCaptions(context: Pen, frame: Frame): void {
  const { interpolated, camera, feedback } = frame;
  const { snapshot, terrain } = interpolated;
  const stack = new LabelStack(LINE_PIXELS * penScale.value);
  const clear = (at: Projected | null, text: string): Projected | null =>
    at && { ...at, y: stack.place(at.x, at.y, text.length * LETTER_PIXELS * penScale.value) };
  for (const seat of frame.seats) {
    const chieftain = chieftainOf(snapshot, seat);
    if (chieftain < 0) continue;
    const head = camera.project(
      interpolated.x[chieftain],
      interpolated.y[chieftain] + CHIEFTAIN.heightMetres * 1.6,
      interpolated.z[chieftain],
    );
    const at = clear(head, frame.nameOf(seat));
    const isFoe = frame.isFoe(sideOf(seat));
    label(context, at, frame.nameOf(seat), isFoe ? REFUSED : PALE);
    healthBar(context, at, 4, snapshot.units.health[chieftain] / CHIEFTAIN.health, isFoe);
  }
  terrain.camps.forEach((camp, index) => {
    const { title, followers, points } = CAMPS[camp.kind];
    const { isOccupied, returnTick } = campOf(snapshot, index);
    const worth = `${followers.length} followers${points > 0 ? ` and ${points} point${points > 1 ? 's' : ''}` : ''}`;
    const wait = `${Math.ceil((returnTick - playTick(snapshot)) / TICK_HZ)} s`;
    const text = `${title}: ${isOccupied ? worth : wait}`;
    label(context, clear(above(frame, camp, 8), text), text, isOccupied ? GOLD : PALE);
  });
  if (!feedback.abilityAim) return;
  const { ability, from, at } = feedback.abilityAim;
  traceCircle(context, frame, from, ABILITIES[ability].rangeMetres);
  stroke(context, PALE, [8, 6]);
  if (!at) return;
  traceCircle(context, frame, at, ABILITIES[ability].radiusMetres || 1.6);
  context.fillStyle = '#f2c14e38';
  context.fill();
  stroke(context, GOLD);
}
