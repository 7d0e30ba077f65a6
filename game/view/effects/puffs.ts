import { CircleGeometry, Mesh } from 'three';
import { Batch } from '../scene/batch.ts';
import type { Colour } from '../scene/lighting.ts';
import type { SceneContext } from '../scene/scene-context.ts';

const VERTEX = /* glsl */ `
  attribute vec4 place, tint;
  flat varying vec4 colour;
  varying vec2 spot;
  void main() {
    colour = tint;
    spot = position.xy;
    // A billboard, moved towards the camera as if on the near side of a sphere.
    emitVertex(place.xyz + vec3(position.xy, 0.7) * mat3(viewMatrix) * place.w);
  }`;

const FRAGMENT = /* glsl */ `
  flat varying vec4 colour;
  varying vec2 spot;
  void main() {
    float isLit = 1.0 - smoothstep(0.8, 1.0, distance(spot, vec2(-0.28, 0.32)));
    vec3 albedo = colour.rgb * ambient * mix(vec3(0.8, 0.83, 0.92), vec3(1.04, 1.0, 0.95), isLit);
    gl_FragColor = vec4(applyFog(albedo), colour.a * (1.0 - smoothstep(0.76, 0.92, length(spot))));
  }`;

/** Smoke, steam and dust: round billboards, translucent enough to see the fight through. */
export class Puffs {
  private readonly batch: Batch;

  constructor({ shading, batches }: SceneContext) {
    this.batch = new Batch(
      new CircleGeometry(1, 8),
      ['place', 'tint'],
      shading.preset.particles,
      shading.preset,
    );
    this.batch.addMesh(
      new Mesh(
        this.batch.geometry,
        shading.material(VERTEX, FRAGMENT, { transparent: true, depthWrite: false }),
      ),
    );
    this.batch.group.renderOrder = 2;
    batches.push(this.batch);
  }

  add(x: number, y: number, z: number, radius: number, colour: Colour, opacity: number): void {
    const { cells } = this.batch;
    const first = this.batch.add();
    cells[first] = x;
    cells[first + 1] = y;
    cells[first + 2] = z;
    cells[first + 3] = radius;
    cells[first + 4] = colour[0];
    cells[first + 5] = colour[1];
    cells[first + 6] = colour[2];
    cells[first + 7] = opacity;
  }
}
