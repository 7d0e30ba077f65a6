import {
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type BufferGeometry,
  type Mesh,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { QualityPreset } from '../quality/presets.ts';

/**
 * On a software renderer an instance costs as much as a few dozen triangles, so shapes this small are unrolled:
 * repeated in one plain geometry.
 */
const MAX_UNROLLED_VERTICES = 10;

/**
 * Many copies of one shape in one draw call. Each copy is a few vec4s in `cells`, rewritten between `clear` and `upload`.
 * It has no subclasses, and callers store into `cells` themselves, so that the engine boxes no number on the way.
 */
export class Batch {
  readonly group = new Group();
  readonly geometry = new InstancedBufferGeometry();
  readonly cells: Float32Array;
  private readonly buffer: InterleavedBuffer;
  private readonly stride: number;
  /** How many times the buffer holds a copy's vec4s: once when instanced, or once for each vertex when unrolled. */
  private readonly repeats: number;
  private readonly indices: number;
  private count = 0;

  constructor(
    shape: BufferGeometry,
    vectors: readonly string[],
    private readonly capacity: number,
    { isLowDetail }: QualityPreset,
  ) {
    const { geometry } = this;
    const corners = shape.attributes.position.count;
    const isUnrolled = isLowDetail && corners <= MAX_UNROLLED_VERTICES;
    const drawn = isUnrolled ? mergeGeometries(Array<BufferGeometry>(capacity).fill(shape)) : shape;
    geometry.attributes = { ...drawn.attributes };
    geometry.index = drawn.index;
    this.repeats = isUnrolled ? corners : 1;
    this.indices = shape.index?.count ?? corners;
    this.stride = vectors.length * 4;
    this.cells = new Float32Array((capacity + 1) * this.stride);
    this.buffer = isUnrolled
      ? new InterleavedBuffer(new Float32Array(capacity * corners * this.stride), this.stride)
      : new InstancedInterleavedBuffer(this.cells, this.stride);
    this.buffer.setUsage(DynamicDrawUsage);
    vectors.forEach((name, index) => {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, index * 4));
    });
  }

  clear(): void {
    this.count = 0;
  }

  /** Adds a copy, and returns where its numbers go in `cells`. Beyond the capacity, that is a place that is not drawn. */
  add(): number {
    return (this.count < this.capacity ? this.count++ : this.capacity) * this.stride;
  }

  upload(): void {
    const { count, repeats, buffer } = this;
    this.group.visible = count > 0;
    this.geometry.instanceCount = repeats > 1 ? 1 : count;
    if (repeats > 1) this.unroll();
    if (count === 0) return;
    buffer.clearUpdateRanges();
    buffer.addUpdateRange(0, count * repeats * this.stride);
    buffer.needsUpdate = true;
  }

  /** Copies are culled before they are written, so the mesh itself is never frustum-culled. */
  addMesh(mesh: Mesh): void {
    mesh.frustumCulled = false;
    this.group.add(mesh);
  }

  private unroll(): void {
    const { count, repeats, stride, cells } = this;
    const { array } = this.buffer;
    for (let first = 0, to = 0; first < count * stride; first += stride)
      for (let left = repeats; left > 0; left--)
        for (let from = first; from < first + stride; from++) array[to++] = cells[from];
    this.geometry.setDrawRange(0, count * this.indices);
  }
}
