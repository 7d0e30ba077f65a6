import { Box3, Sphere, Vector3 } from 'three';
import { CELL_METRES, heightAt, type Terrain } from '../../../shared/terrain/mesh.ts';
import { REGION_METRES, REGIONS_ACROSS } from '../../../shared/terrain/regions.ts';

/** Room for the tallest unit, its shadow, and a frame's movement of the camera. */
const MARGIN_METRES = 9;

/** For each region, a sphere around its ground and whatever stands there. */
export const regionBounds = (terrain: Terrain): Sphere[] =>
  Array.from({ length: REGIONS_ACROSS ** 2 }, (_, region) => {
    const [left, top] = [region % REGIONS_ACROSS, Math.floor(region / REGIONS_ACROSS)].map(
      (index) => index * REGION_METRES,
    );
    const box = new Box3();
    for (let x = left; x <= left + REGION_METRES; x += CELL_METRES)
      for (let z = top; z <= top + REGION_METRES; z += CELL_METRES)
        box.expandByPoint(new Vector3(x, heightAt(terrain, x, z), z));
    const sphere = box.getBoundingSphere(new Sphere());
    return sphere.set(sphere.center, sphere.radius + MARGIN_METRES);
  });
