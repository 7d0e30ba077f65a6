import { PlaneGeometry, ShaderMaterial } from 'three';
import { castDown, type GroundHit, type Terrain } from '../../shared/terrain/mesh.ts';
import { Batch } from './batch.ts';
import { rgb, TO_SUN, type Colour } from './light.ts';

const SHADOW = rgb(0x16222e);

const material = new ShaderMaterial({
  transparent: true,
  depthWrite: false,
  vertexShader: /* glsl */ `
    attribute vec4 place, slope, tint;
    varying vec4 colour;
    varying vec3 spot;
    void main() {
      vec2 offset = position.xz * place.w;
      vec3 point = place.xyz + vec3(offset.x, dot(offset, slope.xy), offset.y);
      // Drawn nearer along the line of sight: in the same place on screen, but clear of bumps in the ground.
      point += normalize(cameraPosition - point) * (0.25 + 0.1 * place.w);
      colour = tint;
      spot = vec3(position.xz, slope.z);
      gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);
    }`,
  fragmentShader: /* glsl */ `
    varying vec4 colour;
    varying vec3 spot;
    void main() {
      float out_ = length(spot.xy);
      gl_FragColor = vec4(colour.rgb, colour.a * smoothstep(1.0, 0.9, out_) * smoothstep(spot.z - 0.1, spot.z, out_));
    }`,
});

/** Discs and rings that lie on the ground: shadows, splats, selections and orders. */
export class Marks extends Batch {
  private readonly hit: GroundHit = { y: 0, slopeX: 0, slopeZ: 0 };

  constructor(
    private readonly terrain: Terrain,
    capacity: number,
  ) {
    super(new PlaneGeometry(2, 2).rotateX(-Math.PI / 2), material, ['place', 'slope', 'tint'], capacity);
  }

  /** `hole` is the share of the radius that stays clear. */
  add(x: number, z: number, radius: number, colour: Colour, opacity: number, hole = 0): void {
    const { y, slopeX, slopeZ } = castDown(this.terrain, x, z, this.hit);
    this.write(x, y, z, radius)
      .write(slopeX, slopeZ, hole, 0)
      .write(colour[0], colour[1], colour[2], opacity);
  }

  addShadow(x: number, z: number, radius: number, height: number): void {
    this.add(x - TO_SUN.x * height * 0.3, z - TO_SUN.z * height * 0.3, radius, SHADOW, 0.3);
  }
}
