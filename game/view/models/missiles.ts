import type { BufferGeometry } from 'three';
import type { ProjectileName } from '../../../shared/rules/projectiles.ts';
import { ball, box, cone, drum, gem, model, piece } from './kit.ts';

interface Missile {
  model: () => BufferGeometry;
  /** Of what flies about when it lands. */
  debris: number;
  /** How wide a mark it leaves on the ground. */
  splatMetres: number;
  /** It keeps its nose forward, and does not tumble. */
  isSteady?: boolean;
}

const PORRIDGE = 0xfaf0cf;

export const MISSILES: Record<ProjectileName, Missile> = {
  porridge: {
    model: () => piece(gem(0.3, 0.3, 0.42), PORRIDGE, [0, 0, 0]),
    debris: PORRIDGE,
    splatMetres: 0.55,
  },
  pebble: { model: () => piece(gem(0.27), 0x3d3947, [0, 0, 0]), debris: 0x6a6472, splatMetres: 0 },
  neep: {
    model: () =>
      model(piece(ball(0.36), 0xb05aa6, [0, 0, 0]), piece(cone(0.2, 0.5, 3), 0x77b545, [0, 0.45, 0])),
    debris: 0xf0d78a,
    splatMetres: 0,
  },
  pot: {
    model: () =>
      model(
        piece(drum(0.55, 0.4, 0.7), 0x3b3e46, [0, 0, 0]),
        piece(ball(0.48, 0.25, 0.48), PORRIDGE, [0, 0.36, 0]),
      ),
    debris: PORRIDGE,
    splatMetres: 2.8,
  },
  caber: { model: () => piece(drum(0.2, 0.28, 3.8), 0x9a6b3c, [0, 0, 0]), debris: 0x9a6b3c, splatMetres: 0 },
  pole: {
    model: () =>
      model(
        piece(drum(0.24, 0.24, 3), 0xb98a52, [0, 0, 0], [Math.PI / 2, 0, 0]),
        piece(cone(0.3, 0.7), 0x4b4f58, [0, 0, 1.8], [Math.PI / 2, 0, 0]),
      ),
    debris: 0xb98a52,
    splatMetres: 0,
    isSteady: true,
  },
  stone: {
    model: () =>
      model(
        piece(ball(0.65, 0.36, 0.65), 0xb9bcc4, [0, -0.15, 0]),
        piece(box(0.16, 0.2, 0.6), 0xd8392f, [0, 0.26, 0]),
      ),
    debris: 0xb9bcc4,
    splatMetres: 0,
    isSteady: true,
  },
  boulder: {
    model: () => piece(ball(0.8, 0.7, 0.75), 0x85878c, [0, 0, 0]),
    debris: 0x85878c,
    splatMetres: 0,
  },
};
