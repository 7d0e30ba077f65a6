import { clamp } from '../../shared/netcode/clamp.ts';
import { living } from '../../shared/netcode/replication/snapshot.ts';
import { MAX_MUSTER } from '../../shared/protocol/commands.ts';
import { BuildingKind } from '../../shared/rules/buildings.ts';
import { COMMAND_ERRORS } from '../../shared/rules/command-errors.ts';
import type { Ruleset } from '../../shared/rules/ruleset.ts';
import { Team } from '../../shared/rules/scale.ts';
import type { Camera } from '../view/camera.ts';
import type { InputContext } from './context.ts';
import type { Selector } from './selector.ts';

/** One press recruits about this many points' worth of horde units, so that a swarm does not take a hundred clicks. */
const BATCH_POINTS = 64;

export const batchSize = (rules: Ruleset, kind: number): number =>
  rules.units[kind].team === Team.horde ? Math.max(1, Math.floor(BATCH_POINTS / rules.units[kind].cost)) : 1;

/** Sends recruit commands: for the clans at a bothy, and for the horde at the chosen spawn zone. */
export class Recruiter {
  zone = 0;

  constructor(
    private readonly context: InputContext,
    private readonly selector: Selector,
    private readonly camera: Camera,
  ) {}

  chooseZone(zone: number): void {
    const { spawnZones } = this.context.interpolated().terrain;
    if (spawnZones.length === 0) return;
    this.zone = zone % spawnZones.length;
    this.camera.lookAt(spawnZones[this.zone]);
  }

  /** With `buysMax`, recruits as many horde units as the points and one command allow. */
  recruit(kind: number, buysMax: boolean): void {
    const { context, zone } = this;
    const { rules } = context.interpolated();
    const { buildings, match } = context.interpolated().snapshot;
    if (buildings.alive.length === 0) return context.hint(COMMAND_ERRORS.notHere);
    if (rules.units[kind].team === Team.horde) {
      const count = clamp(
        Math.floor(match.points / rules.units[kind].cost),
        1,
        buysMax ? MAX_MUSTER : batchSize(rules, kind),
      );
      return context.send({ type: 'muster', kind, zone, count });
    }
    // The selected bothy, or else the one that is least busy.
    const wait = (slot: number): number => (slot === this.selector.building ? -1 : buildings.recruits[slot]);
    const [building = -1] = living(buildings)
      .filter((slot) => buildings.kind[slot] === BuildingKind.bothy && buildings.percentBuilt[slot] === 100)
      .sort((a, b) => wait(a) - wait(b));
    if (building < 0) context.hint('Build a bothy first.');
    else context.send({ type: 'recruit', building, kind });
  }
}
