import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import { Team, toMetres } from '../../shared/rules/scale.ts';
import { Activity } from '../../shared/rules/units.ts';
import type { Snapshot } from '../../shared/state/snapshot.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import type { Beacon } from '../view/input-feedback.ts';

/** Attacks within this distance and time of an alert raise no new one. */
const SAME_ALERT = { metres: 40, seconds: 15 };
const MAX_BEACONS = 8;
/** Stones that fall this near to a breach, and this soon after it, only widen it. */
const SAME_BREACH = { metres: 20, seconds: 45 };
/** For this long after a breach no wall raises another alert, so that the alert key leads there. */
const QUIET_SECONDS = 10;

/** Tracks pings, and raises alerts for breaches, and for attacks that are off screen. */
export class Alerts {
  beacons: Beacon[] = [];
  private breaches: Beacon[] = [];
  private last: Snapshot | null = null;

  add(beacon: Beacon): void {
    this.beacons = [...this.beacons, beacon].slice(-MAX_BEACONS);
  }

  /** Compares a snapshot with the previous one. Returns the text of a new alert, if there is one. */
  watch(
    { snapshot, rules }: InterpolatedState,
    seconds: number,
    isInView: (place: Point) => boolean,
  ): string | null {
    const { last } = this;
    this.last = snapshot;
    if (!last || last === snapshot) return null;
    if (last.tick > 0 && snapshot.match.breaches > last.match.breaches && this.addBreach(snapshot, seconds))
      return 'The wall is breached!';
    for (const list of ['buildings', 'units'] as const) {
      const [was, is] = [last[list], snapshot[list]];
      const metres = list === 'units' ? toMetres : Number;
      for (let slot = 0; slot < is.alive.length; slot++) {
        const isSame = is.alive[slot] && is.generation[slot] === was.generation[slot];
        if (!isSame || is.team[slot] !== Team.clans || is.health[slot] >= was.health[slot]) continue;
        const place = { x: metres(is.x[slot]), z: metres(is.z[slot]) };
        const isWall = list === 'buildings' && rules.buildings[is.kind[slot]].wall;
        if ((isWall && this.isQuiet(seconds)) || isInView(place) || this.hasRecentAlert(place, seconds))
          continue;
        this.add({ ...place, at: seconds, seat: null });
        if (list === 'buildings')
          return `The ${rules.buildings[is.kind[slot]].title.toLowerCase()} is under attack!`;
        return snapshot.units.activity[slot] === Activity.harvesting
          ? 'The harvesters are under attack!'
          : 'The clans are under attack!';
      }
    }
    return null;
  }

  /** False if it raises no alert. */
  private addBreach({ match: { breachX: x, breachZ: z } }: Snapshot, seconds: number): boolean {
    this.breaches = this.breaches.filter(({ at }) => seconds - at < SAME_BREACH.seconds);
    if (
      this.isQuiet(seconds) ||
      this.breaches.some((each) => Math.hypot(each.x - x, each.z - z) < SAME_BREACH.metres)
    )
      return false;
    const breach = { x, z, at: seconds, seat: null };
    this.breaches.push(breach);
    this.add(breach);
    return true;
  }

  private isQuiet(seconds: number): boolean {
    return this.breaches.some(({ at }) => seconds - at < QUIET_SECONDS);
  }

  private hasRecentAlert({ x, z }: Point, seconds: number): boolean {
    return this.beacons.some(
      (each) =>
        each.seat === null &&
        seconds - each.at < SAME_ALERT.seconds &&
        Math.hypot(each.x - x, each.z - z) < SAME_ALERT.metres,
    );
  }
}
