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

/** Many copies of one shape in one draw call. Each copy is a few vec4s, rewritten between `clear` and `upload`. */
export class Batch {
  readonly group = new Group();
  protected readonly geometry = new InstancedBufferGeometry();
  private readonly buffer: InterleavedBuffer;
  /** How many times the buffer holds a copy's vec4s: once when instanced, or once for each vertex when unrolled. */
  private readonly repeats: number;
  private readonly indices: number;
  private written = 0;

  constructor(
    shape: BufferGeometry,
    vectors: readonly string[],
    capacity: number,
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
    const stride = vectors.length * 4;
    const cells = new Float32Array(capacity * this.repeats * stride);
    this.buffer = new (isUnrolled ? InterleavedBuffer : InstancedInterleavedBuffer)(cells, stride);
    this.buffer.setUsage(DynamicDrawUsage);
    vectors.forEach((name, index) => {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, index * 4));
    });
  }

  get isFull(): boolean {
    return this.written === this.buffer.array.length;
  }

  clear(): void {
    this.written = 0;
  }

  upload(): void {
    const copies = this.written / this.buffer.stride / this.repeats;
    this.geometry.instanceCount = this.repeats > 1 ? 1 : copies;
    if (this.repeats > 1) this.geometry.setDrawRange(0, copies * this.indices);
    this.group.visible = copies > 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, this.written);
    this.buffer.needsUpdate = true;
  }

  /** Copies are culled before they are written, so the mesh itself is never frustum-culled. */
  protected addMesh(mesh: Mesh): void {
    mesh.frustumCulled = false;
    this.group.add(mesh);
  }

  /** Appends one vec4. Beyond the batch's capacity, it is dropped. */
  protected write(x: number, y: number, z: number, w: number): void {
    const { array, stride } = this.buffer;
    if (this.written === array.length) return;
    array[this.written++] = x;
    array[this.written++] = y;
    array[this.written++] = z;
    array[this.written++] = w;
    if (this.repeats === 1 || this.written % stride > 0) return;
    for (const end = this.written + (this.repeats - 1) * stride; this.written < end; this.written++)
      array[this.written] = array[this.written - stride];
  }
}
