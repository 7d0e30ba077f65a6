import type { BufferGeometry } from 'three';
import { ball, cone, drum, gem, model, piece, TINT } from './kit.ts';

export const pine = (): BufferGeometry =>
  model(
    piece(drum(0.2, 0.3, 2.4, 3), 0x6b4630, [0, 0.6, 0]),
    piece(cone(1.7, 2.8), TINT, [0, 2.7, 0]),
    piece(cone(1.15, 2.5), TINT, [0, 4.3, 0], [0, 0.6, 0]),
  );

export const rock = (): BufferGeometry => piece(ball(1, 0.75, 0.85), TINT, [0, 0.2, 0], [0.3, 0, 0.2]);

export const oats = (): BufferGeometry =>
  model(
    piece(gem(0.3, 0.75, 0.3), TINT, [0.2, 0.6, 0], [0, 0, -0.2]),
    piece(gem(0.26, 0.65, 0.26), TINT, [-0.25, 0.5, 0.1], [0.15, 0, 0.25]),
  );

export const menhir = (): BufferGeometry =>
  model(
    piece(drum(0.55, 0.85, 4, 5).scale(1, 1, 0.6), 0x595566, [0, 1.5, 0], [0.06, 0, 0.05]),
    piece(gem(0.16, 0.4, 0.1), 0xa6f0b0, [0, 2.3, -0.42]),
  );

/** A tuft of heather, a crumb of debris or a puff of smoke, by its tint and size. */
export const speck = (): BufferGeometry => piece(gem(1), TINT, [0, 0, 0]);
