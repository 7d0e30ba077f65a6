import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import { regionAt } from '../../shared/terrain/regions.ts';
import type { Camera } from './camera.ts';

/** The living units in the regions that the camera sees, which includes some just off screen. `out` has room for all. */
export function unitsInView(
  { snapshot, x, z }: InterpolatedState,
  camera: Camera,
  out: Uint16Array,
): Uint16Array {
  const { alive } = snapshot.units;
  const { seenRegions } = camera;
  let count = 0;
  for (let slot = 0; slot < alive.length; slot++)
    if (alive[slot] === 1 && seenRegions[regionAt(x[slot], z[slot])] === 1) out[count++] = slot;
  return out.subarray(0, count);
}
