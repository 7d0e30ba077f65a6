import { Vector3 } from 'three';

/** Red, green and blue from 0 to 1, as the screen shows them. All lighting here is done in those terms. */
export type Colour = readonly [number, number, number];

export const rgb = (hex: number): Colour => [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];

export function mix(from: Colour, to: Colour, share: number): Colour {
  const part = Math.min(1, Math.max(0, share));
  const channel = (index: number): number => from[index] + (to[index] - from[index]) * part;
  return [channel(0), channel(1), channel(2)];
}

/** A low, warm sun in the south-west, and cool light from the sky. */
export const TO_SUN = new Vector3(-0.62, 0.6, 0.5).normalize();
export const SUNLIGHT: Colour = [0.62, 0.52, 0.34];
export const SKYLIGHT: Colour = [0.6, 0.66, 0.8];
export const MIST = rgb(0xb9c8cc);

export const glsl = (values: readonly number[]): string =>
  `vec3(${values.map((each) => each.toFixed(3)).join()})`;

export const LIGHT_GLSL = /* glsl */ `
  vec3 lightOn(vec3 normal) {
    float sun = max(0.0, dot(normal, ${glsl(TO_SUN.toArray())}));
    return ${glsl(SKYLIGHT)} * (0.88 + 0.12 * normal.y) + ${glsl(SUNLIGHT)} * sun;
  }
  // Mist lies in the distance, and thickly along the map's edge, which it hides.
  float mistAt(vec3 place) {
    vec2 out_ = abs(place.xz - 128.0);
    float far = smoothstep(90.0, 420.0, distance(place, cameraPosition)) * 0.75;
    return max(far, smoothstep(112.0, 128.0, max(out_.x, out_.y)));
  }
`;

export const MIST_GLSL = glsl(MIST);
