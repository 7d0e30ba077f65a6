import type { Input, UnitCommand } from '../../protocol/commands.ts';
import type { CommandError } from '../../rules/command-errors.ts';
import { length, Team, toMetres } from '../../rules/scale.ts';
import { buildingTarget, NO_TARGET, unitTarget } from '../../rules/targets.ts';
import { Activity } from '../../rules/units.ts';
import { Order } from '../../state/orders.ts';
import type { Point } from '../../terrain/mesh.ts';
import { costOf, planPlots } from '../../terrain/placement.ts';
import { freePatches, harvestsIn } from '../economy/harvest.ts';
import { mendAll } from '../economy/mending.ts';
import { placeBuildings, removeBuilding } from '../lifecycle.ts';
import { marchTo } from '../movement/formation.ts';
import { canQueue, giveOrder, hasOrder, type Task } from '../orders.ts';
import { refer, resolve, wasSeen } from '../references.ts';
import { navigationOf, type World } from '../world.ts';
import { attackError } from './attack-error.ts';

type Job = Extract<UnitCommand, { type: 'build' | 'work' | 'man' | 'manMany' | 'mendAll' }>;

function assign(world: World, slots: number[], task: Task, queue = false): null {
  for (const slot of slots) giveOrder(world, slot, task, queue);
  return null;
}

/** Leaves out units in towers, unless the command names no others. */
function onFoot({ units }: World, slots: number[]): number[] {
  const standing = slots.filter((slot) => units.activity[slot] !== Activity.manning);
  return standing.length > 0 ? standing : slots;
}

/** Manning a tower never ends, so a queued order leaves such a man out. If he is alone, he builds first. */
const isBoundForTower = (world: World, slot: number): boolean =>
  hasOrder(world, slot, Order.man) && world.units.activity[slot] !== Activity.manning;

/** Sorts by distance, with units on their way to a tower last. */
function nearestFirst(world: World, slots: number[], { x, z }: Point): number[] {
  const { units } = world;
  const cost = (slot: number): number =>
    length(units.x[slot] - x, units.z[slot] - z) + (hasOrder(world, slot, Order.man) ? 1000 : 0);
  return [...slots].sort((a, b) => cost(a) - cost(b) || a - b);
}

export function commandUnits(world: World, input: Input, command: UnitCommand): CommandError | null {
  const { units, rules } = world;
  // An executed command is sent to every successor, so one padded with slots that do not exist is refused.
  if (command.units.some((slot) => slot >= units.alive.length)) return 'notYours';
  const named = [...new Set(command.units)].filter((slot) =>
    wasSeen(world, unitTarget(slot), input.seenTick),
  );
  if (named.some((slot) => units.seat[slot] !== input.seat)) return 'notYours';
  if (named.length === 0) return 'gone';
  if ('queue' in command && command.queue && !named.some((slot) => canQueue(world, slot))) return 'queueFull';
  const isQueued = 'queue' in command && command.queue;
  const unbound = isQueued ? named.filter((slot) => !isBoundForTower(world, slot)) : named;
  if (unbound.length === 0 && command.type !== 'build' && command.type !== 'work') return 'boundForTower';
  const chosen = unbound.length > 0 ? unbound : named;
  const slots = onFoot(world, chosen);
  const team = units.team[slots[0]];

  switch (command.type) {
    case 'move':
    case 'attackMove':
      marchTo(
        world,
        slots,
        { x: toMetres(command.x), z: toMetres(command.z) },
        Order[command.type],
        command.queue,
      );
      return null;
    case 'stop':
    case 'hold': {
      const standing = slots.filter((slot) => units.activity[slot] !== Activity.manning);
      return assign(world, standing, { order: command.type === 'stop' ? Order.idle : Order.hold });
    }
    case 'raid':
      return team === Team.horde && world.mode.hasBuildings
        ? assign(world, slots, { order: Order.raid })
        : 'notHere';
    case 'attack': {
      const { target } = command;
      const armed = slots.filter((slot) => rules.units[units.kind[slot]].weapon);
      const error = attackError(world, team, target, input.seenTick);
      if (error) return error;
      return armed.length > 0
        ? assign(world, armed, { order: Order.attack, target }, command.queue)
        : 'unarmed';
    }
    case 'harvest':
      return harvest(world, command, slots);
    default: {
      const workers = chosen.filter((slot) => rules.units[units.kind[slot]].isWorker);
      if (!world.mode.hasBuildings) return 'notHere';
      return workers.length > 0 ? giveJob(world, input, command, onFoot(world, workers)) : 'notHandy';
    }
  }
}

/** Sends as many workers as the field has room for to harvest. The other units move there as guards. */
function harvest(
  world: World,
  { field, queue }: Extract<UnitCommand, { type: 'harvest' }>,
  slots: number[],
): CommandError | null {
  const place = navigationOf(world).terrain.fields.at(field);
  if (!place) return 'gone';
  const others = slots.filter((slot) => !harvestsIn(world, slot, field));
  const workers = others.filter((slot) => world.rules.units[world.units.kind[slot]].isWorker);
  const patches = freePatches(world, field);
  const harvesters = nearestFirst(world, workers, place).slice(0, patches.length);
  if (harvesters.length === 0 && others.length === 1 && slots.length === 1)
    return workers.length > 0 ? 'fieldFull' : 'notHandy';
  harvesters.forEach((slot, index) => giveOrder(world, slot, patches[index], queue));
  const guards = others.filter((slot) => !harvesters.includes(slot));
  if (guards.length > 0) marchTo(world, guards, place, Order.move, queue);
  return null;
}

function giveJob(world: World, input: Input, job: Job, workers: number[]): CommandError | null {
  const { buildings, rules } = world;
  if (job.type === 'build') return build(world, input.seat, job, workers);
  if (job.type === 'mendAll') return mendAll(world, input.seat, workers);
  if (job.type === 'manMany') return manMany(world, input.seenTick, job.buildings, workers);
  const { building, queue } = job;
  const target = buildingTarget(building);
  if (!wasSeen(world, target, input.seenTick)) return 'gone';
  if (job.type === 'work') return assign(world, workers, { order: Order.work, target }, queue);
  if (!rules.buildings[buildings.kind[building]].weapon) return 'notATower';
  if (resolve(world, buildings.crew[building]) !== NO_TARGET) return 'manned';
  const nearest = nearestFirst(world, workers, { x: buildings.x[building], z: buildings.z[building] });
  return assign(world, nearest.slice(0, 1), { order: Order.man, target }, queue);
}

/** Sends the nearest worker to each tower that has no man, and none on his way. */
function manMany(world: World, seenTick: number, slots: number[], workers: number[]): CommandError | null {
  const { units, buildings, rules } = world;
  const towers = slots.filter(
    (slot) => wasSeen(world, buildingTarget(slot), seenTick) && rules.buildings[buildings.kind[slot]].weapon,
  );
  const awaited = new Set(units.orderTarget.filter((_, unit) => units.order[unit] === Order.man));
  const empty = towers.filter((slot) => !awaited.has(refer(world, buildingTarget(slot))));
  let free = workers.filter((slot) => !hasOrder(world, slot, Order.man));
  if (empty.length === 0) return towers.length > 0 ? 'manned' : 'notATower';
  if (free.length === 0) return 'boundForTower';
  for (const tower of empty.slice(0, free.length)) {
    const [nearest, ...rest] = nearestFirst(world, free, { x: buildings.x[tower], z: buildings.z[tower] });
    giveOrder(world, nearest, { order: Order.man, target: buildingTarget(tower) });
    free = rest;
  }
  return null;
}

function build(
  world: World,
  seat: number,
  job: Extract<Job, { type: 'build' }>,
  workers: number[],
): CommandError | null {
  const { buildings, match, rules } = world;
  if (match.money < rules.buildings[job.kind].cost) return 'tooDear';
  const from = { x: toMetres(job.x), z: toMetres(job.z) };
  const to = { x: toMetres(job.toX), z: toMetres(job.toZ) };
  const planned = planPlots(rules, navigationOf(world).terrain, buildings, job.kind, from, to);
  // A wall is built on every valid plot along its line, and skips the others.
  const plots = planned.filter(({ error }) => !error);
  if (plots.length === 0) return planned[0].error;
  if (match.money < costOf(rules, plots)) return 'tooDear';
  if (buildings.alive.filter((alive) => !alive).length < plots.length) return 'noRoom';

  match.money -= costOf(rules, plots);
  for (const { replaces } of plots) if (replaces >= 0) removeBuilding(world, replaces);
  const sites = placeBuildings(
    world,
    plots.map((plot) => ({ ...plot, seat })),
    false,
  );
  return assign(world, workers, { order: Order.work, target: buildingTarget(sites[0]) }, job.queue);
}
