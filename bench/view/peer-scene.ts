import {
  CapsuleGeometry,
  DirectionalLight,
  DynamicDrawUsage,
  HemisphereLight,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  WebGLRenderer,
} from 'three';
import type { CrowdRecording, PeerName } from './crowd.ts';

// The peers, which run in the page: bare three.js replaying a recorded battle, with a capsule for each unit.

/** How a peer puts units in the scene. */
interface Bodies {
  begin(): void;
  place(slot: number, x: number, z: number, yaw: number): void;
  end?(): void;
}

const HEIGHT_METRES = 1.1;
const geometry = new CapsuleGeometry(0.5, 1.2, 2, 6);
const material = new MeshLambertMaterial({ color: 0x2f7bf0 });

/** One InstancedMesh, and so one draw call, for each kind of unit. */
function instanced(scene: Scene, kinds: number[]): Bodies {
  const meshes = new Map(
    [...new Set(kinds)].map((kind) => [
      kind,
      new InstancedMesh(geometry, material, kinds.filter((each) => each === kind).length),
    ]),
  );
  for (const mesh of meshes.values()) {
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    // Culling would need a new bounding sphere in every frame.
    mesh.frustumCulled = false;
    scene.add(mesh);
  }
  const meshOfSlot = kinds.map((kind) => meshes.get(kind) as InstancedMesh);
  const matrix = new Matrix4();
  return {
    begin: () => meshes.forEach((mesh) => (mesh.count = 0)),
    place(slot, x, z, yaw) {
      const mesh = meshOfSlot[slot];
      mesh.setMatrixAt(mesh.count++, matrix.makeRotationY(yaw).setPosition(x, HEIGHT_METRES, z));
    },
    end: () => meshes.forEach((mesh) => (mesh.instanceMatrix.needsUpdate = true)),
  };
}

/** One Mesh, and so one draw call, for each unit in view. */
function meshPerUnit(scene: Scene, kinds: number[]): Bodies {
  const meshes = kinds.map(() => new Mesh(geometry, material));
  scene.add(...meshes);
  return {
    begin: () => meshes.forEach((mesh) => (mesh.visible = false)),
    place(slot, x, z, yaw) {
      const mesh = meshes[slot];
      mesh.visible = true;
      mesh.position.set(x, HEIGHT_METRES, z);
      mesh.rotation.y = yaw;
    },
  };
}

/** Replays the recording in a loop. `placed` is how many units the last frame had. */
export function play(peer: PeerName, { rate, kinds, frames }: CrowdRecording): { placed: number } {
  const renderer = new WebGLRenderer();
  renderer.setSize(innerWidth, innerHeight);
  document.body.append(renderer.domElement);
  // The game's lens and usual distance, looking at the middle of the map.
  const camera = new PerspectiveCamera(35, innerWidth / innerHeight, 2, 900);
  camera.position.set(128, 47, 128 + 46);
  camera.lookAt(128, 0, 128);
  const ground = new Mesh(
    new PlaneGeometry(256, 256, 128, 128).rotateX(-Math.PI / 2).translate(128, 0, 128),
    new MeshLambertMaterial({ color: 0x7ba652 }),
  );
  const scene = new Scene().add(ground, new HemisphereLight(), new DirectionalLight());
  const bodies = { instanced, meshPerUnit }[peer](scene, kinds);
  const positions = frames.map((frame) => Float32Array.from(frame));
  const status = { placed: 0 };
  renderer.setAnimationLoop((ms) => {
    const time = ((ms * rate) / 1000) % (positions.length - 1);
    const [from, to, share] = [positions[Math.floor(time)], positions[Math.floor(time) + 1], time % 1];
    status.placed = 0;
    bodies.begin();
    for (let slot = 0; slot < kinds.length; slot++) {
      const x = from[2 * slot];
      const z = from[2 * slot + 1];
      if (x < 0 || to[2 * slot] < 0) continue;
      const dx = to[2 * slot] - x;
      const dz = to[2 * slot + 1] - z;
      bodies.place(slot, x + dx * share, z + dz * share, Math.atan2(dx, dz));
      status.placed++;
    }
    bodies.end?.();
    renderer.render(scene, camera);
  });
  return status;
}
