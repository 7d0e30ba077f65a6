import { distance, type SeenEntity } from '../../bots/survey.ts';
import { sideOf } from '../../rules/match.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
import { MAX_SEATS, toMetres } from '../../rules/scale.ts';
import type { Snapshot } from '../../state/snapshot.ts';
import type { Camp, Point, Terrain } from '../../terrain/mesh.ts';
import { BAND_SLOTS, chieftainSlot, MONSTER_SLOTS, monsterSlot } from './rules.ts';
import { chieftainOf } from './state.ts';

export interface Fighter extends SeenEntity {
  health: number;
  target: number;
  damagePerTick: number;
}

export interface Band {
  seat: number;
  /** Null while he is dead. */
  chieftain: Fighter | null;
  /** Includes the Chieftain. */
  members: Fighter[];
}

function damagePerTick(rules: Ruleset, kind: number): number {
  const { weapon } = rules.units[kind];
  if (!weapon) return 0;
  return (weapon.type === 'blow' ? weapon : rules.projectiles[weapon.projectile]).damage / weapon.reloadTicks;
}

/** Of two groups that fight to the end, the one with more of this wins (Lanchester's square law). */
export function combatPower(group: readonly Fighter[]): number {
  let [health, damage] = [0, 0];
  for (const each of group) {
    health += each.health;
    damage += each.damagePerTick;
  }
  return Math.sqrt(health * damage);
}

export const within = <Item extends Point>(items: readonly Item[], place: Point, metres: number): Item[] =>
  items.filter((each) => distance(each, place) < metres);

/** A snapshot's units, grouped for the bots' queries. All the bots of a match share one. */
export class SkirmishSurvey {
  readonly bands: Band[];
  readonly camps: (Camp & { index: number; monsters: Fighter[] })[];
  /** By side. */
  readonly members: Fighter[][];

  constructor(
    readonly rules: Ruleset,
    readonly terrain: Terrain,
    readonly snapshot: Snapshot,
  ) {
    this.bands = Array.from({ length: MAX_SEATS }, (_, seat) => {
      const members = this.fightersIn(chieftainSlot(seat), BAND_SLOTS);
      return { seat, members, chieftain: chieftainOf(snapshot, seat) < 0 ? null : members[0] };
    });
    this.camps = terrain.camps.map((camp, index) => ({
      ...camp,
      index,
      monsters: this.fightersIn(monsterSlot(index), MONSTER_SLOTS),
    }));
    this.members = [0, 1].map((side) =>
      this.bands.flatMap(({ seat, members }) => (sideOf(seat) === side ? members : [])),
    );
  }

  chieftains(side: number): Fighter[] {
    return this.bands.flatMap(({ seat, chieftain }) =>
      chieftain && sideOf(seat) === side ? [chieftain] : [],
    );
  }

  isHome(man: Fighter): boolean {
    const home = this.terrain.homes[sideOf(man.seat)];
    return distance(man, home) < home.metres;
  }

  private fightersIn(first: number, slots: number): Fighter[] {
    const { alive, kind, seat, health, target, x, z } = this.snapshot.units;
    const found: Fighter[] = [];
    for (let slot = first; slot < first + slots; slot++) {
      if (!alive[slot]) continue;
      const place = { x: toMetres(x[slot]), z: toMetres(z[slot]) };
      found.push({
        slot,
        kind: kind[slot],
        seat: seat[slot],
        health: health[slot],
        target: target[slot],
        damagePerTick: damagePerTick(this.rules, kind[slot]),
        ...place,
      });
    }
    return found;
  }
}
