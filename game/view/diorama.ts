import { Color, LinearSRGBColorSpace, Mesh, Scene, WebGLRenderer, type BufferGeometry } from 'three';
import { projectileSlots } from '../../shared/terrain/flight.ts';
import type { Terrain } from '../../shared/terrain/mesh.ts';
import type { Quality } from '../address.ts';
import type { Batch } from './batch.ts';
import { BuildingsView } from './buildings.ts';
import { Effects } from './effects.ts';
import type { Frame } from './frame.ts';
import { groundMesh, waterMesh } from './land.ts';
import { MIST } from './light.ts';
import { Marks } from './marks.ts';
import { ProjectilesView } from './projectiles.ts';
import { scatterScenery } from './scenery.ts';
import { UnitsView } from './units.ts';

const DETAIL = {
  high: { antialias: true, pixelRatio: 2, scenery: 1 },
  medium: { antialias: true, pixelRatio: 1, scenery: 0.6 },
  low: { antialias: false, pixelRatio: 1, scenery: 0.15 },
};

/** The 3D scene. */
export class Diorama {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly water = waterMesh();
  private readonly marks: Marks;
  private readonly effects = new Effects();
  private readonly units: UnitsView;
  private readonly buildings = new BuildingsView();
  private readonly projectiles: ProjectilesView;
  private readonly batches: Batch[];
  private readonly pixelRatio: number;

  /** Throws where there is no WebGL. */
  constructor(canvas: HTMLCanvasElement, terrain: Terrain, slots: number, quality: Exclude<Quality, 'off'>) {
    const { antialias, pixelRatio, scenery } = DETAIL[quality];
    this.renderer = new WebGLRenderer({ canvas, antialias, powerPreference: 'high-performance' });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.renderer.setClearColor(new Color(...MIST));
    this.pixelRatio = pixelRatio;
    this.marks = new Marks(terrain, 3 * slots + 2048);
    this.units = new UnitsView(slots);
    this.projectiles = new ProjectilesView(projectileSlots(slots));
    const { units, buildings, projectiles, effects, marks } = this;
    this.batches = [...units.troupes, ...buildings.troupes, ...projectiles.troupes, effects.troupe, marks];
    const meshes = [...this.batches, ...scatterScenery(terrain, scenery)].map(({ mesh }) => mesh);
    this.scene.add(groundMesh(terrain), this.water, ...meshes);
  }

  get drawCalls(): number {
    return this.renderer.info.render.calls;
  }

  resize(width: number, height: number): void {
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, this.pixelRatio));
  }

  draw(frame: Frame): void {
    const { marks, effects } = this;
    for (const { launch } of frame.volley.begun) this.units.noteLaunch(launch.thrower);
    for (const { kind, x, y, z } of frame.volley.ended) this.projectiles.noteEnd(effects, kind, x, y, z);
    for (const batch of this.batches) batch.clear();
    effects.draw(frame, marks);
    this.buildings.draw(frame, marks, effects);
    this.projectiles.draw(frame, marks);
    this.units.draw(frame, marks);
    for (const batch of this.batches) batch.send();
    this.water.material.uniforms.seconds.value = frame.seconds % (200 * Math.PI);
    this.renderer.render(this.scene, frame.camera.lens);
  }

  dispose(): void {
    this.scene.traverse((each) => each instanceof Mesh && (each.geometry as BufferGeometry).dispose());
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
