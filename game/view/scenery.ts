import { seededRandom } from '../../shared/rules/random.ts';
import { MAP_METRES } from '../../shared/rules/scale.ts';
import { cellAt, heightAt, WATER_LEVEL, type Terrain } from '../../shared/terrain/mesh.ts';
import { heatherAt, sunAt } from './land.ts';
import { mix, rgb } from './light.ts';
import { pine, rock, speck } from './models/props.ts';
import { poseAt, Troupe } from './troupe.ts';

const [FIR, LARCH, GREY, PALE] = [0x27543a, 0x4c7a3a, 0x76777d, 0xa5a39b].map(rgb);
const [LING, BELL, GRASS, GORSE] = [0x7d4f92, 0xb874b5, 0x4f7d35, 0xb4b548].map(rgb);

/** Pines and boulders where nobody can walk, and tufts where they can. `density` runs up to 1. */
export function scatterScenery(terrain: Terrain, density: number): Troupe[] {
  const random = seededRandom(3);
  const tries = Math.round(9000 * density);
  const [pines, rocks, tufts] = [pine(), rock(), speck()].map((model) => new Troupe(model, tries));
  for (let left = tries; left > 0; left--) {
    const [x, z, pick, shade] = [random() * MAP_METRES, random() * MAP_METRES, random(), random()];
    const y = heightAt(terrain, x, z);
    if (y < WATER_LEVEL + 0.4) continue;
    const pose = poseAt(x, y, z, random() * 7);
    pose.flash = (sunAt(terrain, x, y + 1, z) - 1) * 0.25;
    pose.width = pose.height = 0.7 + random() * 0.6;
    if (!terrain.open[cellAt(x, z)]) {
      pose.tint = pick < 0.4 ? mix(FIR, LARCH, shade) : mix(GREY, PALE, shade);
      if (pick < 0.55) (pick < 0.4 ? pines : rocks).add(pose);
    } else if (pick < 0.3 + heatherAt(x, y, z) * 0.1) {
      pose.tint = heatherAt(x, y, z) > -0.2 ? mix(LING, BELL, shade) : mix(GRASS, GORSE, shade * shade);
      pose.width *= 0.55;
      pose.height *= 0.4;
      tufts.add(pose);
    }
  }
  const troupes = [pines, rocks, tufts];
  for (const troupe of troupes) troupe.send();
  return troupes;
}
