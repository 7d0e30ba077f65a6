import { randomAt } from '../../netcode/random.ts';
import { MAP_MIDDLE, Team, ticks } from '../../rules/scale.ts';
import { UnitKind } from '../../rules/units.ts';
import { spawnUnit } from '../../sim/lifecycle.ts';
import { giveOrder, setGoal } from '../../sim/orders.ts';
import { navigationOf, now, spread, type ModeSimulation, type World } from '../../sim/world.ts';
import { Order } from '../../state/orders.ts';
import { cellAt, type Point } from '../../terrain/mesh.ts';

/** A slot always belongs to the same army and company: even slots to the clans, odd to the horde. */
const COMPANY_UNITS = 16;
const COMPANY_WIDTH = 4;
const UNIT_SPACING_METRES = 1.8;
/** Companies stand side by side along the front. Those that it has no room for form lines behind. */
const COMPANY_SPACING_METRES = 12.5;
const MAX_FRONT_COMPANIES = 16;
const LINE_METRES = 10;
/** A larger army closes its lines up, so that the last is no farther back than this. */
const MAX_DEPTH_METRES = 105;
/** How long a company heads for one point before it picks another. */
const MANOEUVRE_TICKS = ticks(3.4);
/** How far behind its company a reinforcement spawns. */
const REINFORCE_METRES = 15;
/** A unit that a player has given an order rejoins its company after standing idle this long. */
const REJOIN_TICKS = ticks(12);

const companyOf = (slot: number): number => Math.floor(slot / (2 * COMPANY_UNITS));
const sideOf = (slot: number): number => (slot % 2 === Team.clans ? -1 : 1);

/** Companies turn at different ticks. */
const companyClock = (world: World, slot: number): number =>
  now(world) + companyOf(slot) * 37 + (slot % 2) * 51;

/** The goal of a unit's company. It moves back and forth along the front, at a varying distance from it. */
function companyGoal(world: World, slot: number): Point {
  const company = companyOf(slot);
  const lastCompany = companyOf(world.units.alive.length - 1);
  const frontCompanies = Math.min(MAX_FRONT_COMPANIES, lastCompany + 1);
  const lineMetres = Math.min(LINE_METRES, MAX_DEPTH_METRES / Math.floor(lastCompany / frontCompanies));
  const line = Math.floor(company / frontCompanies);
  const turn = Math.floor(companyClock(world, slot) / MANOEUVRE_TICKS);
  const random = (index: number): number =>
    randomAt(world.settings.seed + company * 2 + (slot % 2), turn * 2 + index);
  const depth = line === 0 ? 6 + random(0) * 11 : 7 + line * lineMetres + random(0) * 5;
  const offsetMetres = ((company % frontCompanies) - (frontCompanies - 1) / 2) * COMPANY_SPACING_METRES;
  return {
    x: MAP_MIDDLE + sideOf(slot) * depth,
    z: MAP_MIDDLE + offsetMetres + (turn % 2 === 0 ? -1 : 1) * (2 + random(1) * 6),
  };
}

function manoeuvre(world: World, slot: number): void {
  const goal = companyGoal(world, slot);
  const place = (slot >> 1) % COMPANY_UNITS;
  const offset = (index: number): number => (index - (COMPANY_WIDTH - 1) / 2) * UNIT_SPACING_METRES;
  const x = goal.x + offset(Math.floor(place / COMPANY_WIDTH));
  const z = goal.z + offset(place % COMPANY_WIDTH);
  if (world.units.order[slot] !== Order.manoeuvre) giveOrder(world, slot, { order: Order.manoeuvre });
  world.units.stillTicks[slot] = 0;
  const shared = navigationOf(world).walking[slot % 2].nearestFree(goal.x, goal.z);
  setGoal(world, slot, x, z, cellAt(shared.x, shared.z));
}

function reinforce(world: World, slot: number, behindMetres: number): void {
  const team = slot % 2;
  const horde = slot % 128 === 1 ? UnitKind.giant : slot % 16 === 3 ? UnitKind.redcap : UnitKind.bogle;
  const kind = team === Team.clans ? UnitKind.scotsman : horde;
  const goal = companyGoal(world, slot);
  const x = goal.x + sideOf(slot) * behindMetres + spread(world, 4);
  spawnUnit(world, { kind, seat: team, x, z: goal.z + spread(world, 6) }, slot);
  manoeuvre(world, slot);
}

/** The armies fight automatically, whether or not a player commands them. */
export const battleSimulation: ModeSimulation = {
  begin(world) {
    for (let slot = 0; slot < world.units.alive.length; slot++) reinforce(world, slot, 4);
  },

  step(world) {
    const { alive, order, stillTicks } = world.units;
    for (let slot = 0; slot < alive.length; slot++) {
      if (!alive[slot]) {
        if ((now(world) + slot) % 15 === 0) reinforce(world, slot, REINFORCE_METRES);
      } else if (order[slot] === Order.manoeuvre) {
        if (companyClock(world, slot) % MANOEUVRE_TICKS === 0) manoeuvre(world, slot);
      } else if (order[slot] === Order.idle && stillTicks[slot] > REJOIN_TICKS) {
        manoeuvre(world, slot);
      }
    }
  },

  command: () => 'notHere',
};
