import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { DEFAULT_BUILDINGS } from '../../../shared/rules/buildings.ts';
import { DEFAULT_UNITS } from '../../../shared/rules/units.ts';
import { loadLand } from '../../lands/load.ts';
import { homeOf } from '../../ui/entity-info.ts';
import { KILTS } from '../kilts.ts';
import { THREADS, weave } from './tartan.ts';
import { bake, cornersOf, largestOf } from './bake.ts';
import { BUILDING_MODELS } from './buildings.ts';
import { FIGURES, modelOf } from './figures.ts';

const figureOf = async (name) => modelOf(name, (await loadLand(homeOf(name))).look);

const moves = ({ weights }) => weights.some((share) => share !== 0);

test.each(DEFAULT_UNITS)(
  'a $title is about as tall as its rule, moves, and shows the owner colour near and far',
  async ({ name, heightMetres }) => {
    const model = await figureOf(name);
    const far = largestOf(model, FIGURES[name].farPieces);
    const top = Math.max(
      ...model.pieces
        .filter(({ gear }) => !gear)
        .flatMap((piece) => cornersOf(piece, 'near').map(({ y }) => y)),
    );
    expect(top / heightMetres).toBeGreaterThan(0.95);
    expect(top / heightMetres).toBeLessThan(1.45);
    expect(model.pieces.filter(moves).length > 3).toBe(!FIGURES[name].isStill);
    expect(far.pieces.some(({ colour }) => colour < 0)).toBe(true);
    expect(bake(far, 'far').index.count).toBeLessThan(bake(model, 'near').index.count / 3);
  },
);

test.each([...DEFAULT_UNITS, ...DEFAULT_BUILDINGS])(
  'every piece of a $title is wound to face out',
  async ({ name }) => {
    for (const piece of (name in FIGURES ? await figureOf(name) : BUILDING_MODELS[name]()).pieces) {
      const [corners, { faces }] = [cornersOf(piece, 'near'), piece.near];
      let volume = 0;
      for (let at = 0; at < faces.length; at += 3)
        volume += corners[faces[at]].dot(
          new Vector3().crossVectors(corners[faces[at + 1]], corners[faces[at + 2]]),
        );
      expect(volume).toBeGreaterThan(0);
    }
  },
);

test('no two tartans are alike in greyscale', () => {
  const greys = KILTS.map((kilt) => {
    const cloth = weave(kilt);
    const grey = Array.from(
      { length: THREADS * THREADS },
      (_, at) => cloth[at * 4] * 0.3 + cloth[at * 4 + 1] * 0.6 + cloth[at * 4 + 2] * 0.1,
    );
    const mean = grey.reduce((sum, each) => sum + each) / grey.length;
    const spread = Math.hypot(...grey.map((each) => each - mean));
    return grey.map((each) => (each - mean) / spread);
  });
  const likenesses = greys.flatMap((one, index) =>
    greys.slice(0, index).map((other) => one.reduce((sum, each, at) => sum + each * other[at], 0)),
  );
  expect(Math.max(...likenesses)).toBeLessThan(0.75);
});
