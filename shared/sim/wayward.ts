import type { Command, Input } from '../protocol/commands.ts';
import { BuildingKind } from '../rules/buildings.ts';
import type { MatchSettings } from '../rules/modes.ts';
import { randomAt } from '../rules/random.ts';
import { MAP_MIDDLE, toSteps } from '../rules/scale.ts';
import { unitTarget } from '../rules/targets.ts';
import { hashWorld } from './checkpoint.ts';
import { step } from './step.ts';
import { createWorld, type World } from './world.ts';

/** A seat's wayward play in one tick: every sort of command, sound or not, from the seed alone. For tests. */
export function waywardCommand({ units, buildings, match, settings }: World, seat: number): Command | null {
  let drawn = 0;
  const below = (most: number): number =>
    Math.floor(randomAt(settings.seed + seat, match.tick * 512 + drawn++) * most);
  const any = <Item>(items: Item[]): Item => items[below(items.length)];
  const living = (alive: Uint8Array): number[] => [...alive.keys()].filter((slot) => alive[slot]);
  if (below(25) > 0) return null;
  if (match.paused) return { type: 'pause', paused: false };
  const own = { units: living(units.alive).filter((slot) => units.seat[slot] === seat && below(3) === 0) };
  const place = { x: toSteps(MAP_MIDDLE - 30 + below(60)), z: toSteps(MAP_MIDDLE - 30 + below(60)) };
  const building = any([0, ...living(buildings.alive)]);
  return any<Command>([
    { type: 'move', ...own, ...place },
    { type: 'attack', ...own, target: unitTarget(any([0, ...living(units.alive)])) },
    { type: 'stop', ...own },
    { type: 'build', ...own, ...place, kind: any(Object.values(BuildingKind)) },
    { type: 'work', ...own, building },
    { type: 'man', ...own, building },
    below(3) === 0 ? { type: 'callWave' } : { type: 'pause', paused: below(4) === 0 },
  ]);
}

export function waywardInputs(world: World): Input[] {
  return [0, 1].flatMap((seat) => {
    const command = world.match.tick === 0 ? { type: 'arrive' as const } : waywardCommand(world, seat);
    return command ? [{ seat, seenTick: world.match.tick, command }] : [];
  });
}

/** The World's hash after each 300 ticks of wayward play. Every engine must give the same. */
export function waywardHashes(settings: MatchSettings, count: number): number[] {
  const world = createWorld(settings);
  return Array.from({ length: count }, () => {
    for (let left = 300; left > 0; left--) step(world, waywardInputs(world));
    return hashWorld(world);
  });
}
