import { Box3, Group, Mesh, type Object3D } from 'three';
import type { Camera } from '../camera.ts';
import type { LandLook } from '../land-look.ts';
import { TO_SUN } from '../scene/lighting.ts';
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
/** From the top of a tree on a hill to its shadow in the valley. */
const LONGEST_SHADOW = TO_SUN.clone().multiplyScalar(-45);

/** The static part of the scene: ground, scenery, water, sky and weather. */
export class Landscape {
  readonly group: Group;
  private readonly ground: Ground;
  private readonly sky: Group;
  private readonly weather: Mesh | null;
  /** A shadow caster's bounds take in the ground that it shades. */
  private readonly pieces: { mesh: Object3D; bounds: Box3 }[] = [];

  constructor(shading: Shading, look: LandLook, relief: Relief, bakedLight: BakedLight) {
    const scenery = sceneryMesh(shading, look, relief, bakedLight);
    this.ground = new Ground(shading, look, relief, bakedLight);
    this.group = new Group().add(
      scenery,
      this.ground.group,
      waterMesh(shading, look, relief.terrain, bakedLight),
    );
    this.group.traverse((mesh) => {
      if (!(mesh instanceof Mesh)) return;
      const bounds = new Box3().setFromObject(mesh);
      if (!mesh.layers.isEnabled(0)) bounds.union(bounds.clone().translate(LONGEST_SHADOW));
      mesh.frustumCulled = false;
      this.pieces.push({ mesh, bounds });
    });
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
    for (const { mesh, bounds } of this.pieces) mesh.visible = camera.frustum.intersectsBox(bounds);
    this.ground.selectLod(camera.metresPerPixel);
    this.sky.visible = camera.rayThrough({ x: 0, y: 0 }).direction.y > HORIZON_SLOPE;
  }
}
