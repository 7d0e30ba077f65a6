import { Group, Mesh, type BufferGeometry } from 'three';
import type { Camera } from '../camera.ts';
import type { LandLook } from '../land-look.ts';
import type { Shading } from '../scene/shading.ts';
import type { BakedLight } from '../scene/baked-light.ts';
import { Ground } from './ground.ts';
import type { Relief } from './relief.ts';
import { sceneryMesh } from './scenery.ts';
import { skyMesh } from './sky.ts';
import { waterMesh } from './water.ts';
import { weatherMesh } from './weather.ts';

/** The terrain extends far enough that a view ray with a slope below this never reaches the sky. */
const HORIZON_SLOPE = -0.12;

/** The static part of the scene: ground, scenery, water, sky and weather. */
export class Landscape {
  readonly group: Group;
  private readonly ground: Ground;
  private readonly sky: Group;
  private readonly weather: Mesh | null;
  private readonly pieces: Mesh<BufferGeometry>[] = [];

  constructor(shading: Shading, look: LandLook, relief: Relief, bakedLight: BakedLight) {
    const scenery = sceneryMesh(shading, look, relief, bakedLight);
    this.ground = new Ground(shading, look, relief, bakedLight);
    this.group = new Group().add(
      scenery,
      this.ground.group,
      waterMesh(shading, look, relief.terrain, bakedLight),
    );
    this.group.traverse(
      (each) =>
        each instanceof Mesh && each.layers.isEnabled(0) && this.pieces.push(each as Mesh<BufferGeometry>),
    );
    for (const { geometry } of this.pieces) geometry.computeBoundingBox();
    this.group.add((this.sky = skyMesh(shading, look)));
    this.weather = look.weather ? weatherMesh(shading, look.weather) : null;
    if (this.weather) this.group.add(this.weather);
  }

  /**
   * Culls by boxes. three.js uses spheres, which fit flat terrain badly, and a software renderer shades even
   * hidden pixels.
   */
  cull(camera: Camera, isMotionReduced: boolean): void {
    if (this.weather) this.weather.visible = !isMotionReduced;
    for (const piece of this.pieces)
      piece.visible = !piece.geometry.boundingBox || camera.frustum.intersectsBox(piece.geometry.boundingBox);
    this.ground.selectLod(camera.metresPerPixel);
    this.sky.visible = camera.rayThrough({ x: 0, y: 0 }).direction.y > HORIZON_SLOPE;
  }
}
