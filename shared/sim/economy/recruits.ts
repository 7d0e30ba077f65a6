import { removeRow } from '../../netcode/codec/columns.ts';
import type { CommandError } from '../../rules/command-errors.ts';
import { FIELD_METRES, RECRUIT_SLOTS } from '../../rules/economy.ts';
import type { Ruleset } from '../../rules/ruleset.ts';
import { length, Team } from '../../rules/scale.ts';
import { isBuilding, slotOf } from '../../rules/targets.ts';
import { Order } from '../../state/orders.ts';
import type { Point } from '../../terrain/mesh.ts';
import { spawnUnit, tally } from '../lifecycle.ts';
import { marchTo } from '../movement/formation.ts';
import { giveOrder } from '../orders.ts';
import { resolve } from '../references.ts';
import { navigationOf, spread, type World } from '../world.ts';
import { freePatches } from './harvest.ts';

/** A message for a player that is not the result of a command. */
export interface Notice {
  seat: number;
  reason: CommandError;
}

const currencyOf = (rules: Ruleset, kind: number): 'money' | 'points' =>
  rules.units[kind].team === Team.clans ? 'money' : 'points';

/** Pays for `count` recruits and queues them: all of them, or none. */
export function queueRecruits(
  { match, recruits, rules }: World,
  who: { kind: number; seat: number; bothy: number; zone: number },
  count: number,
): CommandError | null {
  const currency = currencyOf(rules, who.kind);
  const cost = rules.units[who.kind].cost * count;
  if (match[currency] < cost) return currency === 'money' ? 'tooDear' : 'tooFewPoints';
  if (match.recruits + count > RECRUIT_SLOTS) return 'queueFull';
  match[currency] -= cost;
  for (let left = count; left > 0; left--, match.recruits++) {
    for (const name of ['kind', 'seat', 'bothy', 'zone'] as const) recruits[name][match.recruits] = who[name];
  }
  return null;
}

/** Removes a queued recruit, and refunds its cost. */
export function refund({ match, recruits, rules }: World, row: number): void {
  match[currencyOf(rules, recruits.kind[row])] += rules.units[recruits.kind[row]].cost;
  removeRow(recruits, row, match.recruits--);
}

/** Each bothy and each spawn zone trains the first recruit in its queue. */
export function stepRecruits(world: World, notices: Notice[]): void {
  const { match, recruits, rules } = world;
  if (match.recruits === 0 || world.buildings.alive.length === 0) return;
  const busy = new Set<number>();
  for (let row = 0; row < match.recruits; row++) {
    const { team, trainTicks } = rules.units[recruits.kind[row]];
    const bothy = resolve(world, recruits.bothy[row]);
    const source = team === Team.clans ? bothy : -1 - recruits.zone[row];
    if (team === Team.clans && !isBuilding(bothy)) refund(world, row--);
    else if (!busy.has(source)) {
      busy.add(source);
      const wasWaiting = recruits.trainedTicks[row] >= trainTicks;
      if (!wasWaiting && ++recruits.trainedTicks[row] < trainTicks) continue;
      if (spawnRecruit(world, row, bothy)) removeRow(recruits, row--, match.recruits--);
      else if (!wasWaiting) notices.push({ seat: recruits.seat[row], reason: 'registerFull' });
    }
  }
}

/** False if the register is full. */
function spawnRecruit(world: World, row: number, bothy: number): boolean {
  const { recruits, buildings, units, rules } = world;
  const { spawnZones, fields } = navigationOf(world).terrain;
  const [kind, seat, home] = [recruits.kind[row], recruits.seat[row], slotOf(bothy)];
  if (!units.alive.includes(0)) return false;
  const near = ({ x, z }: Point, metres: number): Point => ({
    x: x + spread(world, metres),
    z: z + spread(world, metres),
  });
  tally(world, seat, 'recruited');
  if (rules.units[kind].team === Team.horde) {
    spawnUnit(world, { kind, seat, ...near(spawnZones[recruits.zone[row] % spawnZones.length], 6) });
    return true;
  }

  const door = {
    x: buildings.x[home],
    z: buildings.z[home] + rules.buildings[buildings.kind[home]].halfMetres + 1.6,
  };
  const slot = spawnUnit(world, { kind, seat, ...near(door, 0.8) });
  const rally = { x: buildings.rallyX[home], z: buildings.rallyZ[home] };
  if (rally.x === 0) return true;
  const field = fields.findIndex(({ x, z }) => length(x - rally.x, z - rally.z) <= FIELD_METRES);
  const harvest = field >= 0 && rules.units[kind].isWorker ? freePatches(world, field).at(0) : undefined;
  if (harvest) giveOrder(world, slot, harvest);
  else marchTo(world, [slot], near(rally, 1.5), Order.move);
  return true;
}
