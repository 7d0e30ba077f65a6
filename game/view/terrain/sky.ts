import { BackSide, Group, Mesh, BoxGeometry } from 'three';
import type { LandLook } from '../land-look.ts';
import { glsl, type Shading } from '../scene/shading.ts';

const VERTEX = /* glsl */ `
  void main() {
    fromEye = position;
    fog = vec4(0.0);
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }`;

const fragment = ({ skyShader = '' }: LandLook): string => /* glsl */ `
  float cloudAt(vec2 spot) {
    return texture(noise, spot).a * 0.6 + texture(noise, spot * 2.3).r * 0.27 + texture(noise, spot * 5.9).g * 0.13;
  }
  void main() {
    vec3 direction = normalize(fromEye);
    vec3 colour = mix(fogColour(direction), zenith, smoothstep(0.05, 0.5, direction.y));
    #ifndef LOW_DETAIL
    colour += ${glsl(0xffe9b0)} * shade.b * 1.2 * (pow(max(0.0, dot(direction, TO_SUN)), 12.0) * 0.4);
    vec2 spot = direction.xz / (max(0.0, direction.y) + 0.22) * 0.022 + wind * vec2(0.00012, 0.00005);
    float cloud = cloudAt(spot);
    float isLit = smoothstep(-0.02, 0.04, cloud - cloudAt(spot + TO_SUN.xz * 0.002));
    vec3 cloudColour = mix(${glsl(0xd9d3e4)}, ${glsl(0xfff3dc)}, isLit) * min(vec3(1.0), sunlit * 1.17);
    colour = mix(colour, cloudColour, smoothstep(0.56, 0.6, cloud) * smoothstep(0.03, 0.16, direction.y) * 0.9);
    #endif
    ${skyShader}
    gl_FragColor = vec4(applyFog(colour), 1.0);
  }`;

/** A skybox at the far plane. It is drawn last, so that only its visible pixels are shaded. */
export function skyMesh(shading: Shading, look: LandLook): Group {
  const box = new Mesh(
    new BoxGeometry(20, 20, 20),
    shading.material(VERTEX, fragment(look), { side: BackSide, depthWrite: false }),
  );
  box.frustumCulled = false;
  return Object.assign(new Group().add(box), { renderOrder: 2 });
}
