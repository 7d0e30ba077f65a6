import { Box3, Vector3, type BufferGeometry, type Frustum, type Mesh } from 'three';

/** A stretch of a geometry's index, and the box around its triangles. */
interface Patch {
  start: number;
  end: number;
  bounds: Box3;
}

/**
 * Culls a static, indexed mesh whose geometry's groups are patches side by side. It is drawn in one call, from the first
 * patch in view to the last. It tests boxes, since the spheres of three.js fit flat terrain badly, and a software renderer
 * shades even hidden pixels.
 */
export class PatchRow {
  private readonly geometry: BufferGeometry;
  private readonly patches: Patch[];

  /** Each patch is also in view if it would be when moved by up to `reach`. A geometry with no groups is one patch. */
  constructor(
    private readonly mesh: Mesh,
    reach = new Vector3(),
  ) {
    const { groups, index, attributes } = (this.geometry = mesh.geometry);
    const corners = index?.array ?? [];
    const point = new Vector3();
    this.patches = (groups.length > 0 ? groups : [{ start: 0, count: corners.length }])
      .filter(({ count }) => count > 0)
      .map(({ start, count }) => {
        const bounds = new Box3();
        for (let at = start; at < start + count; at++)
          bounds.expandByPoint(point.fromBufferAttribute(attributes.position, corners[at]));
        return { start, end: start + count, bounds: bounds.union(bounds.clone().translate(reach)) };
      });
    mesh.frustumCulled = false;
  }

  cull(frustum: Frustum): void {
    const isSeen = ({ bounds }: Patch): boolean => frustum.intersectsBox(bounds);
    const first = this.patches.find(isSeen);
    this.mesh.visible = first !== undefined;
    if (first)
      this.geometry.setDrawRange(first.start, (this.patches.findLast(isSeen) ?? first).end - first.start);
  }
}
