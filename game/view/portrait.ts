import { Box3, Triangle, Vector3 } from 'three';
import type { UnitName } from '../../shared/rules/units.ts';
import type { Kilt } from './kilts.ts';
import type { LandLook } from './land-look.ts';
import { softwareContext } from './overlay/software-context.ts';
import { rgb } from './scene/lighting.ts';
import { cornersOf } from './models/bake.ts';
import { BUILDING_MODELS } from './models/buildings.ts';
import { FIGURES, modelOf } from './models/figures.ts';
import { FORK_MODELS } from './models/forks.ts';
import { Gear, TARTAN, type Model, type Piece } from './models/kit.ts';
import { REPEATS_PER_METRE, THREADS, weave } from './models/tartan.ts';

// The interface's icons are the 3D models, rasterised in software, so they need no WebGL and no image files.

const MODELS = { ...BUILDING_MODELS, ...FORK_MODELS };
const PIXELS = 192;
const RIM_PIXELS = 3;
const TO_LIGHT = new Vector3(-0.45, 0.6, 0.66).normalize();

/** Calls `plot` with each pixel of a triangle and its depth. */
function fill({ a, b, c }: Triangle, plot: (x: number, y: number, z: number) => void): void {
  const area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  const span = (axis: 'x' | 'y'): number[] => [
    Math.max(0, Math.ceil(Math.min(a[axis], b[axis], c[axis]))),
    Math.min(PIXELS - 1, Math.max(a[axis], b[axis], c[axis])),
  ];
  const [[left, right], [bottom, top]] = [span('x'), span('y')];
  for (let y = bottom; y <= top; y++) {
    for (let x = left; x <= right; x++) {
      const toB = ((x - a.x) * (c.y - a.y) - (y - a.y) * (c.x - a.x)) / area;
      const toC = ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) / area;
      if (toB >= 0 && toC >= 0 && toB + toC <= 1) plot(x, y, a.z + (b.z - a.z) * toB + (c.z - a.z) * toC);
    }
  }
}

function paint(model: Model, kilt: Kilt): ImageData {
  const isWorn = ({ gear }: Piece): boolean => gear <= Gear.load;
  // Foundations are cut off at the ground.
  const corners = (piece: Piece): Vector3[] =>
    cornersOf(piece, 'near').map((corner) =>
      corner
        .setY(Math.max(0, corner.y))
        .applyAxisAngle(new Vector3(0, 1, 0), 0.5)
        .applyAxisAngle(new Vector3(1, 0, 0), 0.25),
    );
  const bounds = new Box3().setFromPoints(model.pieces.filter(({ gear }) => gear === 0).flatMap(corners));
  const [middle, size] = [bounds.getCenter(new Vector3()), bounds.getSize(new Vector3())];
  const scale = (PIXELS - 4 * RIM_PIXELS) / Math.max(size.x, size.y);
  const [image, depths, cloth] = [
    new ImageData(PIXELS, PIXELS),
    new Float32Array(PIXELS * PIXELS),
    weave(kilt),
  ];
  const thread = (pixel: number): number =>
    Math.floor((pixel / scale) * REPEATS_PER_METRE * THREADS) % THREADS;
  depths.fill(-Infinity);
  for (const piece of model.pieces.filter(isWorn)) {
    const points = corners(piece).map((corner) =>
      corner
        .sub(middle)
        .multiplyScalar(scale)
        .addScalar(PIXELS / 2),
    );
    const { faces } = piece.near;
    const colour = piece.colour < 0 ? kilt.colour : rgb(piece.colour);
    for (let at = 0; at < faces.length; at += 3) {
      const face = new Triangle(points[faces[at]], points[faces[at + 1]], points[faces[at + 2]]);
      const normal = face.getNormal(new Vector3());
      if (normal.z <= 0) continue;
      const light = piece.glows ? 1.1 : 0.68 + 0.46 * Math.max(0, normal.dot(TO_LIGHT));
      fill(face, (x, y, z) => {
        const pixel = (PIXELS - 1 - y) * PIXELS + x;
        if (z < depths[pixel]) return;
        depths[pixel] = z;
        const woven = (thread(y) * THREADS + thread(x)) * 4;
        for (let channel = 0; channel < 3; channel++)
          image.data[pixel * 4 + channel] =
            (piece.colour === TARTAN ? cloth[woven + channel] : colour[channel] * 255) * light;
        image.data[pixel * 4 + 3] = 255;
      });
    }
  }
  return image;
}

/** Renders a unit or a building on a transparent square canvas. `look` is of a land that it lives in. */
export function renderPortrait(
  subject: keyof typeof MODELS | UnitName,
  kilt: Kilt,
  look: LandLook,
): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: PIXELS, height: PIXELS });
  const model =
    subject in FIGURES
      ? (modelOf(subject as UnitName, look) as Model)
      : MODELS[subject as keyof typeof MODELS]();
  const context = softwareContext(canvas);
  context.putImageData(paint(model, kilt), 0, 0);
  // The outline is the image's own shadow, drawn behind it in four directions.
  Object.assign(context, { globalCompositeOperation: 'destination-over', shadowColor: '#1a1620' });
  for (const [x, y] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ]) {
    Object.assign(context, { shadowOffsetX: PIXELS + x * RIM_PIXELS, shadowOffsetY: y * RIM_PIXELS });
    context.drawImage(canvas, -PIXELS, 0);
  }
  return canvas;
}
