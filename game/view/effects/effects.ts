import { heightAt, type Terrain } from '../../../shared/terrain/mesh.ts';
import type { Frame } from '../frame.ts';
import { MARKER_SECONDS } from '../input-feedback.ts';
import { BRASS, FLAME, LAMP } from '../models/colours.ts';
import { ball, box, drum, gem, group, TINT, type Model } from '../models/kit.ts';
import { InstancedModel } from '../scene/instanced-model.ts';
import { rgb, type Colour } from '../scene/lighting.ts';
import { poseAt } from '../scene/pose.ts';
import type { SceneContext } from '../scene/scene-context.ts';
import type { Decals } from './decals.ts';
import { Puffs } from './puffs.ts';

const SPLAT_SECONDS = 16;
export const [FRIENDLY, HOSTILE] = [0xf3ffd0, 0xff5340].map(rgb);

interface ParticleRule {
  /** Null for a puff, which grows and fades instead of shrinking. */
  model: (() => Model) | null;
  /** Downward acceleration, in metres a second squared. Below zero it rises. */
  fall: number;
  /** The share of its speed that it loses each second. */
  drag: number;
  /** The share of its life that it takes to reach full size. It then shrinks. */
  swell: number;
  tumbles: boolean;
}

const PARTICLES = {
  chip: { model: () => gem(TINT, 1, 0.8, 0.9), fall: 16, drag: 0.3, swell: 0.05, tumbles: true },
  puff: { model: null, fall: -1.5, drag: 1.6, swell: 0.12, tumbles: true },
  flame: {
    model: () =>
      group(gem(FLAME, 0.8, 1.5, 0.8), gem(LAMP, 0.75, 1, 0.75).turned(0, 0.8).at(0, -0.3, 0)).glowing(),
    fall: -4,
    drag: 2,
    swell: 0.2,
    tumbles: false,
  },
  coin: {
    model: () =>
      drum(BRASS, 1, 1, 0.25, 7)
        .turned(Math.PI / 2)
        .glowing(),
    fall: 7,
    drag: 0,
    swell: 0.1,
    tumbles: true,
  },
  note: {
    model: () =>
      group(
        ball(LAMP, 0.55, 0.42, 0.3, 5),
        box(LAMP, 0.2, 1.7, 0.2).at(0.42, 0.9, 0),
        box(LAMP, 0.7, 0.3, 0.2).turned(0, 0, -0.5).at(0.7, 1.55, 0),
      ).glowing(),
    fall: -0.5,
    drag: 0.6,
    swell: 0.2,
    tumbles: false,
  },
} satisfies Record<string, ParticleRule>;

/** Several particles, emitted from one point. */
export interface Burst {
  particle: keyof typeof PARTICLES;
  count: number;
  size: number;
  seconds: number;
  /** In metres a second. */
  outwards: number;
  upwards: number;
}

type Particle = Record<
  'x' | 'y' | 'z' | 'vx' | 'vy' | 'vz' | 'floorY' | 'size' | 'seconds' | 'age' | 'yaw',
  number
> & {
  kind: keyof typeof PARTICLES;
  colour: Colour;
};

/** Particles (debris, smoke, fire), splats and order markers. None is replicated: each browser randomises its own. */
export class Effects {
  private readonly instancesByKind: Record<string, InstancedModel | null>;
  private readonly puffs: Puffs;
  private readonly particles: Particle[] = [];
  private splats: { x: number; z: number; colour: Colour; metres: number; age: number }[] = [];

  constructor(
    private readonly sceneContext: SceneContext,
    private readonly terrain: Terrain,
  ) {
    const { particles, isLowDetail } = sceneContext.shading.preset;
    const options = {
      distance: isLowDetail ? 'far' : 'near',
      isOutlined: false,
      castsShadow: false,
    } as const;
    this.instancesByKind = Object.fromEntries(
      Object.entries(PARTICLES).map(([name, { model }]) => [
        name,
        model && new InstancedModel(sceneContext, model(), particles, options),
      ]),
    );
    this.puffs = new Puffs(sceneContext);
  }

  /** `scale` multiplies size and spread. Small particles are dropped first as the budget fills. */
  emit(
    { particle, count, size, seconds, outwards, upwards }: Burst,
    x: number,
    y: number,
    z: number,
    colour: Colour,
    scale = 1,
  ): void {
    const room = this.sceneContext.shading.preset.particles * (size * scale > 0.3 ? 1 : 0.6);
    const floorY = Math.min(y, heightAt(this.terrain, x, z));
    for (let left = count; left > 0 && this.particles.length < room; left--) {
      const [yaw, speedFactor] = [Math.random() * 2 * Math.PI, 0.5 + Math.random() * 0.7];
      this.particles.push({
        kind: particle,
        colour,
        x,
        y,
        z,
        vx: Math.sin(yaw) * outwards * speedFactor * scale,
        vy: upwards * (0.6 + Math.random() * 0.6),
        vz: Math.cos(yaw) * outwards * speedFactor * scale,
        floorY,
        size: size * scale * (0.7 + Math.random() * 0.6),
        seconds: seconds * (0.8 + Math.random() * 0.4),
        age: 0,
        yaw,
      });
    }
  }

  addSplat(x: number, z: number, colour: Colour, metres: number): void {
    this.splats.push({ x, z, colour, metres, age: 0 });
  }

  draw(frame: Frame, decals: Decals): void {
    const { deltaSeconds, seconds, feedback, camera } = frame;
    const { particles } = this;
    let kept = 0;
    for (const particle of particles) {
      if ((particle.age += deltaSeconds / particle.seconds) < 1)
        this.simulate((particles[kept++] = particle), frame);
    }
    particles.length = kept;
    // Splats fade faster as their number nears the limit, so that none has to vanish abruptly.
    const most = this.sceneContext.shading.preset.splats;
    const fadeSpeed = 1 + 12 * (this.splats.length / most) ** 3;
    this.splats = this.splats
      .filter((each) => (each.age += (deltaSeconds * fadeSpeed) / SPLAT_SECONDS) < 1)
      .slice(-most);
    for (const { x, z, metres, colour, age } of this.splats) {
      if (camera.sees(x, camera.focusY, z, 12))
        decals.addSplat(x, z, metres * Math.min(1, 0.5 + age * 80), colour, Math.min(0.8, (1 - age) * 1.3));
    }
    for (const { x, z, hostile, at } of feedback.markers) {
      const left = 1 - (seconds - at) / MARKER_SECONDS;
      if (left > 0)
        decals.addRing(
          x,
          z,
          0.7 + left * 1.5,
          hostile ? HOSTILE : FRIENDLY,
          Math.min(1, left * 2),
          0.75,
          hostile,
        );
    }
  }

  private simulate(particle: Particle, { deltaSeconds, camera }: Frame): void {
    const { fall, drag, swell, tumbles } = PARTICLES[particle.kind];
    const kept = Math.max(0, 1 - (particle.y > particle.floorY ? drag : 8) * deltaSeconds);
    // Rising particles drift with the wind.
    particle.vx = particle.vx * kept + (fall < 0 ? deltaSeconds * 1.2 : 0);
    particle.vy = particle.vy * kept - fall * deltaSeconds;
    particle.vz *= kept;
    particle.x += particle.vx * deltaSeconds;
    particle.y = Math.max(particle.floorY, particle.y + particle.vy * deltaSeconds);
    particle.z += particle.vz * deltaSeconds;
    const { x, y, z, age, colour } = particle;
    const size = particle.size * Math.min(1, 0.3 + (0.7 * age) / swell);
    const left = 1 - Math.max(0, (age - swell) / (1 - swell)) ** 2;
    const instances = this.instancesByKind[particle.kind];
    if (!instances) return this.puffs.add(x, y, z, size * (0.8 + age), colour, 0.8 * left * (1 - age));
    const pose = poseAt(x, y, z, tumbles ? particle.yaw + x + y : camera.yaw);
    pose.tint = colour;
    pose.width = pose.height = size * left;
    instances.add(pose);
  }
}
