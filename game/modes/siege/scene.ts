import { asSiege, Phase } from '../../../shared/modes/siege/state.ts';
import { TICK_HZ } from '../../../shared/rules/scale.ts';
import type { Frame } from '../../view/frame.ts';
import type { ModeScene, SceneLayer } from '../../view/mode-scene.ts';
import type { Daylight } from '../../view/scene/daylight.ts';
import type { SceneContext } from '../../view/scene/scene-context.ts';
import { Fallen } from './fallen.ts';
import { skyAt, type Sky } from './sky.ts';
import { Statues } from './statues.ts';
import { Torches } from './torches.ts';

/** The Siege's additions to the scene: the time of day, torches, and what a night leaves behind. */
class SiegeLayer implements SceneLayer {
  private readonly daylight: Daylight;
  private readonly torches: Torches;
  private readonly fallen: Fallen;
  private readonly statues: Statues;
  private last = { tick: 0, wave: 0 };

  constructor(
    sceneContext: SceneContext,
    private readonly fixedSky?: Sky,
  ) {
    this.daylight = sceneContext.shading.daylight as Daylight;
    this.torches = new Torches(sceneContext, this.daylight.groundMap);
    this.fallen = new Fallen(sceneContext, this.daylight.groundMap);
    this.statues = new Statues(sceneContext);
  }

  draw(frame: Frame): void {
    const { daylight } = this;
    const { match } = asSiege(frame.interpolated.snapshot);
    const { from, to, share, torches, litter } = this.fixedSky ?? skyAt(match, frame.interpolated.playTick);
    daylight.setHour(from, to, share);
    daylight.uniforms.torchlight.value = torches;
    daylight.uniforms.litter.value = litter;
    // A replay can go back, or skip a whole day.
    const tick = frame.interpolated.playTick;
    if (tick < this.last.tick - TICK_HZ || match.wave !== this.last.wave) {
      this.fallen.clear();
      this.statues.clear();
    }
    this.last = { tick, wave: match.wave };
    if (match.phase === Phase.night) this.fallen.record(frame);
    if (match.phase === Phase.dawn) this.statues.record(frame);
    this.torches.draw(frame, torches);
    this.fallen.draw(frame, litter);
    this.statues.draw(litter);
    daylight.groundMap.upload(frame.seconds);
  }
}

export const SIEGE_SCENE: ModeScene = {
  hasDaylight: true,
  createLayer: (sceneContext) => new SiegeLayer(sceneContext),
};

/** The same, at an evening that does not end. */
export const AT_DUSK: ModeScene = {
  hasDaylight: true,
  createLayer: (sceneContext) =>
    new SiegeLayer(sceneContext, { from: 'day', to: 'dusk', share: 0.8, torches: 0.4, litter: 1 }),
};
