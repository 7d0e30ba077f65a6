import { AbilityKind } from '../rules/abilities.ts';
import { seatsIn } from '../rules/match.ts';
import { length, MAP_MIDDLE, Team, TICK_HZ } from '../rules/scale.ts';
import { NO_TARGET } from '../rules/targets.ts';
import { UnitKind } from '../rules/units.ts';
import { defendingChieftain, type DEFENCE_STATE } from '../state/defence.ts';
import type { Launch } from '../terrain/launch.ts';
import { stepAbilities } from './abilities.ts';
import { heal, spawnUnit } from './lifecycle.ts';
import { navigationOf, now, type ModeWorld } from './world.ts';

// Each defender's Chieftain. A Skirmish has rules of its own for them.

export type DefenceWorld = ModeWorld<typeof DEFENCE_STATE>;

/** South of the middle, in front of the men. If the register is full, he is tried again in the next tick. */
export function spawnChieftain(world: DefenceWorld, seat: number): void {
  if (!world.rules.chieftain.isPresent) return;
  const x = MAP_MIDDLE + (seat % 2 === 0 ? -1 : 1) * (3 + (seat >> 1) * 6);
  const slot = spawnUnit(world, { kind: UnitKind.chieftain, seat, x, z: MAP_MIDDLE + 15 });
  if (slot >= 0) [world.bands.chieftainSlot[seat], world.bands.returnTick[seat]] = [slot, 0];
}

/** Sets the pace and haste of every clansman, by the cries that he can hear. */
function applyWarCries(world: DefenceWorld, criers: number[]): void {
  const { units, rules } = world;
  const { speedShare, healShare } = rules.combat.warCry;
  const { radiusMetres } = rules.abilities[AbilityKind.warCry];
  for (let slot = 0; slot < units.alive.length; slot++) {
    if (!units.alive[slot] || units.team[slot] !== Team.clans) continue;
    const hears = criers.some(
      (crier) => length(units.x[slot] - units.x[crier], units.z[slot] - units.z[crier]) < radiusMetres,
    );
    units.hasted[slot] = Number(hears);
    units.pace[slot] = hears ? rules.units[units.kind[slot]].speed * speedShare : 0;
    if (hears && now(world) % TICK_HZ === 0) heal(world, slot, healShare);
  }
}

export function stepChieftains(world: DefenceWorld, launches: Launch[]): void {
  const { units, bands, match, rules } = world;
  const { isPresent, returnTicks, restHealShare } = rules.chieftain;
  if (!isPresent) return;
  const [seats, tick] = [seatsIn(match.seatedMask), now(world)];
  const criers: number[] = [];
  for (const seat of seats) {
    const slot = defendingChieftain(world, seat);
    if (slot < 0) {
      bands.returnTick[seat] ||= tick + returnTicks;
      if (tick >= bands.returnTick[seat]) spawnChieftain(world, seat);
      continue;
    }
    // A charge sets it again.
    units.pace[slot] = 0;
    if (tick < bands.cryUntilTick[seat]) criers.push(slot);
    if (tick % TICK_HZ === 0 && units.target[slot] === NO_TARGET) heal(world, slot, restHealShare);
  }
  // In a cry's last tick nobody cries, which ends its effects.
  if (seats.some((seat) => tick <= bands.cryUntilTick[seat])) applyWarCries(world, criers);
  stepAbilities(world, navigationOf(world), seats, launches);
}
