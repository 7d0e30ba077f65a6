import { FIELD_METRES } from '../../shared/rules/economy.ts';
import { seededRandom } from '../../shared/rules/random.ts';
import { MAP_METRES } from '../../shared/rules/scale.ts';
import { cellAt, heightAt, WATER_LEVEL, type Terrain } from '../../shared/terrain/mesh.ts';
import { ZONE_METRES } from '../../shared/terrain/placement.ts';
import { heatherAt, sunAt, upland } from './land.ts';
import { mix, rgb } from './light.ts';
import { menhir, oats, pine, rock, speck } from './models/props.ts';
import { poseAt, Troupe } from './troupe.ts';

const [FIR, LARCH, GREY, PALE] = [0x27543a, 0x4c7a3a, 0x76777d, 0xa5a39b].map(rgb);
const [LING, BELL, GRASS, GORSE] = [0x7d4f92, 0xb874b5, 0x4f7d35, 0xb4b548].map(rgb);

const [STRAW, RIPE] = [0xd8c062, 0xf6cf52].map(rgb);
const STONES_PER_ZONE = 7;

/** A richer field stands taller and more golden. */
function sowFields(terrain: Terrain): Troupe {
  const random = seededRandom(4);
  const troupe = new Troupe(oats(), terrain.fields.length * 120);
  for (const field of terrain.fields) {
    for (let dx = -FIELD_METRES; dx <= FIELD_METRES; dx += 1) {
      for (let dz = -FIELD_METRES; dz <= FIELD_METRES; dz += 1.5) {
        if (Math.hypot(dx, dz) > FIELD_METRES - 0.3) continue;
        const [x, z] = [field.x + dx + random() * 0.3, field.z + dz + random() * 0.3];
        const pose = poseAt(x, heightAt(terrain, x, z), z, random() * 7);
        pose.tint = mix(STRAW, RIPE, (field.yield - 1) * 0.7 + random() * 0.3);
        pose.height = 0.6 + field.yield * 0.2 + random() * 0.2;
        troupe.add(pose);
      }
    }
  }
  return troupe;
}

/** A ring of standing stones marks each spawn zone. */
function raiseStones(terrain: Terrain): Troupe {
  const troupe = new Troupe(menhir(), terrain.spawnZones.length * STONES_PER_ZONE);
  for (const zone of terrain.spawnZones) {
    for (let stone = 0; stone < STONES_PER_ZONE; stone++) {
      const angle = (stone / STONES_PER_ZONE) * 2 * Math.PI;
      const [x, z] = [
        zone.x + Math.sin(angle) * (ZONE_METRES + 1),
        zone.z + Math.cos(angle) * (ZONE_METRES + 1),
      ];
      const pose = poseAt(x, heightAt(terrain, x, z), z, angle);
      pose.height = 0.8 + ((stone * 3) % 5) * 0.12;
      troupe.add(pose);
    }
  }
  return troupe;
}

/** Pines and boulders where nobody can walk, and tufts where they can. `density` runs up to 1. */
export function scatterScenery(terrain: Terrain, density: number): Troupe[] {
  const random = seededRandom(3);
  const tries = Math.round(9000 * density);
  const [pines, rocks, tufts] = [pine(), rock(), speck()].map((model) => new Troupe(model, tries));
  for (let left = tries; left > 0; left--) {
    const [x, z, pick, shade] = [random() * MAP_METRES, random() * MAP_METRES, random(), random()];
    const y = heightAt(terrain, x, z);
    if (y < WATER_LEVEL + 0.4) continue;
    const heather = heatherAt(x, upland(terrain, x, y, z), z);
    const pose = poseAt(x, y, z, random() * 7);
    pose.flash = (sunAt(terrain, x, y + 1, z) - 1) * 0.25;
    pose.width = pose.height = 0.7 + random() * 0.6;
    if (!terrain.open[cellAt(x, z)]) {
      pose.tint = pick < 0.4 ? mix(FIR, LARCH, shade) : mix(GREY, PALE, shade);
      if (pick < 0.55) (pick < 0.4 ? pines : rocks).add(pose);
    } else if (pick < 0.3 + heather * 0.1) {
      pose.tint = heather > -0.2 ? mix(LING, BELL, shade) : mix(GRASS, GORSE, shade * shade);
      pose.width *= 0.55;
      pose.height *= 0.4;
      tufts.add(pose);
    }
  }
  const troupes = [pines, rocks, tufts, sowFields(terrain), raiseStones(terrain)];
  for (const troupe of troupes) troupe.send();
  return troupes;
}
