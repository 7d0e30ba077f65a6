import { Color, LinearSRGBColorSpace, Mesh, Scene, WebGLRenderer, type BufferGeometry } from 'three';
import { projectileSlots } from '../../shared/terrain/flight.ts';
import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import { BandsView } from './bands.ts';
import { BuildingsView } from './figures/buildings.ts';
import type { Detail } from './quality/presets.ts';
import { Effects } from './effects/effects.ts';
import type { Frame } from './frame.ts';
import { Daylight } from './scene/baked-light.ts';
import { Landscape } from './terrain/landscape.ts';
import { Relief } from './terrain/relief.ts';
import { Wildlife } from './terrain/wildlife.ts';
import { COOL_MIST } from './scene/lighting.ts';
import { Marks } from './effects/decals.ts';
import { ProjectilesView } from './figures/projectiles.ts';
import { Shading } from './scene/shading.ts';
import { Shadows } from './scene/shadow-map.ts';
import { stageNews } from './effects/event-effects.ts';
import type { Studio } from './scene/instanced-model.ts';
import { UnitsView } from './figures/units.ts';

/** The wind's clock starts again after this, before a float grows too coarse for it. */
const WIND_SECONDS = 4000 * Math.PI;

interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

/** The 3D scene on one canvas, at one detail. All that it holds follows from the picture, so it can be made anew at any time. */
export class Diorama {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly studio: Studio;
  private readonly shadows: Shadows | null;
  private readonly landscape: Landscape;
  private readonly marks: Marks;
  private readonly effects: Effects;
  private readonly wildlife: Wildlife;
  private readonly units: UnitsView;
  private readonly buildings: BuildingsView | null;
  private readonly bands: BandsView | null;
  private readonly projectiles: ProjectilesView;

  constructor(context: WebGL2RenderingContext, { terrain, snapshot }: InterpolatedState, detail: Detail) {
    // Metal and Direct3D take a `flat` value from a face's first corner, and are slow to pretend otherwise.
    const corners = context.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
    corners?.provokingVertexWEBGL(corners.FIRST_VERTEX_CONVENTION_WEBGL);
    this.renderer = new WebGLRenderer({ canvas: context.canvas, context });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.renderer.setClearColor(new Color(...COOL_MIST));
    this.renderer.info.autoReset = false;
    const [shading, relief, daylight] = [new Shading(detail), new Relief(terrain), new Daylight(terrain)];
    const studio: Studio = (this.studio = { shading, daylight, batches: [] });
    const slots = snapshot.units.alive.length;
    this.shadows = detail.isPlain ? null : new Shadows(shading);
    this.marks = new Marks(studio, terrain, 3 * slots + projectileSlots(slots) + 1024);
    this.effects = new Effects(studio, terrain);
    this.wildlife = new Wildlife(studio, relief);
    this.units = new UnitsView(studio, slots);
    this.buildings = snapshot.buildings.alive.length > 0 ? new BuildingsView(studio) : null;
    this.bands = terrain.homes.length > 0 ? new BandsView(studio) : null;
    this.projectiles = new ProjectilesView(studio, projectileSlots(slots));
    this.scene.matrixWorldAutoUpdate = false;
    this.landscape = new Landscape(shading, relief, daylight);
    this.scene.add(this.landscape.group, ...studio.batches.map(({ group }) => group));
  }

  /** Of the last frame, the sun's view included. */
  get drawCalls(): number {
    return this.renderer.info.render.calls;
  }

  resize(width: number, height: number, pixelRatio: number): void {
    this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    this.renderer.getDrawingBufferSize(this.studio.shading.uniforms.screen.value);
  }

  draw(frame: Frame): void {
    const { renderer, scene, marks, effects } = this;
    const { batches, shading } = this.studio;
    const { wind, mistFrom } = shading.uniforms;
    if (!frame.isCalm) wind.value = (wind.value + frame.elapsed) % WIND_SECONDS;
    mistFrom.value = frame.camera.metres + 8;

    for (const batch of batches) batch.clear();
    stageNews(effects, frame);
    effects.draw(frame, marks);
    this.wildlife.draw(frame);
    this.buildings?.draw(frame, marks, effects);
    this.bands?.draw(frame, marks, effects);
    this.projectiles.draw(frame, marks, effects);
    this.units.draw(frame, marks, effects);
    for (const batch of batches) batch.send();

    this.landscape.cull(frame.camera);
    renderer.info.reset();
    this.shadows?.draw(renderer, scene, frame.camera);
    renderer.render(scene, frame.camera.lens);
  }

  dispose(): void {
    this.scene.traverse((each) => each instanceof Mesh && (each.geometry as BufferGeometry).dispose());
    this.shadows?.dispose();
    this.studio.shading.dispose();
    this.renderer.dispose();
  }
}
