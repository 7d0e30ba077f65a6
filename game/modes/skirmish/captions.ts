import { skirmishRules } from '../../../shared/modes/skirmish/rules.ts';
import { campOf, chieftainOf } from '../../../shared/modes/skirmish/state.ts';
import { sideOf } from '../../../shared/rules/match.ts';
import { TICK_HZ } from '../../../shared/rules/scale.ts';
import { UnitKind } from '../../../shared/rules/units.ts';
import { playTick } from '../../../shared/state/snapshot.ts';
import type { Projected } from '../../view/camera.ts';
import type { Frame } from '../../view/frame.ts';
import { LabelStack } from '../../view/overlay/label-stack.ts';
import { above, GOLD, PALE, REFUSED, type Painter } from '../../view/overlay/painter.ts';

/** The space that a label takes: its height with a health bar, and the width of a letter. */
const [LINE_PIXELS, LETTER_PIXELS] = [23, 7.5];

/** Draws each Chieftain's name and health, and each camp's reward. */
export function drawSkirmishCaptions(painter: Painter, frame: Frame): void {
  const { interpolated, camera, rules } = frame;
  const { snapshot, terrain } = interpolated;
  const stack = new LabelStack(LINE_PIXELS * painter.scale);
  const stacked = (at: Projected | null, text: string): Projected | null =>
    at && { ...at, y: stack.place(at.x, at.y, text.length * LETTER_PIXELS * painter.scale) };
  for (const seat of frame.seats) {
    const chieftain = chieftainOf(snapshot, seat);
    if (chieftain < 0) continue;
    const head = camera.project(
      interpolated.x[chieftain],
      interpolated.y[chieftain] + rules.units[UnitKind.chieftain].heightMetres * 1.6,
      interpolated.z[chieftain],
    );
    const at = stacked(head, frame.nameOf(seat));
    const isFoe = frame.isFoe(sideOf(seat));
    painter.label(at, frame.nameOf(seat), isFoe ? REFUSED : PALE);
    painter.healthBar(
      at,
      4,
      snapshot.units.health[chieftain] / rules.units[UnitKind.chieftain].health,
      isFoe,
    );
  }
  terrain.camps.forEach((camp, index) => {
    const { title, followers, points } = skirmishRules(rules).camps[camp.kind];
    const { isOccupied, returnTick } = campOf(snapshot, index);
    const reward = `${followers.length} followers${points > 0 ? ` and ${points} point${points > 1 ? 's' : ''}` : ''}`;
    const wait = `${Math.ceil((returnTick - playTick(snapshot)) / TICK_HZ)} s`;
    const hold = `${wait}. Hold it alone for a point each ${skirmishRules(rules).hold.ticks / TICK_HZ} s`;
    const text = `${title}: ${isOccupied ? reward : camp.kind === 'nuckelavee' ? hold : wait}`;
    painter.label(stacked(above(frame, camp, 8), text), text, isOccupied ? GOLD : PALE);
  });
}
