import { NO_SEAT } from '../../../shared/netcode/seats.ts';
import { MAP_METRES, TEAM_COUNT } from '../../../shared/rules/scale.ts';
import type { Frame } from '../frame.ts';
import { rgb, type Colour } from '../scene/lighting.ts';

const [FOE, FOE_EDGE, FRIEND_EDGE] = [0xff3b30, 0x1a1420, 0xfffbee].map(rgb);

const toPixel = (colour: Colour): number =>
  new Int32Array(Uint8ClampedArray.of(...colour.map((part) => part * 255), 255).buffer)[0];

/**
 * Replaces the whole canvas. Each unit is two pixels by two, of which one is light for a friend and dark for a foe, for
 * colour-blind players.
 */
export function drawCrowd(context: CanvasRenderingContext2D, frame: Frame): void {
  const { x, z, snapshot } = frame.interpolated;
  const { alive, team, seat } = snapshot.units;
  const image = new ImageData(MAP_METRES, MAP_METRES);
  const pixels = new Int32Array(image.data.buffer);
  const isFoe = Array.from({ length: TEAM_COUNT }, (_, each) => frame.isFoe(each));
  const kilts = Int32Array.from({ length: NO_SEAT + 1 }, (_, each) => toPixel(frame.kiltOf(each).colour));
  const [foe, foeEdge, friendEdge] = [FOE, FOE_EDGE, FRIEND_EDGE].map(toPixel);
  for (let slot = 0; slot < alive.length; slot++) {
    if (alive[slot] === 0) continue;
    const at = Math.min(z[slot] | 0, MAP_METRES - 2) * MAP_METRES + Math.min(x[slot] | 0, MAP_METRES - 2);
    pixels[at] = pixels[at + 1] = pixels[at + MAP_METRES] = isFoe[team[slot]] ? foe : kilts[seat[slot]];
    pixels[at + MAP_METRES + 1] = isFoe[team[slot]] ? foeEdge : friendEdge;
  }
  context.putImageData(image, 0, 0);
}
