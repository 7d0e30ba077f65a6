import type { Frame } from './frame.ts';
import { rgb, type Colour } from './light.ts';
import type { Marks } from './marks.ts';
import { speck } from './models/props.ts';
import { poseAt, Troupe } from './troupe.ts';

const MAX_SPECKS = 600;
const MAX_SPLATS = 160;
const SPLAT_SECONDS = 7;
export const MARKER_SECONDS = 0.6;
const [FRIENDLY, HOSTILE] = [0xf3ffd0, 0xff5340].map(rgb);

interface Speck {
  x: number;
  y: number;
  z: number;
  vx: number;
  vy: number;
  vz: number;
  /** Metres a second, each second. Smoke has none. */
  fall: number;
  colour: Colour;
  size: number;
  seconds: number;
  /** From 0 to 1. */
  age: number;
}

const either = (reach: number): number => (Math.random() * 2 - 1) * reach;

/** Debris, smoke, splats and order markers. None of it is sent: each browser makes up its own. */
export class Effects {
  readonly troupe = new Troupe(speck(), MAX_SPECKS);
  private specks: Speck[] = [];
  private splats: { x: number; z: number; colour: Colour; metres: number; age: number }[] = [];

  burst(x: number, y: number, z: number, colour: Colour, metres: number): void {
    for (let left = 2 + metres * 5; left > 0 && this.specks.length < MAX_SPECKS; left--) {
      const reach = 2 + metres * 1.6;
      const flight = { vx: either(reach), vy: 2 + Math.random() * reach, vz: either(reach), fall: 14 };
      this.specks.push({
        x,
        y,
        z,
        ...flight,
        colour,
        size: 0.14 + metres * 0.09,
        seconds: 0.5 + metres * 0.12,
        age: 0,
      });
    }
  }

  puff(x: number, y: number, z: number, colour: Colour): void {
    const drift = { vx: 0.8 + either(0.3), vy: 1.7, vz: -0.4 + either(0.3), fall: 0 };
    if (this.specks.length < MAX_SPECKS)
      this.specks.push({ x, y, z, ...drift, colour, size: 0.9, seconds: 2.6, age: 0 });
  }

  splat(x: number, z: number, colour: Colour, metres: number): void {
    if (this.splats.push({ x, z, colour, metres, age: 0 }) > MAX_SPLATS) this.splats.shift();
  }

  draw({ elapsed, seconds, pointing }: Frame, marks: Marks): void {
    this.specks = this.specks.filter((each) => (each.age += elapsed / each.seconds) < 1);
    for (const each of this.specks) {
      each.vy -= each.fall * elapsed;
      each.x += each.vx * elapsed;
      each.y += each.vy * elapsed;
      each.z += each.vz * elapsed;
      const pose = poseAt(each.x, each.y, each.z, each.vx + each.age * 3);
      pose.tint = each.colour;
      pose.lean = each.vz;
      pose.width = pose.height = each.size * Math.sin(Math.PI * (0.2 + 0.8 * each.age));
      this.troupe.add(pose);
    }
    this.splats = this.splats.filter((each) => (each.age += elapsed / SPLAT_SECONDS) < 1);
    for (const { x, z, metres, colour, age } of this.splats) marks.add(x, z, metres, colour, 0.6 * (1 - age));
    for (const { x, z, hostile, at } of pointing.markers) {
      const left = 1 - (seconds - at) / MARKER_SECONDS;
      if (left > 0)
        marks.add(x, z, 0.5 + left * 1.5, hostile ? HOSTILE : FRIENDLY, Math.min(1, left * 2), 0.7);
    }
  }
}
