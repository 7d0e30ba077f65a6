import { Group, Mesh } from 'three';
import type { Camera } from '../camera.ts';
import type { LandLook } from '../land-look.ts';
import { TO_SUN } from '../scene/lighting.ts';
import type { Shading } from '../scene/shading.ts';
import type { BakedLight } from '../scene/baked-light.ts';
import { Ground } from './ground.ts';
import { PatchRow } from './patch-row.ts';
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
  private readonly rows: PatchRow[] = [];

  constructor(shading: Shading, look: LandLook, relief: Relief, bakedLight: BakedLight) {
    const scenery = sceneryMesh(shading, look, relief, bakedLight);
    this.ground = new Ground(shading, look, relief, bakedLight);
    this.group = new Group().add(
      scenery,
      this.ground.group,
      waterMesh(shading, look, relief.terrain, bakedLight),
    );
    this.group.traverse((mesh) => {
      // A shadow caster is in view if the ground that it shades is.
      if (mesh instanceof Mesh)
        this.rows.push(new PatchRow(mesh as Mesh, mesh.layers.isEnabled(0) ? undefined : LONGEST_SHADOW));
    });
    this.group.add((this.sky = skyMesh(shading, look)));
    this.weather = look.weather ? weatherMesh(shading, look.weather) : null;
    if (this.weather) this.group.add(this.weather);
  }

  cull(camera: Camera, isMotionReduced: boolean): void {
    if (this.weather) this.weather.visible = !isMotionReduced;
    for (const row of this.rows) row.cull(camera.frustum);
    this.ground.selectLod(camera.metresPerPixel);
    this.sky.visible = camera.rayThrough({ x: 0, y: 0 }).direction.y > HORIZON_SLOPE;
  }
}
