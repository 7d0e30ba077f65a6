import type { BufferGeometry } from 'three';
import { ball, cone, drum, gem, model, piece, TINT } from './kit.ts';

export const pine = (): BufferGeometry =>
  model(
    piece(drum(0.2, 0.3, 2.4, 3), 0x6b4630, [0, 0.6, 0]),
    piece(cone(1.7, 2.8), TINT, [0, 2.7, 0]),
    piece(cone(1.15, 2.5), TINT, [0, 4.3, 0], [0, 0.6, 0]),
  );

export const rock = (): BufferGeometry => piece(ball(1, 0.75, 0.85), TINT, [0, 0.2, 0], [0.3, 0, 0.2]);

/** A tuft of heather, a crumb of debris or a puff of smoke, by its tint and size. */
export const speck = (): BufferGeometry => piece(gem(1), TINT, [0, 0, 0]);
