import { Color, LinearSRGBColorSpace, Mesh, Scene, WebGLRenderer, type BufferGeometry } from 'three';
import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import { projectileSlots } from '../../shared/terrain/flight.ts';
import { Decals } from './effects/decals.ts';
import { Effects } from './effects/effects.ts';
import { emitEventEffects } from './effects/event-effects.ts';
import { defaultCheeringTeam } from './figures/animator.ts';
import { BuildingsView } from './figures/buildings.ts';
import { drawChieftains } from './figures/chieftains.ts';
import { ProjectilesView } from './figures/projectiles.ts';
import { UnitsView } from './figures/units.ts';
import type { Frame } from './frame.ts';
import type { LandLook } from './land-look.ts';
import type { ModeScene, SceneLayer } from './mode-scene.ts';
import type { QualityPreset } from './quality/presets.ts';
import { BakedLight } from './scene/baked-light.ts';
import { Daylight } from './scene/daylight.ts';
import { DAY } from './scene/lighting.ts';
import type { SceneContext } from './scene/scene-context.ts';
import { Shading } from './scene/shading.ts';
import { ShadowMap } from './scene/shadow-map.ts';
import { Landscape } from './terrain/landscape.ts';
import { Relief } from './terrain/relief.ts';
import { Village } from './village/village.ts';
import { Wildlife } from './terrain/wildlife.ts';

/** The wind's clock wraps at this value, before a 32-bit float loses too much precision. */
const WIND_SECONDS = 4000 * Math.PI;

interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

/** The 3D scene for one canvas and one preset. It holds no match state, so it can be rebuilt at any time. */
export class Scene3d {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly sceneContext: SceneContext;
  private readonly shadowMap: ShadowMap | null;
  private readonly landscape: Landscape;
  private readonly decals: Decals;
  private readonly effects: Effects;
  private readonly wildlife: Wildlife;
  private readonly units: UnitsView;
  private readonly buildings: BuildingsView | null;
  private readonly village: Village | null;
  private readonly modeLayer: SceneLayer | null;
  private readonly projectiles: ProjectilesView;

  constructor(
    gl: WebGL2RenderingContext,
    { terrain, snapshot }: InterpolatedState,
    preset: QualityPreset,
    mode: ModeScene,
    look: LandLook,
  ) {
    // Metal and Direct3D take a `flat` value from a triangle's first vertex, and emulating WebGL's default is slow.
    const provoking = gl.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    this.renderer = new WebGLRenderer({ canvas: gl.canvas, context: gl });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.renderer.setClearColor(new Color(...DAY.coolFog));
    this.renderer.info.autoReset = false;
    const shading = new Shading(preset, mode.hasDaylight ? new Daylight(look.light) : null);
    const [relief, bakedLight] = [new Relief(terrain), new BakedLight(terrain)];
    const sceneContext: SceneContext = (this.sceneContext = { shading, bakedLight, batches: [] });
    const slots = snapshot.units.alive.length;
    this.shadowMap = preset.isLowDetail ? null : new ShadowMap(shading);
    this.decals = new Decals(sceneContext, terrain, 3 * slots + projectileSlots(slots) + 1024);
    this.effects = new Effects(sceneContext, terrain);
    this.wildlife = new Wildlife(sceneContext, look, relief);
    this.units = new UnitsView(sceneContext, look, slots, mode.cheeringTeam ?? defaultCheeringTeam);
    const buildingSlots = snapshot.buildings.alive.length;
    this.buildings = buildingSlots > 0 ? new BuildingsView(sceneContext, buildingSlots) : null;
    this.village = buildingSlots > 0 ? new Village(sceneContext, look, terrain) : null;
    this.modeLayer = mode.createLayer?.(sceneContext) ?? null;
    this.projectiles = new ProjectilesView(sceneContext, projectileSlots(slots));
    this.scene.matrixWorldAutoUpdate = false;
    this.landscape = new Landscape(shading, look, relief, bakedLight);
    this.scene.add(this.landscape.group, ...sceneContext.batches.map(({ group }) => group));
  }

  /** In the last frame, including the shadow pass. */
  get drawCalls(): number {
    return this.renderer.info.render.calls;
  }

  resize(width: number, height: number, pixelRatio: number): void {
    this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    this.renderer.getDrawingBufferSize(this.sceneContext.shading.uniforms.screen.value);
  }

  draw(frame: Frame): void {
    const { renderer, scene, decals, effects } = this;
    const { batches, shading } = this.sceneContext;
    const { wind, fogStart } = shading.uniforms;
    if (!frame.isMotionReduced) wind.value = (wind.value + frame.deltaSeconds) % WIND_SECONDS;
    fogStart.value = frame.camera.metres + 8 - frame.rules.effects.fogMetres;

    for (const batch of batches) batch.clear();
    emitEventEffects(frame.rules, effects, frame);
    effects.draw(frame, decals);
    this.wildlife.draw(frame);
    this.village?.draw(frame, effects);
    this.buildings?.draw(frame, decals, effects);
    this.modeLayer?.draw(frame, decals, effects);
    drawChieftains(frame, decals, effects);
    this.projectiles.draw(frame, decals, effects);
    this.units.draw(frame, decals, effects);
    for (const batch of batches) batch.upload();

    this.landscape.cull(frame.camera, frame.isMotionReduced);
    renderer.info.reset();
    this.shadowMap?.draw(renderer, scene, frame.camera);
    renderer.render(scene, frame.camera.perspective);
  }

  dispose(): void {
    this.scene.traverse((each) => each instanceof Mesh && (each.geometry as BufferGeometry).dispose());
    this.shadowMap?.dispose();
    this.sceneContext.shading.dispose();
    this.renderer.dispose();
  }
}
