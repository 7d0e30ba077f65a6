import { Mesh, PlaneGeometry } from 'three';
import { castDown, type GroundHit, type Terrain } from '../../../shared/terrain/mesh.ts';
import { Batch } from '../scene/batch.ts';
import { rgb, TO_SUN, type Colour } from '../scene/lighting.ts';
import type { SceneContext } from '../scene/scene-context.ts';

const SHADOW = rgb(0x14243c);
const Shape = { blob: 0, ring: 1, target: 2, splat: 3 };

const VERTEX = /* glsl */ `
  attribute vec4 place, slope, tint;
  flat varying vec4 colour;
  flat varying vec3 form;
  varying vec2 spot;
  void main() {
    vec2 offset = position.xz * place.w;
    vec3 point = place.xyz + vec3(offset.x, dot(offset, slope.xy), offset.y);
    colour = tint;
    form = vec3(slope.zw, fract(place.x * 7.3 + place.z) * 6.28);
    spot = position.xz;
    // Moved towards the camera, which keeps its screen position but lifts it clear of bumps in the ground.
    emitVertex(point + normalize(cameraPosition - point) * (0.18 + 0.08 * place.w));
    fromEye = point - cameraPosition;
  }`;

const FRAGMENT = /* glsl */ `
  flat varying vec4 colour;
  flat varying vec3 form;
  varying vec2 spot;
  void main() {
    float radial = length(spot);
    vec3 albedo = colour.rgb;
    float cover = 1.0 - smoothstep(min(form.y, 0.999), 1.0, radial);
    if (form.x == ${Shape.splat}.0) {
      float angle = atan(spot.y, spot.x) + form.z;
      float rim = 0.74 + 0.07 * sin(angle * 5.0) + 0.11 * sin(angle * 2.0 + form.z) + 0.07 * sin(angle * 3.0 - form.z);
      cover = 1.0 - smoothstep(rim - 0.05, rim, radial);
      // Splats have a warmer shade colour: in the usual blue shade, porridge would look like a puddle.
      albedo *= ambient * mix(vec3(0.72, 0.68, 0.62), vec3(1.0, 0.97, 0.88), form.y * sunAt(vec3(0.0, 1.0, 0.0)));
    } else if (form.x != ${Shape.blob}.0) {
      float inner = form.y;
      if (form.x == ${Shape.target}.0 && min(abs(spot.x), abs(spot.y)) < 0.11) inner = 0.3;
      cover = (1.0 - smoothstep(0.95, 1.0, radial)) * smoothstep(inner - 0.05, inner, radial);
    }
    gl_FragColor = vec4(applyFog(albedo), colour.a * cover);
  }`;

/** Flat marks on the ground: splats, blob shadows, selection rings and order markers. Later ones cover earlier ones. */
export class Decals {
  private readonly batch: Batch;
  private readonly hit: GroundHit = { y: 0, slopeX: 0, slopeZ: 0 };

  constructor(
    private readonly sceneContext: SceneContext,
    private readonly terrain: Terrain,
    capacity: number,
  ) {
    this.batch = new Batch(
      new PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
      ['place', 'slope', 'tint'],
      capacity,
      sceneContext.shading.preset,
    );
    this.batch.addMesh(
      new Mesh(
        this.batch.geometry,
        sceneContext.shading.material(VERTEX, FRAGMENT, { transparent: true, depthWrite: false }),
      ),
    );
    sceneContext.batches.push(this.batch);
  }

  /** `hole` is the share of the radius that stays clear. With `hasTicks`, four ticks point inwards. */
  addRing(
    x: number,
    z: number,
    radius: number,
    colour: Colour,
    opacity: number,
    hole: number,
    hasTicks = false,
  ): void {
    this.add(x, z, radius, hasTicks ? Shape.target : Shape.ring, hole, colour, opacity);
  }

  addSplat(x: number, z: number, radius: number, colour: Colour, opacity: number): void {
    this.add(x, z, radius, Shape.splat, this.sceneContext.bakedLight.at(x, z), colour, opacity);
  }

  /** A blob shadow. With a shadow map, it is only a faint contact shadow under the object. */
  addShadow(x: number, z: number, radius: number, height: number): void {
    if (!this.sceneContext.shading.preset.isLowDetail)
      this.add(x, z, radius * 1.2, Shape.blob, 0.3, SHADOW, 0.26);
    else
      this.add(
        x - TO_SUN.x * height * 0.3,
        z - TO_SUN.z * height * 0.3,
        radius,
        Shape.blob,
        0.75,
        SHADOW,
        0.36,
      );
  }

  private add(
    x: number,
    z: number,
    radius: number,
    shape: number,
    parameter: number,
    colour: Colour,
    opacity: number,
  ): void {
    const { y, slopeX, slopeZ } = castDown(this.terrain, x, z, this.hit);
    const { cells } = this.batch;
    const first = this.batch.add();
    cells[first] = x;
    cells[first + 1] = y;
    cells[first + 2] = z;
    cells[first + 3] = radius;
    cells[first + 4] = slopeX;
    cells[first + 5] = slopeZ;
    cells[first + 6] = shape;
    cells[first + 7] = parameter;
    cells[first + 8] = colour[0];
    cells[first + 9] = colour[1];
    cells[first + 10] = colour[2];
    cells[first + 11] = opacity;
  }
}
