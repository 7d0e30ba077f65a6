import { BufferAttribute, BufferGeometry, DoubleSide, Mesh } from 'three';
import { randomAt } from '../../../shared/netcode/random.ts';
import { glsl, type Shading } from '../scene/shading.ts';

/** Snow, sand or petals in the air. */
export interface Weather {
  colour: number;
  /** At full quality. */
  count: number;
  /** The half width and half height of one, in metres. */
  size: readonly [number, number];
  /** In metres a second. */
  velocity: readonly [x: number, y: number, z: number];
  /** How far each strays from its course, in metres. */
  flutter: number;
}

/** The flakes fill a cube of this side in front of the camera, and wrap round within it. */
const CUBE_METRES = 90;
const CORNERS = [-1, 0, 0, -1, 1, 0, 0, 1];

const vertex = ({ size, velocity, flutter }: Weather): string => /* glsl */ `
  attribute vec2 corner;
  void main() {
    mat3 eye = transpose(mat3(viewMatrix));
    vec3 middle = cameraPosition - eye[2] * ${CUBE_METRES / 2 + 14}.0;
    vec3 moved = position * ${CUBE_METRES}.0 + ${glsl(velocity)} * wind * (0.7 + 0.6 * fract(position.x * 91.0));
    moved.xz += ${flutter.toFixed(2)} * sin(wind * 1.3 + position.yx * 80.0);
    vec3 point = middle + mod(moved - middle, ${CUBE_METRES}.0) - ${CUBE_METRES / 2}.0;
    vec2 offset = corner * vec2(${size.map((each) => each.toFixed(2)).join()});
    // One that passes close to the camera would hide what is behind it.
    offset *= min(1.0, distance(point, cameraPosition) / 30.0);
    emitVertex(point + eye[0] * offset.x + eye[1] * offset.y);
  }`;

/** One draw call, moved wholly by its vertex shader. */
export function weatherMesh(shading: Shading, weather: Weather): Mesh {
  const count = Math.round(weather.count * shading.preset.scenery);
  const cells = (size: number, cell: (at: number) => number): BufferAttribute =>
    new BufferAttribute(
      new Float32Array(count * 4 * size).map((_, at) => cell(at)),
      size,
    );
  const geometry = new BufferGeometry()
    .setAttribute(
      'position',
      cells(3, (at) => randomAt(5, Math.floor(at / 12) * 3 + (at % 3))),
    )
    .setAttribute(
      'corner',
      cells(2, (at) => CORNERS[at % 8]),
    )
    .setIndex(
      Array.from({ length: count * 6 }, (_, at) => Math.floor(at / 6) * 4 + [0, 1, 2, 0, 2, 3][at % 6]),
    );
  const fragment = `void main() { gl_FragColor = vec4(${glsl(weather.colour)} * ambient, 1.0); }`;
  const mesh = new Mesh(geometry, shading.material(vertex(weather), fragment, { side: DoubleSide }));
  mesh.frustumCulled = false;
  return mesh;
}
