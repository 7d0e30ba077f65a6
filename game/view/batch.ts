import {
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type BufferGeometry,
  type Mesh,
} from 'three';

/** Many copies of one shape in one draw call. Each copy is some vec4s, written afresh between `clear` and `send`. */
export class Batch {
  readonly group = new Group();
  protected readonly geometry = new InstancedBufferGeometry();
  private readonly buffer: InstancedInterleavedBuffer;
  private written = 0;

  constructor(shape: BufferGeometry, vectors: readonly string[], capacity: number) {
    const { geometry } = this;
    geometry.attributes = { ...shape.attributes };
    geometry.index = shape.index;
    const stride = vectors.length * 4;
    this.buffer = new InstancedInterleavedBuffer(new Float32Array(capacity * stride), stride);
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

  send(): void {
    this.geometry.instanceCount = this.written / this.buffer.stride;
    this.group.visible = this.written > 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, this.written);
    this.buffer.needsUpdate = true;
  }

  /** Its copies are culled as they are written, so a mesh of it never is. */
  protected show(mesh: Mesh): void {
    mesh.frustumCulled = false;
    this.group.add(mesh);
  }

  /** The next vec4. Past the batch's capacity, it is dropped. */
  protected write(x: number, y: number, z: number, w: number): void {
    const { array } = this.buffer;
    if (this.written === array.length) return;
    array[this.written++] = x;
    array[this.written++] = y;
    array[this.written++] = z;
    array[this.written++] = w;
  }
}
