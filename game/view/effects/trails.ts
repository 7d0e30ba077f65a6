import { DoubleSide, Mesh, PlaneGeometry } from 'three';
import { Batch } from '../scene/batch.ts';
import type { Colour } from '../scene/lighting.ts';
import type { SceneContext } from '../scene/scene-context.ts';

const VERTEX = /* glsl */ `
  attribute vec4 place, flight, tint;
  varying vec4 colour;
  void main() {
    float back = position.x + 0.5;
    float seconds = back * flight.w;
    vec3 rise = vec3(0.0, tint.w * seconds, 0.0);
    vec3 point = place.xyz - (flight.xyz + rise * 0.5) * seconds;
    vec3 across = normalize(cross(flight.xyz + rise, point - cameraPosition));
    colour = vec4(tint.rgb, 0.7 * (1.0 - back));
    emitVertex(point + across * position.y * place.w * (2.0 - 1.5 * back));
  }`;
const FRAGMENT = 'varying vec4 colour; void main() { gl_FragColor = vec4(applyFog(colour.rgb), colour.a); }';

type Vectors = Record<'x' | 'y' | 'z', Float32Array>;

/** Ribbons behind projectiles. The vertex shader runs each flight backwards, so no history is kept. */
export class Trails {
  private readonly batch: Batch;

  constructor({ shading, batches }: SceneContext) {
    this.batch = new Batch(
      new PlaneGeometry(1, 1, 4, 1),
      ['place', 'flight', 'tint'],
      shading.preset.trails,
      shading.preset,
    );
    const options = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    this.batch.addMesh(new Mesh(this.batch.geometry, shading.material(VERTEX, FRAGMENT, options)));
    this.batch.group.renderOrder = 1;
    batches.push(this.batch);
  }

  /** `fall` is the downward acceleration, in metres a second squared. */
  add(
    slot: number,
    at: Vectors,
    speed: Record<'vx' | 'vy' | 'vz', Float32Array>,
    fall: number,
    colour: Colour,
    metres: number,
    seconds: number,
  ): void {
    const { cells } = this.batch;
    const first = this.batch.add();
    cells[first] = at.x[slot];
    cells[first + 1] = at.y[slot];
    cells[first + 2] = at.z[slot];
    cells[first + 3] = metres;
    cells[first + 4] = speed.vx[slot];
    cells[first + 5] = speed.vy[slot];
    cells[first + 6] = speed.vz[slot];
    cells[first + 7] = seconds;
    cells[first + 8] = colour[0];
    cells[first + 9] = colour[1];
    cells[first + 10] = colour[2];
    cells[first + 11] = fall;
  }
}
