import type { InterpolatedState } from '../../shared/replica/interpolated-state.ts';
import { BuildingKind } from '../../shared/rules/buildings.ts';
import { Team, toMetres } from '../../shared/rules/scale.ts';
import { Activity } from '../../shared/rules/units.ts';
import type { Snapshot } from '../../shared/state/snapshot.ts';
import type { Point } from '../../shared/terrain/mesh.ts';
import type { Beacon } from '../view/input-feedback.ts';

/** Attacks within this distance and time of an alert raise no new one. */
const SAME_ALERT = { metres: 40, seconds: 15 };
const MAX_BEACONS = 8;
/** Stones that fall this near to a breach, and this soon after it, only widen it. */
const SAME_BREACH = { metres: 12, seconds: 10 };
/** A breach is the alert to jump to for this long. */
const BREACH_SECONDS = 20;

/** Tracks pings, and raises alerts for breaches, and for attacks that are off screen. */
export class Alerts {
  beacons: Beacon[] = [];
  /** The latest breach, while it is recent. */
  breach: Beacon | null = null;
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
    if (this.breach && seconds - this.breach.at > BREACH_SECONDS) this.breach = null;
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
        // While a breach is recent, the alert key goes there, and only the factory matters more.
        const isFactory = list === 'buildings' && is.kind[slot] === BuildingKind.factory;
        if ((this.breach && !isFactory) || isInView(place) || this.hasRecentAlert(place, seconds)) continue;
        this.breach = null;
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

  /** False if it is part of the last. */
  private addBreach({ match: { breachX: x, breachZ: z } }: Snapshot, seconds: number): boolean {
    const { breach } = this;
    const isSame =
      breach &&
      seconds - breach.at < SAME_BREACH.seconds &&
      Math.hypot(breach.x - x, breach.z - z) < SAME_BREACH.metres;
    if (!isSame) this.add((this.breach = { x, z, at: seconds, seat: null }));
    return !isSame;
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
