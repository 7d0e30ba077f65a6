import { hashWorld } from '../master/checkpoint.ts';
import { createWorld } from '../modes/simulations.ts';
import { randomAt } from '../netcode/random.ts';
import type { Command, Input } from '../protocol/commands.ts';
import { DEFAULT_ABILITIES } from '../rules/abilities.ts';
import { BOON_NAMES } from '../rules/choices/boons.ts';
import { DEFAULT_BUILDINGS } from '../rules/buildings.ts';
import { DEFAULT_FORKS } from '../rules/choices/forks.ts';
import { MAP_MIDDLE, toSteps } from '../rules/scale.ts';
import type { MatchSettings } from '../rules/settings.ts';
import { unitTarget } from '../rules/targets.ts';
import { DEFAULT_UNITS } from '../rules/units.ts';
import { PREFERENCE_NAMES } from '../rules/weapons.ts';
import { step } from '../sim/step.ts';
import type { World } from '../sim/world.ts';

/** A seat's random command for this tick, of any type, valid or not. It depends only on the seed and the World. */
export function randomCommand({ units, buildings, match, settings }: World, seat: number): Command | null {
  let drawn = 0;
  const below = (max: number): number =>
    Math.floor(randomAt(settings.seed + seat, match.tick * 8192 + drawn++) * max);
  const any = <Item>(items: readonly Item[]): Item => items[below(items.length)];
  const living = (alive: Uint8Array): number[] => [...alive.keys()].filter((slot) => alive[slot]);
  if (below(15) > 0) return null;
  if (match.paused) return { type: 'pause', paused: false };
  const own = { units: living(units.alive).filter((slot) => units.seat[slot] === seat && below(3) === 0) };
  const order = { ...own, queue: below(4) === 0 };
  const near = (): number => toSteps(MAP_MIDDLE - 30 + below(60));
  const place = { x: near(), z: near() };
  const building = any([0, ...living(buildings.alive)]);
  const kind = below(DEFAULT_UNITS.length);
  const target = unitTarget(any([0, ...living(units.alive)]));
  // With a handler for every type, a command that is added later cannot be left out.
  const commands: { [Type in Command['type']]: Omit<Extract<Command, { type: Type }>, 'type'> } = {
    move: { ...order, ...place },
    attackMove: { ...order, ...place },
    attack: { ...order, target },
    stop: own,
    hold: own,
    raid: own,
    build: { ...order, ...place, toX: near(), toZ: place.z, kind: below(DEFAULT_BUILDINGS.length) },
    work: { ...order, building },
    man: { ...order, building },
    harvest: { ...order, field: below(3) },
    ability: { ...place, ability: kind % DEFAULT_ABILITIES.length, target },
    unman: { building },
    upgrade: { building },
    sell: { building: building + below(2) },
    recruit: { building, kind: kind % 3 },
    dismiss: {},
    rally: { building, ...place },
    pause: { paused: below(4) === 0 },
    callWave: { wave: 0 },
    carryOn: {},
    muster: { kind, zone: below(4), count: below(8) },
    concede: {},
    waive: {},
    stopWaiting: {},
    resign: {},
    mendAll: own,
    manMany: { ...own, buildings: living(buildings.alive) },
    upgradeMany: { buildings: living(buildings.alive) },
    sellMany: { buildings: [building, building + 1] },
    fork: { buildings: living(buildings.alive), fork: below(DEFAULT_FORKS.length) },
    boon: { boon: below(BOON_NAMES.length) },
    prefer: { buildings: [building], preference: below(PREFERENCE_NAMES.length) },
  };
  const types = (Object.keys(commands) as Command['type'][]).filter((type) => type !== 'resign');
  const type = any([...types, 'build', 'man', 'muster', 'raid', 'ability'] as const);
  const isDisruptive = type === 'concede' || type === 'callWave' || type.startsWith('sell');
  return isDisruptive && below(4) > 0 ? null : ({ type, ...commands[type] } as Command);
}

export function randomInputs(world: World): Input[] {
  return [0, 1].flatMap((seat) => {
    const command = world.match.tick === 0 ? { type: 'arrive' as const } : randomCommand(world, seat);
    return command ? [{ seat, seenTick: world.match.tick, command }] : [];
  });
}

/** The World's hash after each 300 ticks of random play. Every JavaScript engine must give the same hashes. */
export function randomPlayHashes(settings: MatchSettings, count: number): number[] {
  const world = createWorld(settings);
  return Array.from({ length: count }, () => {
    for (let left = 300; left > 0; left--) step(world, randomInputs(world));
    return hashWorld(world);
  });
}
