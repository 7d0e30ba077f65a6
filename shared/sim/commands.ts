import type { Command, Input } from '../protocol/commands.ts';
import { BUILDINGS } from '../rules/buildings.ts';
import { hasSeat, MODES, Outcome } from '../rules/modes.ts';
import type { Refusal } from '../rules/refusals.ts';
import { toMetres } from '../rules/scale.ts';
import { buildingTarget, NO_TARGET, slotOf } from '../rules/targets.ts';
import { Activity, UNITS } from '../rules/units.ts';
import { refusePlace, snapToGrid } from '../terrain/footprints.ts';
import { landOf } from './land.ts';
import { placeBuilding } from './lifecycle.ts';
import { modeOf } from './modes/index.ts';
import { giveOrder, marchTo } from './orders.ts';
import { exists, listOf, resolve } from './references.ts';
import { Order, type World } from './world.ts';

type UnitCommand = Extract<Command, { units: number[] }>;

/** Carries out one input, or says why not. A refused input leaves the World exactly as it was. */
export function execute(world: World, input: Input): Refusal | null {
  const { match } = world;
  const { seat, command } = input;
  if (command.type === 'arrive') {
    const first = !hasSeat(match.seatedMask, seat);
    match.seatedMask |= 1 << seat;
    match.awayMask &= ~(1 << seat);
    if (first) modeOf(world).seat(world, seat);
    return null;
  }
  if (command.type === 'depart') {
    match.awayMask |= match.seatedMask & (1 << seat);
    return null;
  }
  if (match.outcome !== Outcome.open) return 'over';
  if (command.type === 'pause') {
    match.paused = Number(command.paused);
    match.pausedBy = seat;
    return null;
  }
  if (match.paused) return 'paused';
  if (command.type === 'callWave') return modeOf(world).callWave(world);

  // A slot that was filled after the sender last looked holds a stranger, not the unit that was meant.
  const { units } = world;
  const slots = [...new Set(command.units)].filter(
    (slot) => units.alive[slot] && units.bornTick[slot] <= input.seenTick,
  );
  if (slots.some((slot) => units.seat[slot] !== seat)) return 'notYours';
  return slots.length > 0 ? commandUnits(world, input, command, slots) : 'gone';
}

const wasSeen = (world: World, target: number, { seenTick }: Input): boolean =>
  exists(world, target) && listOf(world, target).bornTick[slotOf(target)] <= seenTick;

function commandUnits(world: World, input: Input, command: UnitCommand, slots: number[]): Refusal | null {
  const { units, buildings, match } = world;
  const team = units.team[slots[0]];
  const handy = slots.filter((slot) => UNITS[units.kind[slot]].handy);
  const order = (who: number[], what: number, target?: number): null => {
    for (const slot of who) giveOrder(world, slot, what, target);
    return null;
  };

  switch (command.type) {
    case 'move':
      marchTo(world, slots, { x: toMetres(command.x), z: toMetres(command.z) });
      return null;

    case 'stop':
      return order(
        slots.filter((slot) => units.activity[slot] !== Activity.manning),
        Order.idle,
      );

    case 'attack':
      if (!wasSeen(world, command.target, input)) return 'gone';
      if (listOf(world, command.target).team[slotOf(command.target)] === team) return 'notAnEnemy';
      return order(slots, Order.attack, command.target);

    case 'build': {
      const { kind } = command;
      const { cost } = BUILDINGS[kind];
      if (cost === null || !MODES[world.settings.mode].building) return 'notHere';
      if (handy.length === 0) return 'notHandy';
      const x = snapToGrid(toMetres(command.x));
      const z = snapToGrid(toMetres(command.z));
      const refusal = refusePlace(landOf(world).terrain, buildings, kind, x, z);
      if (refusal) return refusal;
      if (match.money < cost) return 'tooDear';
      const site = placeBuilding(world, { kind, seat: input.seat, team, x, z }, false);
      if (site < 0) return 'noRoom';
      match.money -= cost;
      return order(onFoot(world, handy), Order.work, buildingTarget(site));
    }

    case 'work':
    case 'man': {
      const { building } = command;
      const target = buildingTarget(building);
      if (!wasSeen(world, target, input)) return 'gone';
      if (buildings.team[building] !== team) return 'notYours';
      if (handy.length === 0) return 'notHandy';
      if (command.type === 'work') return order(onFoot(world, handy), Order.work, target);
      if (!BUILDINGS[buildings.kind[building]].weapon) return 'notHere';
      if (resolve(world, buildings.crew[building]) !== NO_TARGET) return 'manned';
      return order([nearestTo(world, onFoot(world, handy), building)], Order.man, target);
    }
  }
}

/** Men in towers are called down for a job only when nobody else was asked. */
function onFoot({ units }: World, slots: number[]): number[] {
  const standing = slots.filter((slot) => units.activity[slot] !== Activity.manning);
  return standing.length > 0 ? standing : slots;
}

/** The nearest man to a tower, preferring one who is not already on his way to another. */
function nearestTo({ units, buildings }: World, slots: number[], building: number): number {
  const cost = (slot: number): number =>
    Math.abs(units.x[slot] - buildings.x[building]) +
    Math.abs(units.z[slot] - buildings.z[building]) +
    (units.order[slot] === Order.man ? 1000 : 0);
  return slots.reduce((best, slot) => (cost(slot) < cost(best) ? slot : best));
}
