import { AbilityKind } from '../../../shared/rules/abilities.ts';
import { Activity, UnitKind } from '../../../shared/rules/units.ts';
import type { Snapshot } from '../../../shared/state/snapshot.ts';
import { BURSTS, DUST } from '../effects/bursts.ts';
import type { Decals } from '../effects/decals.ts';
import type { Effects } from '../effects/effects.ts';
import type { Frame } from '../frame.ts';
import { rgb } from '../scene/lighting.ts';

const GOLD = rgb(0xffd257);

/** Draws the ring that marks each Chieftain out, the dust of his charge, and his war cry. */
export function drawChieftains(frame: Frame, decals: Decals, effects: Effects): void {
  const { interpolated, deltaSeconds, isMotionReduced, rules, inView } = frame;
  const { snapshot, playTick } = interpolated;
  const { bands } = snapshot as Snapshot & { bands?: { cryUntilTick: ArrayLike<number> } };
  const { kind } = snapshot.units;
  for (let index = 0; index < inView.length; index++) {
    const slot = inView[index];
    if (kind[slot] !== UnitKind.chieftain) continue;
    const [x, y, z] = [interpolated.x[slot], interpolated.y[slot], interpolated.z[slot]];
    decals.addRing(x, z, 2, GOLD, 0.85, 0.84);
    if (snapshot.units.activity[slot] === Activity.charging && deltaSeconds > 0)
      effects.emit(BURSTS.wisp, x, y + 0.4, z, DUST, 3.2);
    if (!bands || !(bands.cryUntilTick[snapshot.units.seat[slot]] > playTick)) continue;
    const { radiusMetres } = rules.abilities[AbilityKind.warCry];
    const spread = isMotionReduced ? 0.6 : (playTick / 30) % 1;
    decals.addRing(x, z, radiusMetres * spread, GOLD, 0.7 * (1 - spread), 0.9);
    if (Math.random() > deltaSeconds * 22) continue;
    const [angle, metres] = [Math.random() * 7, Math.random() * radiusMetres * 0.5];
    effects.emit(BURSTS.note, x + Math.sin(angle) * metres, y + 2, z + Math.cos(angle) * metres, DUST);
  }
}
