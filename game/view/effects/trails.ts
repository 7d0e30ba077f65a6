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
export class Trails extends Batch {
  constructor({ shading, batches }: SceneContext) {
    super(new PlaneGeometry(1, 1, 4, 1), ['place', 'flight', 'tint'], shading.preset.trails, shading.preset);
    const options = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    this.addMesh(new Mesh(this.geometry, shading.material(VERTEX, FRAGMENT, options)));
    this.group.renderOrder = 1;
    batches.push(this);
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
    this.write(at.x[slot], at.y[slot], at.z[slot], metres);
    this.write(speed.vx[slot], speed.vy[slot], speed.vz[slot], seconds);
    this.write(colour[0], colour[1], colour[2], fall);
  }
}
