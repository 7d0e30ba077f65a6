import type { Snapshot } from '../../shared/protocol/snapshot.ts';
import { BuildingKind, BUILDINGS, fullHealth } from '../../shared/rules/buildings.ts';
import { BUILDING_SLOTS } from '../../shared/rules/scale.ts';
import { heightAt } from '../../shared/terrain/mesh.ts';
import type { Effects } from './effects.ts';
import type { Frame } from './frame.ts';
import { rgb } from './light.ts';
import type { Marks } from './marks.ts';
import { pennant, scaffold, STRUCTURES } from './models/buildings.ts';
import { poseAt, Troupe } from './troupe.ts';

const [STEAM, SOOT, RUBBLE] = [0xf4f1ea, 0x45413f, 0x8d887d].map(rgb);

/** Draws the buildings as they rise, work, suffer and fall. */
export class BuildingsView {
  private readonly scaffolds = new Troupe(scaffold(), BUILDING_SLOTS);
  private readonly pennants = new Troupe(pennant(), BUILDING_SLOTS);
  readonly troupes = [
    ...BUILDINGS.map(({ name }) => new Troupe(STRUCTURES[name](), BUILDING_SLOTS)),
    this.scaffolds,
    this.pennants,
  ];
  private last: Snapshot | null = null;

  draw(frame: Frame, marks: Marks, effects: Effects): void {
    const { terrain, snapshot } = frame.picture;
    const was = this.last?.buildings;
    this.last = snapshot;
    for (let slot = 0; slot < snapshot.buildings.alive.length; slot++) {
      if (snapshot.buildings.alive[slot]) {
        this.drawOne(frame, slot, marks, effects);
      } else if (was?.alive[slot]) {
        const [x, z] = [was.x[slot], was.z[slot]];
        effects.burst(x, heightAt(terrain, x, z) + 1, z, RUBBLE, BUILDINGS[was.kind[slot]].halfMetres * 1.5);
        effects.splat(x, z, SOOT, BUILDINGS[was.kind[slot]].halfMetres * 1.2);
      }
    }
    for (const { kind, x, z, refusal } of frame.pointing.blueprint?.plots ?? []) {
      const pose = poseAt(x, heightAt(terrain, x, z), z, 0);
      pose.flash = refusal || frame.pointing.blueprint?.refusal ? -0.55 : 0.4;
      this.troupes[kind].add(pose);
    }
  }

  private drawOne(frame: Frame, slot: number, marks: Marks, effects: Effects): void {
    const { terrain, snapshot, turretYaw } = frame.picture;
    const { buildings } = snapshot;
    const [kind, x, z] = [buildings.kind[slot], buildings.x[slot], buildings.z[slot]];
    const rule = BUILDINGS[kind];
    const y = heightAt(terrain, x, z);
    const built = buildings.percentBuilt[slot] / 100;
    const harm =
      built < 1 ? 0 : Math.max(0, 1 - buildings.health[slot] / fullHealth(kind, buildings.level[slot]));

    const pose = poseAt(x, y, z, 0);
    pose.tint = frame.kiltOf(buildings.seat[slot]).colour;
    pose.pattern = frame.kiltOf(buildings.seat[slot]).pattern;
    pose.arm = turretYaw[slot];
    pose.height = 0.15 + 0.85 * built;
    pose.flash = -0.35 * harm;
    this.troupes[kind].add(pose);
    marks.addShadow(x, z, rule.halfMetres * 1.4, rule.heightMetres * built);
    if (built < 1) {
      const poles = poseAt(x, y, z, 0);
      poles.width = rule.halfMetres;
      poles.height = rule.heightMetres;
      this.scaffolds.add(poles);
    }
    const raisePennant = (atX: number, atY: number, atZ: number): void => {
      const flag = poseAt(atX, atY, atZ, Math.sin(frame.seconds * 2 + slot) * 0.3);
      flag.tint = frame.kiltOf(buildings.seat[slot]).colour;
      this.pennants.add(flag);
    };
    const [rallyX, rallyZ] = [buildings.rallyX[slot], buildings.rallyZ[slot]];
    if (buildings.level[slot] > 0) raisePennant(x - 1.3, y + rule.heightMetres, z - 1.3);
    if (rallyX > 0) raisePennant(rallyX, heightAt(terrain, rallyX, rallyZ), rallyZ);

    const happens = (perSecond: number): boolean => Math.random() < perSecond * frame.elapsed;
    if (kind === BuildingKind.factory && built === 1 && happens(4))
      effects.puff(x + 2.5, y + 8.8, z - 2.3, STEAM);
    if (harm > 0.5 && !rule.wall && happens(harm * 4))
      effects.puff(x + Math.random() - 0.5, y + rule.heightMetres, z, SOOT);
  }
}
