import { Frustum, Matrix4, PerspectiveCamera, Ray, Vector3, type Sphere } from 'three';
import { clamp } from '../../shared/netcode/clamp.ts';
import type { CameraReport } from '../../shared/protocol/camera-report.ts';
import { MAP_METRES, MAP_MIDDLE } from '../../shared/rules/scale.ts';
import { cellAt, heightAt, WATER_LEVEL, type Point, type Terrain } from '../../shared/terrain/mesh.ts';
import { regionBounds } from './terrain/region-bounds.ts';

const FOV_DEGREES = 35;
const [NEAREST_METRES, DEFAULT_METRES, FARTHEST_METRES] = [14, 66, 190];
/** How far `groundAt` follows a ray. The far hills are drawn well beyond this. */
const MAX_RAY_METRES = 400;
/** How high the camera keeps above open ground, and wherever a building or a tree may stand within `reach`. */
const CLEARANCE_METRES = { open: 4, tall: 13, reach: 6 };
const EDGE_METRES = 10;

/** CSS pixels from the top left of the viewport. */
export interface Pixel {
  x: number;
  y: number;
}

/** A point on screen. `scale` is the pixels to a metre at its depth. */
export interface Projected extends Pixel {
  scale: number;
}

const scratch = new Vector3();

/** An orbit camera around a point on the ground. The player controls its focus, distance and yaw. */
export class Camera {
  readonly perspective = new PerspectiveCamera(FOV_DEGREES, 1, 2, 1600);
  readonly focus: Point = { x: MAP_MIDDLE, z: MAP_MIDDLE };
  /** At zero it looks north, along -Z. */
  yaw = 0;
  width = 1;
  height = 1;
  /** The distance from the camera to the focus. */
  metres = DEFAULT_METRES;
  focusY = 0;
  readonly frustum = new Frustum();
  /** The building on each cell, or -1. */
  footprints: (() => Int16Array) | null = null;

  private clearance = CLEARANCE_METRES.open;
  private readonly viewProjection = new Matrix4();
  /** The normal and the constant of each of the frustum's four sides. Its near and far planes are not tested. */
  private readonly sides = new Float64Array(16);
  private readonly regions: { bounds: Sphere[]; isSeen: Uint8Array; view: Matrix4 };

  constructor(private readonly terrain: Terrain) {
    const bounds = regionBounds(terrain);
    this.regions = { bounds, isSeen: new Uint8Array(bounds.length), view: new Matrix4() };
    this.lookAt(this.focus);
  }

  /** How much ground one pixel covers in the middle of the screen. */
  get metresPerPixel(): number {
    return this.metres / this.focalPixels;
  }

  get report(): CameraReport {
    const { perspective, width, height, focalPixels } = this;
    const ahead = perspective.getWorldDirection(scratch);
    const { x, y, z } = perspective.position;
    return {
      x,
      y,
      z,
      yaw: Math.atan2(-ahead.x, -ahead.z),
      pitch: Math.asin(-ahead.y),
      width,
      height,
      focalPixels,
    };
  }

  /** The screen's corners, clockwise from the top left. */
  get corners(): Pixel[] {
    return [0, 1, 1, 0].map((right, index) => ({ x: right * this.width, y: index < 2 ? 0 : this.height }));
  }

  resize(width: number, height: number): void {
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
    this.perspective.aspect = this.width / this.height;
    this.perspective.updateProjectionMatrix();
  }

  lookAt({ x, z }: Point): void {
    this.moveTo(x, z);
    this.update(Infinity);
  }

  /** Moves the focus `share` of the way towards a point. */
  glideTo({ x, z }: Point, share: number): void {
    const { focus } = this;
    this.moveTo(focus.x + (x - focus.x) * share, focus.z + (z - focus.z) * share);
  }

  /** In metres, to the screen's right and towards its bottom. */
  pan(right: number, down: number): void {
    const [sin, cos] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    this.moveTo(this.focus.x + right * cos + down * sin, this.focus.z - right * sin + down * cos);
  }

  zoom(factor: number): void {
    this.metres = clamp(this.metres * factor, NEAREST_METRES, FARTHEST_METRES);
  }

  update(seconds: number): void {
    const { focus, metres } = this;
    const groundY = Math.max(WATER_LEVEL, heightAt(this.terrain, focus.x, focus.z));
    this.focusY += (groundY - this.focusY) * Math.min(1, seconds * 5);
    if (Math.abs(groundY - this.focusY) < 0.01) this.focusY = groundY;
    // The pitch is shallow when zoomed in, and steep when zoomed out.
    const closeness = Math.max(0, (DEFAULT_METRES - metres) / (DEFAULT_METRES - NEAREST_METRES)) ** 2;
    const pitch = 0.8 - 0.5 * closeness + Math.max(0, metres - DEFAULT_METRES) * 0.0018;
    const x = focus.x + Math.sin(this.yaw) * Math.cos(pitch) * metres;
    const z = focus.z + Math.cos(this.yaw) * Math.cos(pitch) * metres;
    const wanted = this.isAmongTallThings(x, z) ? CLEARANCE_METRES.tall : CLEARANCE_METRES.open;
    this.clearance += (wanted - this.clearance) * Math.min(1, seconds * 12);
    const y = Math.max(this.focusY + Math.sin(pitch) * metres, heightAt(this.terrain, x, z) + this.clearance);
    this.aim(new Vector3(x, y, z), this.focusY + closeness * 1.6);
  }

  /** Places the camera at `from`, looking at height `atY` above the focus. */
  aim(from: Vector3, atY: number): void {
    const { perspective, focus } = this;
    perspective.position.copy(from);
    perspective.lookAt(focus.x, atY, focus.z);
    perspective.updateMatrixWorld();
    this.frustum.setFromProjectionMatrix(
      this.viewProjection.multiplyMatrices(perspective.projectionMatrix, perspective.matrixWorldInverse),
    );
    this.sides.set(this.frustum.planes.slice(0, 4).flatMap(({ normal, constant }) => [...normal, constant]));
  }

  /** Frustum test: whether anything within `metres` of a point could be on screen. */
  sees(x: number, y: number, z: number, metres: number): boolean {
    const { sides } = this;
    for (let at = 0; at < sides.length; at += 4)
      if (sides[at] * x + sides[at + 1] * y + sides[at + 2] * z + sides[at + 3] < -metres) return false;
    return true;
  }

  /** For each region of the map, 1 if a unit in it could be on screen. */
  get seenRegions(): Uint8Array {
    const { regions, viewProjection } = this;
    if (viewProjection.equals(regions.view)) return regions.isSeen;
    regions.view.copy(viewProjection);
    regions.bounds.forEach(({ center, radius }, region) => {
      regions.isSeen[region] = this.sees(center.x, center.y, center.z, radius) ? 1 : 0;
    });
    return regions.isSeen;
  }

  /** About how many pixels a metre covers at a point. */
  scaleAt(x: number, y: number, z: number): number {
    const { position } = this.perspective;
    return (
      this.focalPixels / Math.sqrt((x - position.x) ** 2 + (y - position.y) ** 2 + (z - position.z) ** 2)
    );
  }

  /** Null behind the camera. The result may be off screen; see `shows`. */
  project(x: number, y: number, z: number): Projected | null {
    const depth = -scratch.set(x, y, z).applyMatrix4(this.perspective.matrixWorldInverse).z;
    if (depth < this.perspective.near) return null;
    const scale = this.focalPixels / depth;
    return { x: this.width / 2 + scratch.x * scale, y: this.height / 2 - scratch.y * scale, scale };
  }

  shows({ x, y }: Pixel): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  rayThrough({ x, y }: Pixel): Ray {
    const direction = new Vector3(x - this.width / 2, this.height / 2 - y, -this.focalPixels);
    return new Ray(
      this.perspective.position.clone(),
      direction.transformDirection(this.perspective.matrixWorld),
    );
  }

  /** The ground under a pixel, clamped to the map. */
  groundAt(pixel: Pixel): Point {
    const ray = this.rayThrough(pixel);
    const isAbove = (metres: number): boolean => {
      const { x, y, z } = ray.at(metres, scratch);
      return y > Math.max(WATER_LEVEL, heightAt(this.terrain, x, z));
    };
    let metres = 0;
    while (metres < MAX_RAY_METRES && isAbove(metres + 1)) metres++;
    for (let step = 0.5; step > 0.002; step /= 2) if (isAbove(metres + step)) metres += step;
    const { x, z } = ray.at(metres, scratch);
    return { x: clamp(x, 0, MAP_METRES), z: clamp(z, 0, MAP_METRES) };
  }

  get focalPixels(): number {
    return (this.height / 2) * this.perspective.projectionMatrix.elements[5];
  }

  private moveTo(x: number, z: number): void {
    this.focus.x = clamp(x, EDGE_METRES, MAP_METRES - EDGE_METRES);
    this.focus.z = clamp(z, EDGE_METRES, MAP_METRES - EDGE_METRES);
  }

  private isAmongTallThings(x: number, z: number): boolean {
    const { reach } = CLEARANCE_METRES;
    const offsets = [-reach, -reach / 2, 0, reach / 2, reach];
    const footprints = this.footprints?.();
    return offsets
      .flatMap((dx) => offsets.map((dz) => cellAt(x + dx, z + dz)))
      .some((cell) => !this.terrain.open[cell] || (footprints?.[cell] ?? -1) >= 0);
  }
}
