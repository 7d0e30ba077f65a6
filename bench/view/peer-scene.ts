import {
  CapsuleGeometry,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  WebGLRenderer,
} from 'three';

// The peer, which runs in the page: three.js as its manual has it. One capsule for each unit, marching on a plane.

const units = Number(location.hash.slice(1));
const renderer = new WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const camera = new PerspectiveCamera(35, innerWidth / innerHeight, 2, 900);
camera.position.set(0, 47, 46);
camera.lookAt(0, 0, 0);

const [shape, coat] = [new CapsuleGeometry(0.5, 1.2, 2, 6), new MeshLambertMaterial({ color: 0x2f7bf0 })];
const men = Array.from({ length: units }, () => new Mesh(shape, coat));
const ground = new Mesh(
  new PlaneGeometry(256, 256, 128, 128).rotateX(-Math.PI / 2),
  new MeshLambertMaterial({ color: 0x7ba652 }),
);
const scene = new Scene().add(ground, new HemisphereLight(), new DirectionalLight(), ...men);
const side = Math.ceil(Math.sqrt(units));
renderer.setAnimationLoop((ms) => {
  men.forEach((unit, index) =>
    unit.position.set(
      ((index % side) - side / 2) * 1.8 + Math.sin(ms / 900 + index),
      1.1,
      (index / side - side / 2) * 1.8,
    ),
  );
  renderer.render(scene, camera);
});
