import { Box3, Vector3 } from 'three';
import { living } from '../../shared/netcode/replication/snapshot.ts';
import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import { buildingTarget, NO_TARGET, unitTarget } from '../../shared/rules/targets.ts';
import { heightAt } from '../../shared/terrain/mesh.ts';
import type { Camera, Pixel, Projected } from '../view/camera.ts';

/** The smallest click radius, so that distant units can still be picked. */
const CLICK_REACH_PIXELS = 9;

/** The middle of a unit on screen, or null if that is out of view. */
export function unitPixel(interpolated: InterpolatedState, camera: Camera, slot: number): Projected | null {
  const { heightMetres } = interpolated.rules.units[interpolated.snapshot.units.kind[slot]];
  const pixel = camera.project(
    interpolated.x[slot],
    interpolated.y[slot] + heightMetres / 2,
    interpolated.z[slot],
  );
  return pixel && camera.shows(pixel) ? pixel : null;
}

const isInBox = (at: Pixel | null, [a, b]: [Pixel, Pixel]): boolean =>
  !!at && (at.x - a.x) * (at.x - b.x) <= 0 && (at.y - a.y) * (at.y - b.y) <= 0;

export function buildingsInBox(
  { snapshot: { buildings }, terrain, rules }: InterpolatedState,
  camera: Camera,
  box: [Pixel, Pixel],
): number[] {
  return living(buildings).filter((slot) => {
    const [x, z] = [buildings.x[slot], buildings.z[slot]];
    return isInBox(
      camera.project(x, heightAt(terrain, x, z) + rules.buildings[buildings.kind[slot]].heightMetres / 2, z),
      box,
    );
  });
}

export function unitsInBox(interpolated: InterpolatedState, camera: Camera, box: [Pixel, Pixel]): number[] {
  return living(interpolated.snapshot.units).filter((slot) =>
    isInBox(unitPixel(interpolated, camera, slot), box),
  );
}

/** Of the `wanted` units under the pointer, the nearest to it, as a target. */
export function unitAt(
  interpolated: InterpolatedState,
  camera: Camera,
  pixel: Pixel,
  wanted: (slot: number) => boolean,
  minReachPixels = CLICK_REACH_PIXELS,
): number {
  let best = { target: NO_TARGET, pixels: Infinity };
  for (const slot of living(interpolated.snapshot.units).filter(wanted)) {
    const at = unitPixel(interpolated, camera, slot);
    if (!at) continue;
    const reach = Math.max(
      minReachPixels,
      interpolated.rules.units[interpolated.snapshot.units.kind[slot]].heightMetres * at.scale * 0.5,
    );
    const pixels = Math.hypot(at.x - pixel.x, at.y - pixel.y);
    if (pixels <= reach && pixels < best.pixels) best = { target: unitTarget(slot), pixels };
  }
  return best.target;
}

export function buildingAt(
  { snapshot: { buildings }, terrain, rules }: InterpolatedState,
  camera: Camera,
  pixel: Pixel,
): number {
  const ray = camera.rayThrough(pixel);
  let best = { target: NO_TARGET, metres: Infinity };
  for (const slot of living(buildings)) {
    const { halfMetres, heightMetres } = rules.buildings[buildings.kind[slot]];
    const [x, z] = [buildings.x[slot], buildings.z[slot]];
    const middle = new Vector3(x, heightAt(terrain, x, z) + heightMetres / 2, z);
    const bounds = new Box3().setFromCenterAndSize(
      middle,
      new Vector3(2 * halfMetres, heightMetres, 2 * halfMetres),
    );
    const metres = ray.intersectBox(bounds, new Vector3())?.distanceTo(ray.origin) ?? Infinity;
    if (metres < best.metres) best = { target: buildingTarget(slot), metres };
  }
  return best.target;
}
