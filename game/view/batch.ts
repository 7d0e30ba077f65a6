import {
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type BufferGeometry,
  type ShaderMaterial,
} from 'three';

/** Many copies of one shape in one draw call. Each copy is some vec4s, written afresh between `clear` and `send`. */
export class Batch {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  private readonly buffer: InstancedInterleavedBuffer;
  private written = 0;

  constructor(shape: BufferGeometry, material: ShaderMaterial, vectors: readonly string[], capacity: number) {
    const geometry = new InstancedBufferGeometry();
    geometry.attributes = { ...shape.attributes };
    geometry.index = shape.index;
    const stride = vectors.length * 4;
    this.buffer = new InstancedInterleavedBuffer(new Float32Array(capacity * stride), stride);
    this.buffer.setUsage(DynamicDrawUsage);
    vectors.forEach((name, index) => {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, index * 4));
    });
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
    this.send();
  }

  clear(): void {
    this.written = 0;
  }

  /** The next vec4. Past the batch's capacity, it is dropped. */
  write(x: number, y: number, z: number, w: number): this {
    const { array } = this.buffer;
    if (this.written < array.length) {
      array[this.written++] = x;
      array[this.written++] = y;
      array[this.written++] = z;
      array[this.written++] = w;
    }
    return this;
  }

  send(): void {
    this.mesh.geometry.instanceCount = this.written / this.buffer.stride;
    this.mesh.visible = this.written > 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, this.written);
    this.buffer.needsUpdate = true;
  }
}
