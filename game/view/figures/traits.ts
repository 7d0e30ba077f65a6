import { Activity } from '../../../shared/rules/units.ts';
import { BURSTS, DUST } from '../effects/bursts.ts';
import type { Decals } from '../effects/decals.ts';
import type { Effects } from '../effects/effects.ts';
import type { Frame } from '../frame.ts';
import { LAMP, WITCHFIRE } from '../models/colours.ts';
import { rgb } from '../scene/lighting.ts';

const AURA_COLOURS = { heal: rgb(0x59d977), curse: rgb(0x7a3fd0), stamp: rgb(0xff5340) };
const [MOUND, OPEN, RISING] = [0x6b4a2c, LAMP, WITCHFIRE].map(rgb);

/** Marks the ground under each creature with what its trait is doing. */
export function drawTraits(frame: Frame, decals: Decals, effects: Effects): void {
  const { inView } = frame;
  const { hasTraits } = frame.rules.derived;
  const { kind } = frame.interpolated.snapshot.units;
  for (let index = 0; index < inView.length; index++)
    if (hasTraits[kind[inView[index]]] === 1) drawTrait(frame, decals, effects, inView[index]);
}

function drawTrait(
  { interpolated, rules, deltaSeconds }: Frame,
  decals: Decals,
  effects: Effects,
  slot: number,
): void {
  const { activity, kind } = interpolated.snapshot.units;
  const { aura, radiusMetres } = rules.units[kind[slot]];
  const [x, y, z] = [interpolated.x[slot], interpolated.y[slot], interpolated.z[slot]];
  if (aura) decals.addRing(x, z, aura.metres, AURA_COLOURS[aura.type], 0.55, 1 - 0.35 / aura.metres);
  if (aura?.type === 'stamp') {
    // The inner ring reaches the outer one as he stamps.
    const metres = (aura.metres * ((interpolated.playTick + slot) % aura.everyTicks)) / aura.everyTicks;
    decals.addRing(x, z, metres + 0.5, AURA_COLOURS.stamp, 0.35, 0.85);
  }
  if (activity[slot] === Activity.exposed) decals.addRing(x, z, radiusMetres + 0.7, OPEN, 0.9, 0.7);
  if (activity[slot] === Activity.lying) decals.addRing(x, z, radiusMetres + 1, RISING, 0.8, 0.6);
  if (activity[slot] !== Activity.burrowing) return;
  decals.addSplat(x, z, radiusMetres + 0.5, MOUND, 0.8);
  if (Math.random() < deltaSeconds * 4) effects.emit(BURSTS.wisp, x, y + 0.2, z, DUST, 1.6);
}
