import {
  Box3,
  DepthTexture,
  DoubleSide,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  Mesh,
  OrthographicCamera,
  RedFormat,
  Vector3,
  WebGLRenderTarget,
  type BufferGeometry,
  type Scene,
  type WebGLRenderer,
} from 'three';
import type { Camera } from '../camera.ts';
import { TO_SUN } from './lighting.ts';
import type { Shading } from './shading.ts';

const CASTERS = 1;
const TO_TEXTURE = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);
/** The shadow map's extent changes in steps of this size, so that shadow edges do not shimmer. */
const STEP_METRES = 16;

/** A mesh that draws `geometry` in the shadow pass only. */
export function shadowCasterOf(shading: Shading, geometry: BufferGeometry, vertexShader: string): Mesh {
  const material = shading.material(vertexShader, 'void main() { gl_FragColor = vec4(0.0); }', {
    colorWrite: false,
    side: DoubleSide,
  });
  const caster = new Mesh(geometry, material);
  caster.layers.set(CASTERS);
  return caster;
}

/** Shadows of everything that stands on the visible terrain. The hills' own shadows are in `BakedLight`. */
export class ShadowMap {
  private readonly sun = new OrthographicCamera();
  private readonly target: WebGLRenderTarget;
  private readonly seen = new Box3();

  constructor(private readonly shading: Shading) {
    const pixels = shading.preset.shadowPixels;
    const depthTexture = Object.assign(new DepthTexture(pixels, pixels), {
      compareFunction: LessEqualCompare,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
    });
    this.target = new WebGLRenderTarget(pixels, pixels, { depthTexture, format: RedFormat });
    shading.uniforms.shadowMap.value = depthTexture;
    this.sun.layers.set(CASTERS);
    this.sun.lookAt(TO_SUN.clone().negate());
    this.sun.updateMatrixWorld();
  }

  draw(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    this.fitToView(camera);
    renderer.setRenderTarget(this.target);
    renderer.render(scene, this.sun);
    renderer.setRenderTarget(null);
  }

  dispose(): void {
    this.target.dispose();
  }

  private fitToView(camera: Camera): void {
    const { sun, seen, target } = this;
    seen.makeEmpty();
    for (const pixel of camera.corners) {
      const ray = camera.rayThrough(pixel);
      const metres = (camera.focusY - ray.origin.y) / Math.min(-0.01, ray.direction.y);
      const place = ray.at(Math.min(metres, camera.metres * 1.7 + 50), new Vector3()).setY(camera.focusY);
      seen.expandByPoint(place.applyMatrix4(sun.matrixWorldInverse));
    }
    const fit = (axis: 'x' | 'y', marginMetres: number): number[] => {
      const span =
        Math.ceil((seen.max[axis] - seen.min[axis] + 2 * marginMetres) / STEP_METRES) * STEP_METRES;
      const pixel = span / target.width;
      const from = Math.round((seen.max[axis] + seen.min[axis] - span) / 2 / pixel) * pixel;
      return [from, from + span];
    };
    [sun.left, sun.right] = fit('x', 4);
    [sun.bottom, sun.top] = fit('y', 12);
    [sun.near, sun.far] = [-seen.max.z - 120, -seen.min.z + 120];
    sun.updateProjectionMatrix();
    this.shading.uniforms.toShadowMap.value
      .copy(TO_TEXTURE)
      .multiply(sun.projectionMatrix)
      .multiply(sun.matrixWorldInverse);
  }
}
